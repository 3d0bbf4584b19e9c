"""What every peer is asked for: a subset's size, a page of its photos, and the counts of its commonest tags."""

import os
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from benchmarks.workspace import WORK
from collection.query import Query

PAGE_SIZE = 30
TOP_TAGS = 100


@dataclass(frozen=True)
class Answer:
    seconds: float
    count: int
    tag_counts: Mapping[str, int]

    def agrees_with(self, other: "Answer") -> bool:
        shared = self.tag_counts.keys() & other.tag_counts.keys()
        return self.count == other.count and all(self.tag_counts[tag] == other.tag_counts[tag] for tag in shared)


Ask = Callable[[Query], Answer]


def offset_of(query: Query) -> int:
    return PAGE_SIZE * (query.page - 1)


def find_program(name: str) -> str | None:
    """Look in the peer's own environment in the work folder, then on PATH."""
    return shutil.which(name, path=f"{WORK / name / 'bin'}{os.pathsep}{os.environ['PATH']}")
