"""The folder of derived files: immutable parts, and for each lane a pointer that names a set which belongs together."""

import json
import shutil
from collections import defaultdict
from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from django.conf import settings

from collection.index import store
from collection.locks import on_this_host


@dataclass(frozen=True)
class Pointer:
    stamp: str | None = None  # of the revision that the parts reflect
    finished: bool = False  # false while better parts are on their way
    parts: Mapping[str, str] = field(default_factory=dict)  # file names by kind

    @property
    def is_whole(self) -> bool:
        return bool(self.parts) and all(store.is_whole(path_of(name)) for name in self.parts.values())


def path_of(name: str) -> Path:
    folder: Path = settings.FACETRY_DERIVED
    return folder / name


def pointer_text(lane: str) -> bytes:
    try:
        return path_of(f"{lane}.json").read_bytes()
    except FileNotFoundError:
        return b""


def parse_pointer(text: bytes) -> Pointer:
    try:
        return Pointer(**json.loads(text))
    except ValueError:
        return Pointer()


def read_pointer(lane: str) -> Pointer:
    return parse_pointer(pointer_text(lane))


def write_pointer(lane: str, pointer: Pointer) -> None:
    draft = path_of(f"{lane}.new")
    draft.parent.mkdir(parents=True, exist_ok=True)
    draft.write_text(json.dumps(asdict(pointer)))
    draft.replace(path_of(f"{lane}.json"))


def lane_news(lane: str) -> str:
    """Return what a lane that is behind is doing, or why it failed."""
    try:
        return path_of(f"{lane}.txt").read_text(encoding="utf-8")
    except FileNotFoundError:
        return ""


def write_news(lane: str, news: str) -> None:
    # On a full disk there is no room for the news of it, which must not hide the error itself.
    with suppress(OSError):
        path_of(f"{lane}.txt").write_text(news, encoding="utf-8")


def lane_lock(lane: str) -> AbstractContextManager[object]:
    return on_this_host(f"lane-{lane}")


def mark_unfinished(lane: str) -> None:
    """Have a lane check its parts again, as settings may have changed. Visitors keep the old ones."""
    with lane_lock(lane):
        write_pointer(lane, replace(read_pointer(lane), finished=False))


def write_part(lane: str, name: str, value: object) -> None:
    # One scratch file a lane, so that killed builds do not pile up.
    draft = path_of(f"{lane}.new")
    try:
        store.save(value, draft)
        draft.replace(path_of(name))
    finally:
        draft.unlink(missing_ok=True)


def clean_up() -> None:
    """Delete the files of other code, and the parts that no pointer names but for the newest of each kind.

    That spare serves a worker which has just read the old pointer, and makes undoing the last rule instant.
    """
    folder = path_of("")
    for other in set(folder.parent.iterdir()) - {folder}:
        shutil.rmtree(other, ignore_errors=True)
    parts = list(folder.glob("*.part"))
    named = {name for pointer in folder.glob("*.json") for name in read_pointer(pointer.stem).parts.values()}
    spare: dict[str, list[tuple[float, Path]]] = defaultdict(list)
    # The other lane cleans up too, and Windows keeps a file that is still mapped until next time.
    with suppress(FileNotFoundError, PermissionError):
        for path in parts:
            if path.name not in named:
                spare[path.name.partition(".")[0]].append((path.stat().st_mtime, path))
        for paths in spare.values():
            for _, path in sorted(paths)[:-1]:
                path.unlink()
