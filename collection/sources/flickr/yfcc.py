"""The YFCC100M data set, in both of its layouts."""

import re
from collections.abc import Iterator
from urllib.parse import unquote_plus

from collection.records import Record
from collection.sources.dates import date_or_none
from collection.sources.files import InputFile
from collection.sources.reading import Kind, Reading, Scan

WIDTHS = (23, 25)  # the longer has a line number before the id, and a hash behind it
_FIRST_LINE = re.compile(rb"(\xef\xbb\xbf)?\s*(\d+\t\d+\t\w+|\d+)\t\d+@N\d+(\t[^\t\r\n]*){21}(\r|\n|$)")
NSID, NICKNAME, TAKEN, TITLE, TAGS, PAGE, IMAGE, LICENCE, IS_VIDEO = 1, 2, 3, 6, 8, 13, 14, 15, 22


def is_yfcc(file: InputFile) -> bool:
    return bool(_FIRST_LINE.match(file.head(2**18)))


def read_yfcc(file: InputFile) -> Reading:
    def records(scan: Scan) -> Iterator[Record]:
        for number, line in enumerate(file.lines("utf-8", scan.progress), 1):
            if line.isspace():
                continue
            cells = line.rstrip("\r\n").split("\t")
            if len(cells) not in WIDTHS:
                raise file.refusal(number, f"{len(cells)} columns, where YFCC100M has 23 or 25")
            if len(cells) == 25:
                cells = [cells[1], *cells[3:]]
            if cells[IS_VIDEO] == "1":
                scan.skipped.add("a video", f"line {number}")
                continue
            yield Record(
                cells[0],
                [unquote_plus(tag) for tag in cells[TAGS].split(",")],  # a comma inside a tag is still encoded here
                title=unquote_plus(cells[TITLE]),
                owner=unquote_plus(cells[NICKNAME]) or cells[NSID],
                taken=date_or_none(cells[TAKEN]),
                image=cells[IMAGE],
                page=cells[PAGE],
                license=cells[LICENCE],
                line=number,
            )

    return Reading(file.stem, Kind.YFCC, records, file.label, how=["Read as YFCC100M."], forgiving=True)
