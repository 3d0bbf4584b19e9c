"""Drawn pictures on disk. The cache keeps itself small, and may be deleted at any time."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from collection.errors import Refused
from collection.spreadsheets import write_whole

SHELF_BYTES = 2**32 // 256  # 4 GB in all, on 256 shelves
# A page asks for thirty at once, and decoding one can take hundreds of megabytes.
_drawing = threading.Semaphore(2)


def get_or_draw(key: str, draw: Callable[[], bytes]) -> bytes:
    path: Path = settings.FACETRY_DATA / "picture-cache" / key[:2] / key[2:]
    with suppress(OSError):
        if content := path.read_bytes():
            return content
    with _drawing:
        content = draw()
    with suppress(OSError, Refused):  # on a full disk pictures are slower, but still there
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, [content])
        _drop_oldest(path.parent)
    return content


def _drop_oldest(shelf: Path) -> None:
    kept = 0
    with os.scandir(shelf) as entries:
        for entry in sorted(entries, key=lambda entry: -entry.stat().st_mtime_ns):
            if kept > SHELF_BYTES:
                Path(entry.path).unlink()
            else:
                kept += entry.stat().st_size
