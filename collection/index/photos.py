"""One photo, as pages and exports show it."""

from typing import NamedTuple

from collection.index.facts import SourceInfo


class PhotoDetails(NamedTuple):
    id: str
    title: str
    owner: str
    taken: str  # 2010-08-14T18:23:36, or empty
    image: str  # an http(s) address, a path below the source's folder, or empty
    page: str
    license: str
    width: int | None
    height: int | None
    number: int
    ref: int
    source: SourceInfo
