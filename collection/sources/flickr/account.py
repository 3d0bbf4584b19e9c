"""What Flickr's "Download my data" gives: zip files, or the folders that they were unpacked to."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

import orjson

from collection.errors import Refused
from collection.records import Record
from collection.sources import archives, limits
from collection.sources.dates import date_or_none
from collection.sources.files import InputFile
from collection.sources.options import ImportOptions
from collection.sources.picture_files.paths import SUFFIXES
from collection.sources.reading import Kind, Reading, Scan

_PHOTO = re.compile(r"photo_(\d+)\.json")
_PART = re.compile(r".*_part\d+( \(\d+\))?(\.zip)?")
_PROFILE = "account_profile.json"

Files = dict[str, Callable[[int], bytes]]  # by path; reads so many bytes at most


def is_export_zip(file: InputFile) -> bool:
    if file.head(4) != archives.MAGIC:
        return False
    with archives.open_zip(file) as archive:
        return any(_PHOTO.fullmatch(PurePosixPath(name).name) for name in archive.namelist())


def is_export_folder(folder: Path) -> bool:
    with suppress(OSError):
        entries = [entry for entry in folder.iterdir() if not entry.name.startswith((".", "data-download"))]
        if any(_PHOTO.fullmatch(entry.name) for entry in entries):
            return True
        # An export that lies among other folders does not make one of them all, unless it has Flickr's own name.
        for part in entries:
            named = _PART.fullmatch(part.name)
            if (named or len(entries) <= 2) and any(_PHOTO.fullmatch(path.name) for path in part.glob("photo_*.json")):
                return True
            if named and part.is_file() and is_export_zip(InputFile(part, part.name)):
                return True
    return False


def read_export(export: InputFile, options: ImportOptions) -> Reading:
    """Read the folder that holds an export, or one of its zip files of metadata."""

    def records(scan: Scan) -> Iterator[Record]:
        with ExitStack() as stack:
            whole = export.path.is_dir()
            files = _files_below(export.path, stack) if whole else _files_in(export, stack)
            names = {path: PurePosixPath(path).name for path in sorted(files)}
            photos = {match[1]: path for path, name in names.items() if (match := _PHOTO.fullmatch(name))}
            profile = next((_load(files[path]) for path, name in names.items() if name == _PROFILE), None) or {}
            media = _media(names, photos) if whole else {}
            for done, (photo_id, path) in enumerate(photos.items()):
                scan.progress("Reading the export", done, len(photos))
                photo = _load(files[path])
                if photo is None:
                    scan.skipped.add("damaged", path)
                    scan.unreadable.add(photo_id)
                elif photo.get("privacy") != "public" and not options.include_private:
                    scan.skipped.add("not public (--include-private)", photo_id)
                else:
                    yield _record(photo_id, photo, profile, media.get(photo_id, ""))

    pictures = "" if export.path.is_dir() else " Pictures are linked; import the whole folder to use your own copies."
    how = [f"Read as a Flickr account export.{pictures}"]
    return Reading(export.stem, Kind.FLICKR_EXPORT, records, export.label, how=how, forgiving=True)


def _files_below(folder: Path, stack: ExitStack) -> Files:
    files: Files = {}
    for path in (Path(parent, name) for parent, _, names in os.walk(folder) for name in names):
        name = path.relative_to(folder).as_posix()
        if path.is_symlink() or not path.is_file() or path.name.startswith("."):
            continue
        if path.suffix == ".zip":
            files |= {f"{name}/{inner}": read for inner, read in _files_in(InputFile(path, name), stack).items()}
        else:
            files[name] = InputFile(path, name).head
    return files


def _files_in(file: InputFile, stack: ExitStack) -> Files:
    archive = stack.enter_context(archives.open_zip(file))

    def read(name: str, size: int) -> bytes:
        with archive.open(name) as stream:
            return stream.read(size)

    return {name: partial(read, name) for name in archive.namelist() if not name.startswith("__MACOSX")}


def _load(read: Callable[[int], bytes]) -> dict[str, Any] | None:
    with suppress(ValueError, Refused):
        if isinstance(value := orjson.loads(read(limits.METADATA_BYTES).removeprefix(b"\xef\xbb\xbf")), dict):
            return value
    return None


def _media(names: dict[str, str], photos: dict[str, str]) -> dict[str, str]:
    """Nothing names a photo's file, but its id is in the file's name: mostly last, behind a title that may hold any."""
    media = {}
    for path, name in names.items():
        file = PurePosixPath(name)
        ids = [token for token in file.stem.split("_") if token in photos]
        if ids and file.suffix.lower() in SUFFIXES:
            media[ids[-1]] = path
    return media


def _record(photo_id: str, photo: dict[str, Any], profile: dict[str, Any], media: str) -> Record:
    def text(name: str) -> str:
        return str(photo.get(name) or "")

    page_user = _user(text("photopage"))
    names = [str(profile.get(name) or "") for name in ("screen_name", "real_name", "path_alias", "nsid")]
    owner = next(filter(None, names), page_user)
    taggers = defaultdict(list)
    for tag in photo["tags"] if isinstance(photo.get("tags"), list) else ():
        spelling, user = (tag.get("tag"), _user(str(tag.get("user")))) if isinstance(tag, dict) else (tag, "")
        taggers["" if spelling is None else str(spelling)].append(owner if user in ("", page_user, *names) else user)
    return Record(
        photo_id,
        list(taggers),
        title=text("name"),
        owner=owner,
        taken=date_or_none(text("date_taken")),
        image=media or text("original"),
        page=text("photopage"),
        license=text("license"),
        taggers=taggers,
    )


def _user(address: str) -> str:
    match = re.search(r"/(?:photos|people)/([^/]+)", address)
    return match[1] if match else ""
