"""The record that every source yields and the one writer stores."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime


@dataclass(slots=True)
class Record:
    """One photo as its source states it."""

    id: str
    tags: Sequence[str]
    title: str = ""
    owner: str = ""
    taken: datetime | None = None  # the camera's wall clock, without a zone
    image: str = ""  # an http(s) address, or a path below the source's folder
    page: str = ""
    license: str = ""
    width: int | None = None
    height: int | None = None
    source: str = ""
    taggers: Mapping[str, Sequence[str]] | None = None  # by tag; a tag that is not named here is the owner's
    line: int = 0  # where a file states it, for messages
    stamp: str = ""  # of a scanned picture: changes whenever its file or sidecar does
    fingerprint: int | None = None  # of a scanned picture: stays when its file is renamed or tagged anew


def is_address(text: str) -> bool:
    """Tell whether the text may become a link: no other scheme than these two ever does."""
    return text[:8].lower().startswith(("http://", "https://"))


def photo_ref(source: str, photo_id: str) -> int:
    """Return the number in a photo's address: the same after any re-import, and on every host."""
    digest = hashlib.blake2b(f"{source}\0{photo_id}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 1
