"""How much each tag resembles each known kind, as the language model sees words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from collection.index.arrays import Flags, offsets
from facets.meaning.catalogue import Catalogue
from facets.meaning.model import Vectors
from facets.meaning.usage import unit

BLOCK = 2_000


@dataclass(frozen=True)
class Resemblance:
    """Rows are the studied tags. Without a model nothing is embedded, and all is zero."""

    embedded: Flags
    vectors: Vectors
    columns: Mapping[str, int]  # by the kind's title
    scores: NDArray[np.float32]  # by tag and kind


def example_words(catalogue: Catalogue) -> list[str]:
    return [word for words in catalogue.examples.values() for word in words]


def measure_resemblance(
    keys: Sequence[str], chosen: Flags, unsure: Flags, catalogue: Catalogue, embed: Callable[[Sequence[str]], Vectors]
) -> Resemblance:
    """Look up the chosen tags' vectors, and compare the unsure ones among them with the catalogue's words."""
    titles = [*catalogue.examples, *(title for title in catalogue.kinds if title not in catalogue.examples)]
    columns = {title: column for column, title in enumerate(titles)}
    scores = np.zeros((len(keys), len(columns)), np.float32)
    words = example_words(catalogue)
    found = embed(words + [keys[row] for row in np.flatnonzero(chosen).tolist()])
    known = np.any(found, axis=1, keepdims=True)
    # All short texts are somewhat alike to the model. Taking that off leaves what tells them apart.
    found = unit((found - found[: len(words)].mean(axis=0)) * known)
    examples, vectors = found[: len(words)], np.zeros((len(keys), found.shape[1]), np.float32)
    vectors[chosen] = found[len(words) :]
    embedded: Flags = np.count_nonzero(vectors, axis=1) > 0

    firsts = offsets(np.array([len(words) for words in catalogue.examples.values()], np.int64))[:-1]
    centres = unit(np.add.reduceat(examples, firsts))
    rows = np.flatnonzero(embedded & unsure)
    for start in range(0, len(rows), BLOCK):
        block = rows[start : start + BLOCK]
        nearest = np.maximum.reduceat(vectors[block] @ examples.T, firsts, axis=1)
        scores[block, : len(firsts)] = (nearest + vectors[block] @ centres.T) / 2
    return Resemblance(embedded, vectors, columns, scores)
