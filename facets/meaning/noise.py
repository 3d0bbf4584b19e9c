"""Tags that say nothing about what a photo shows."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from facets.meaning.catalogue import listed
from facets.meaning.model import Noise
from facets.meaning.spelling import squash


@cache
def _lists() -> tuple[dict[str, Noise], re.Pattern[str]]:
    content = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    words = {squash(word): Noise[name.upper()] for name, entry in content.items() for word in listed(entry["words"])}
    groups = (f"(?P<{name.upper()}>{'|'.join(entry['patterns'].split())})" for name, entry in content.items())
    return words, re.compile("|".join(groups))


def noise_by_spelling(forms: Sequence[str]) -> NDArray[np.uint8]:
    words, pattern = _lists()

    def judge(form: str) -> Noise:
        found = pattern.search(form)
        return words.get(form, Noise[str(found.lastgroup)] if found else Noise.NONE)

    return np.array([judge(form) for form in forms], np.uint8)
