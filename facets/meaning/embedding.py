"""Word vectors from a sentence-embedding model in ONNX form, run on this machine."""

import math
import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from collection.progress import Progress

# Left to themselves, the model's runtime and its downloader report on their use to their makers, from import on.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

# Full precision: a quantised model gives a word a vector that depends on the rest of its batch.
FILES = ("tokenizer.json", "onnx/model.onnx")
MOST_TOKENS = 32
BATCH = 128
SHORTEST_PIECE, LONGEST_PIECE = 3, 20
LINKS = ("of", "de", "la", "di", "st", "in")


class ModelError(Exception):
    """The model could not be fetched or run."""


def local_files(name: str) -> list[Path] | None:
    """Return the model's files if this machine has them: `name` is a folder, or a model on Hugging Face."""
    if Path(name).expanduser().is_dir():
        return [Path(name).expanduser() / file for file in FILES]
    from huggingface_hub import try_to_load_from_cache

    try:
        found = [try_to_load_from_cache(name, file) for file in FILES]
    except ValueError:
        return None
    paths = [Path(path) for path in found if isinstance(path, str)]
    return paths if len(paths) == len(FILES) else None


class Embedder:
    def __init__(self, name: str, progress: Progress) -> None:
        # The hub, the runtime and the tokenizer each raise errors of their own, some of them plain Exceptions.
        try:
            import onnxruntime
            from tokenizers import Tokenizer

            tokenizer, model = local_files(name) or _download(name, progress)
            self.tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
            onnxruntime.disable_telemetry_events()
            options = onnxruntime.SessionOptions()
            options.add_session_config_entry("session.intra_op.allow_spinning", "0")
            self.session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        except Exception as error:
            raise ModelError(f"{name}: {error}") from error
        # A tokenizer numbers its words by falling frequency, so the logarithm is what a word costs to spell.
        vocabulary = self.tokenizer.get_vocab()
        self.costs = {word: math.log(number + 2) for word, number in vocabulary.items() if len(word) >= SHORTEST_PIECE}
        self.costs |= dict.fromkeys(LINKS, 7.0)

    def embed(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Return each word's mean token vector. Words of one length go together, so no padding alters them."""
        texts = [spaced(word.replace("_", " "), self.costs) for word in words]
        tokens = [list(self.tokenizer.encode(text, padding=None).ids)[:MOST_TOKENS] for text in texts]
        by_length = defaultdict(list)
        for number, ids in enumerate(tokens):
            by_length[len(ids)].append(number)
        vectors: dict[int, NDArray[np.float32]] = {}
        for numbers in by_length.values():
            for first in range(0, len(numbers), BATCH):
                batch = numbers[first : first + BATCH]
                vectors |= dict(zip(batch, self._run(np.array([tokens[n] for n in batch], np.int64)), strict=True))
        return np.array([vectors[number] for number in range(len(words))], np.float32)

    def _run(self, ids: NDArray[np.int64]) -> NDArray[np.float32]:
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        try:
            states = self.session.run(None, {each.name: inputs[each.name] for each in self.session.get_inputs()})[0]
        except Exception as error:
            raise ModelError(f"it does not embed text: {error}") from error
        means: NDArray[np.float32] = states.mean(axis=1)
        return means


def spaced(word: str, costs: dict[str, float]) -> str:
    """Split a squashed tag into its likeliest words, if it consists of words and they are not suspiciously short."""
    if word in costs or not word.isalpha() or not 2 * SHORTEST_PIECE < len(word) <= 3 * LONGEST_PIECE:
        return word
    best: dict[int, tuple[float, tuple[str, ...]]] = {0: (0, ())}
    for end in range(2, len(word) + 1):
        ways = [
            (best[start][0] + costs[piece], (*best[start][1], piece))
            for start in range(max(0, end - LONGEST_PIECE), end - 1)
            if start in best and (piece := word[start:end]) in costs
        ]
        if ways:
            best[end] = min(ways)
    pieces = best.get(len(word), (0, (word,)))[1]
    return " ".join(pieces) if len(word) >= 3.5 * len(pieces) else word


def _download(name: str, progress: Progress) -> list[Path]:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Reporter(tqdm):  # type: ignore[misc]
        """A bar that draws nothing, and passes its count on."""

        def __init__(self, **options: object) -> None:
            super().__init__(**options | {"disable": True})

        def update(self, n: int = 1) -> None:
            self.n += n
            progress(f"Downloading the language model {name}", self.n, self.total)

    return [Path(hf_hub_download(name, file, tqdm_class=Reporter)) for file in FILES]
