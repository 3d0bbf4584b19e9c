"""What one request sees: parts that were built together, under the newest rules."""

import threading
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from django.conf import settings
from django.db import connection

from collection import derived
from collection.index import store
from collection.models import Rule, State
from collection.rulebook import RuleBook

if TYPE_CHECKING:
    from collection.index.view import Index

T = TypeVar("T")

MAX_REMEMBERED = 512


class NotReadyError(Exception):
    """A lane has published nothing yet, or its files were lost and are being built again."""


@dataclass(frozen=True, eq=False)
class Edition:
    """Replaced whenever a part or a rule changes, and with it all that it remembers."""

    revision: int  # of the rules; the parts may lag behind
    rules: RuleBook
    index: "Index"
    parts: Mapping[str, str]
    files: Mapping[str, store.Mapped]
    _memory: dict[Hashable, Any] = field(default_factory=dict)
    _remembering: threading.Lock = field(default_factory=threading.Lock)

    def part(self, kind: str, cls: type[T]) -> T:
        value: T = self.files[kind].value
        return value

    def remembered(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Return what `compute` gave for this key, if it is among the most recently used."""
        known: T | None = self._memory.get(key)
        value = compute() if known is None else known
        with self._remembering:
            self._memory.pop(key, None)
            self._memory[key] = value
            if len(self._memory) > MAX_REMEMBERED:
                del self._memory[next(iter(self._memory))]
        return value


def open_index(parts: Mapping[str, str], files: Mapping[str, store.Mapped], rules: RuleBook) -> "Index":
    # Not at the top: the index brings in numba, which commands that only write have no need to wait for.
    from collection.index.view import Index

    return Index(parts["snapshot"], files["facts"].value, files["snapshot"].value, rules)


_editions: dict[str, tuple[tuple[str, bytes], Edition]] = {}
_switching = threading.Lock()


def current_edition(lane: str = "browse") -> Edition:
    """Return the lane's newest edition. Unless something has changed, this costs one query and one small read."""
    revision, stamp = _revision()
    pointer = derived.pointer_text(lane)
    with _switching:
        seen, edition = _editions.get(lane, (None, None))
        if edition is None or seen != (stamp, pointer) or not all(file.is_intact for file in edition.files.values()):
            edition = _open(revision, derived.parse_pointer(pointer).parts)
            _editions[lane] = (stamp, pointer), edition
        return edition


def stale_lanes() -> list[str]:
    """Return the lanes that do not yet reflect all imports and rules."""
    stamp = _revision()[1]
    pointers = {lane: derived.read_pointer(lane) for lane in settings.FACETRY_LANES}
    return [lane for lane, each in pointers.items() if not (each.stamp == stamp and each.finished and each.is_whole)]


def _revision() -> tuple[int, str]:
    # Plain SQL takes a tenth of the ORM's time, on every request.
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT revision, stamp FROM {State._meta.db_table}")
        row: tuple[int, str] = cursor.fetchone() or (0, "")
        return row


def _open(revision: int, parts: Mapping[str, str]) -> Edition:
    if not parts:
        raise NotReadyError
    mapped = {
        edition.parts[kind]: file
        for _, edition in _editions.values()
        for kind, file in edition.files.items()
        if file.is_intact
    }
    try:
        files = {kind: mapped.get(name) or store.load(derived.path_of(name)) for kind, name in parts.items()}
    except store.DamagedError as error:
        raise NotReadyError from error
    rules = Rule.book()
    return Edition(revision, rules, open_index(parts, files, rules), parts, files)
