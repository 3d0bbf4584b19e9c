"""Which paths count as pictures."""

import os
from pathlib import Path

from collection.errors import Refused

HEIC = {".heic", ".heif", ".hif"}
RAW = {".arw", ".cr2", ".cr3", ".dng", ".nef", ".nrw", ".orf", ".pef", ".raf", ".rw2", ".srw"}
SUFFIXES = {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".tif", ".tiff", ".gif", ".avif", ".svg"} | HEIC | RAW


def inside(folder: Path, path: str) -> Path:
    """Return a file's real place, which no link and no `..` may take out of the resolved folder."""
    real = Path(os.path.realpath(folder / path))  # `resolve` raises on a loop of links
    if not real.is_relative_to(folder):
        raise Refused("a link that leads out of the folder")
    if not real.is_file():
        raise Refused("not a file, or a broken link")
    return real
