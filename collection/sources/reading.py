"""What a reader hands to the writer, and what it may ask and tell it on the way."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from collection.progress import Progress, silent
from collection.records import Record

EXAMPLES = 1000  # kept for each reason


class Kind(StrEnum):
    TABLE = "table"
    FOLDER = "folder"
    FLICKR = "flickr"
    FLICKR_EXPORT = "flickr export"
    YFCC = "yfcc100m"
    UPLOADS = "uploads"  # its pictures lie in Django's default storage
    SAMPLE = "sample"
    RECORDS = "records"


@dataclass
class Remark:
    count: int = 0
    examples: list[str] = field(default_factory=list)


class Remarks(dict[str, Remark]):
    """Reasons, each with how often and where it applied."""

    def add(self, reason: str, where: str) -> None:
        remark = self.setdefault(reason, Remark())
        remark.count += 1
        if remark.count <= EXAMPLES:
            remark.examples.append(where)


class ScannedFile(NamedTuple):
    """What the last scan of a folder learnt of one picture."""

    id: str
    stamp: str
    fingerprint: int | None


@dataclass
class Scan:
    """One pass over a source."""

    progress: Progress = silent
    scanned: Callable[[], Mapping[str, ScannedFile]] = dict  # by path
    unchanged: set[str] = field(default_factory=set)  # ids whose files were not even opened
    unreadable: set[str] = field(default_factory=set)  # ids that are skipped, yet have not gone
    overwritten: set[str] = field(default_factory=set)  # ids whose file has become another photo's
    incomplete: bool = False  # the source held photos back, so none can be said to have gone
    skipped: Remarks = field(default_factory=Remarks)
    warnings: Remarks = field(default_factory=Remarks)


@dataclass
class Reading:
    """An opened source. `records` starts afresh on each call."""

    name: str  # proposed for the source, should it be new
    kind: Kind
    records: Callable[[Scan], Iterable[Record]]
    label: str  # names the input in messages
    location: str = ""  # empty if the input has no lasting place
    folder: str = ""
    notice: str = ""
    how: list[str] = field(default_factory=list)  # how it is read, in sentences
    unit: str = "line"  # what a record's `line` counts
    forgiving: bool = False  # a bad record is skipped and listed, where otherwise it stops the import
    finish: Callable[[], None] = lambda: None  # called unless the import fails

    def place(self, line: int, photo_id: str) -> str:
        return f"{self.unit} {line}" if line else photo_id
