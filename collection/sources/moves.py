"""Following pictures that were renamed or moved within their folder.

A photo's id is the path at which it was first seen. It keeps that id, and with it its address and its rules.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Set
from itertools import chain, count

from collection.sources.reading import ScannedFile

# What a file and a known photo must share to be one, from the surest sign to the weakest.
_SIGNS: tuple[Callable[[str, int | None], object], ...] = (
    lambda path, fingerprint: (path, fingerprint),
    lambda path, fingerprint: (path.rpartition("/")[2], fingerprint),
    lambda path, fingerprint: fingerprint,
    lambda path, fingerprint: path,  # edited in place
    lambda path, fingerprint: path.rpartition(".")[0].lower(),  # a RAW file that gained or lost its JPEG
)


def assign_ids(files: Mapping[str, int], scanned: Mapping[str, ScannedFile], settled: Set[str]) -> dict[str, str]:
    """Return an id for each new or changed file, given with its fingerprint. No file takes a `settled` id."""
    ids: dict[str, str] = {}
    free = {path: old for path, old in scanned.items() if old.id not in settled}
    for sign in _SIGNS:
        waiting = defaultdict(list)
        for path, old in reversed(free.items()):
            waiting[sign(path, old.fingerprint)].append(path)
        for path, fingerprint in files.items():
            if path not in ids and (matches := waiting.get(sign(path, fingerprint))):
                ids[path] = free.pop(matches.pop()).id
    used = {old.id for old in scanned.values()}
    for path in files:
        if path not in ids:
            ids[path] = next(name for name in chain([path], (f"{path} ({n})" for n in count(2))) if name not in used)
    return ids
