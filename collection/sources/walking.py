"""Listing a folder's pictures, each with the files that belong to it."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from collection.errors import Refused
from collection.sources.picture_files.paths import HEIC, RAW, SUFFIXES, inside
from collection.sources.reading import Scan

# Where systems and photo programs keep thumbnails and deleted pictures.
_IGNORED_FOLDERS = ("@eadir", "$recycle.bin", "#recycle", "__macosx", "system volume information", ".lrdata")
_CACHE_MARKS = {"CACHEDIR.TAG", "secret-key"}  # the second marks a data folder of Facetry's own
_DEVELOPED = {".jpg", ".jpeg"} | HEIC


@dataclass(slots=True)
class File:
    path: str  # below the folder, with forward slashes
    real: str
    suffix: str
    stamp: tuple[int, int, int]


@dataclass
class Picture:
    files: list[File]  # the one to show, then its RAW file if it has one
    sidecars: list[File]


@dataclass
class Listing:
    pictures: list[Picture] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)  # folders, each ending in a slash


def list_pictures(root: Path, scan: Scan) -> Listing:
    listing = Listing()
    waiting = [""]
    while waiting:
        below = waiting.pop()
        scan.progress("Looking for pictures", len(listing.pictures))
        try:
            with os.scandir(root / below) as found:
                entries = sorted(found, key=lambda entry: entry.name, reverse=True)
        except OSError as error:
            scan.skipped.add(f"a folder that cannot be read ({error.strerror})", printable(below or "."))
            listing.unreadable.append(below)
            continue
        if below and any(entry.name in _CACHE_MARKS for entry in entries):
            continue
        files = []
        for entry in entries:
            if entry.name.startswith(".") or entry.name.lower().endswith(_IGNORED_FOLDERS):
                continue
            if entry.is_dir(follow_symlinks=False):
                waiting.append(f"{below}{entry.name}/")
                continue
            try:
                files += _file(root, below + entry.name, entry)
            except (Refused, OSError) as error:
                reason = str(error) if isinstance(error, Refused) else "not a file, or a broken link"
                scan.skipped.add(reason, printable(below + entry.name))
        listing.pictures += _grouped(files[::-1])
    listing.pictures = list(_without_links(root, listing.pictures, scan))
    return listing


def printable(path: str) -> str:
    return os.fsencode(path).decode(errors="replace")


def _file(root: Path, path: str, entry: os.DirEntry[str]) -> list[File]:
    if entry.is_symlink() and entry.is_dir():
        raise Refused("a link to a folder")
    _, dot, ending = entry.name.lower().rpartition(".")
    suffix = dot + ending
    if suffix not in SUFFIXES and suffix != ".xmp":
        return []
    if printable(path) != path:
        raise Refused("its name is not UTF-8")
    real = entry.path if entry.is_file(follow_symlinks=False) else str(inside(root, path))
    status = entry.stat()
    # With the time of change too, as tagging programs can put the time of modification back.
    return [File(path, real, suffix, (status.st_size, status.st_mtime_ns, status.st_ctime_ns))]


def _grouped(files: list[File]) -> Iterator[Picture]:
    by_stem: dict[str, list[File]] = defaultdict(list)
    sidecars: dict[str, File] = {}
    for file in files:
        stem = file.path[: -len(file.suffix)].lower()
        if file.suffix == ".xmp":
            sidecars[stem] = file
        else:
            by_stem[stem].append(file)
    for stem, group in by_stem.items():
        developed = next((file for file in group if file.suffix in _DEVELOPED), None)
        raws = [file for file in group if file.suffix in RAW] if developed else []
        for file in group:
            if file not in raws:
                members = [file, *raws] if file is developed else [file]
                names = [*(member.path.lower() for member in members), stem]
                yield Picture(members, [sidecars[name] for name in names if name in sidecars])


def _without_links(root: Path, pictures: list[Picture], scan: Scan) -> Iterator[Picture]:
    """Leave out each link whose picture is there anyway."""
    prefix = str(root / "_")[:-1]
    is_link = [picture.files[0].real != prefix + picture.files[0].path.replace("/", os.sep) for picture in pictures]
    seen = {picture.files[0].real for picture, link in zip(pictures, is_link, strict=True) if not link}
    for picture, link in zip(pictures, is_link, strict=True):
        if link and picture.files[0].real in seen:
            scan.skipped.add("a link to another picture in the folder", picture.files[0].path)
        else:
            seen.add(picture.files[0].real)
            yield picture
