"""Tell from two pages in a row what the participant did, and count what a trial's actions add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from collection.query import Query
from collection.text import tag_key

PHOTOS = "Photos"


class Action(StrEnum):
    """`analysis/codebook.py` explains each."""

    START = "start"
    END = "end"
    ARRIVE = "arrive"
    NARROW = "narrow"
    ADD_OR = "add_or"
    SWITCH = "switch"
    EXCLUDE = "exclude"
    REMOVE = "remove"
    SEARCH = "search"
    FILTER = "filter"
    SORT = "sort"
    PAGE = "page"
    CATEGORY = "category"
    PHOTO = "photo"
    LINK = "link"
    BACK = "back"
    FORWARD = "forward"
    RELOAD = "reload"
    UNFOLD = "unfold"
    FOLD = "fold"
    PICK = "pick"
    WRONG_PICK = "wrong_pick"
    SELECT = "select"
    DESELECT = "deselect"
    LIST = "list"
    API = "api"
    REFUSED = "refused"
    HIDDEN = "hidden"


NOT_CLICKS = {Action.START, Action.END, Action.ARRIVE, Action.RELOAD, Action.LIST, Action.REFUSED, Action.HIDDEN}
SCREENS = ("browse", "photo", "directory")


@dataclass(frozen=True)
class Screen:
    page: str
    address: str
    query: Query
    photos: Sequence[int] = ()
    groups: Sequence[tuple[str, Sequence[str]]] = ()
    label: str = ""  # a category's


class Move(NamedTuple):
    action: Action
    label: str = ""
    group: str = ""
    position: int | None = None  # within the group, from 1


def move_between(before: Screen | None, after: Screen) -> Move:
    """Addresses cannot tell Back from a link, nor two links to one page apart: a browser's report puts that right."""
    if before is None:
        return Move(Action.ARRIVE)
    if before.address == after.address:
        return Move(Action.RELOAD)
    if after.page == "photo":
        return on_photo(Action.PHOTO, before, after.photos[0])
    old, new = before.query, after.query
    if new.text and new.text != old.text:
        return Move(Action.SEARCH, new.text)
    if before.page == after.page and new.page != old.page and _without_page(before) == _without_page(after):
        return Move(Action.PAGE, str(new.page))
    if after.page == "directory":
        return _on_link(Action.CATEGORY, before, after.label)
    if before.page == "browse":
        return _refinement(before, new)
    if before.page == "photo" and new.clauses and new.clauses != old.clauses:
        return _on_link(Action.NARROW, before, new.clauses[-1][0])
    return Move(Action.LINK)


def on_photo(action: Action, screen: Screen | None, ref: int) -> Move:
    if screen is None or screen.page == "photo" or ref not in screen.photos:
        return Move(action)
    return Move(action, group=PHOTOS, position=screen.photos.index(ref) + 1)


def _refinement(before: Screen, new: Query) -> Move:
    old = before.query
    had, has = ([tag for clause in query.clauses for tag in clause] for query in (old, new))
    added, dropped = [tag for tag in has if tag not in had], [tag for tag in had if tag not in has]
    if added and (dropped or len(new.clauses) == len(old.clauses)):
        return Move(Action.SWITCH if dropped else Action.ADD_OR, added[0])
    if added:
        return _on_link(Action.NARROW, before, added[0])
    if excluded := [tag for tag in new.excluded if tag not in old.excluded]:
        return _on_link(Action.EXCLUDE, before, excluded[0])
    filters = [(old.text, new.text), (old.owner, new.owner), (old.since, new.since), (old.until, new.until)]
    if chosen := [now for was, now in filters if now and now != was]:
        return Move(Action.FILTER, chosen[0])
    dropped += [tag for tag in old.excluded if tag not in new.excluded] + [was for was, now in filters if was != now]
    if dropped:
        return Move(Action.REMOVE, dropped[0])
    return Move(Action.SORT, new.sort or "newest") if new.sort != old.sort else Move(Action.LINK)


def _on_link(action: Action, screen: Screen, label: str) -> Move:
    key = tag_key(label)
    for group, labels in screen.groups:
        for position, shown in enumerate(labels, 1):
            if tag_key(shown) == key:
                return Move(action, shown, group, position)
    return Move(action, label)


def _without_page(screen: Screen) -> list[str]:
    return [pair for pair in screen.address.partition("?")[2].split("&") if pair and not pair.startswith("page=")]


class Logged(NamedTuple):
    """What counting needs of an event."""

    action: str
    page: str = ""
    address: str = ""
    count_shown: int | None = None
    groups: Sequence[tuple[str, Sequence[str]]] = ()
    server_ms: float | None = None
    hidden_ms: int | None = None


@dataclass
class Effort:
    clicks: int = 0
    backtracks: int = 0
    back_presses: int = 0
    dead_ends: int = 0
    wrong_picks: int = 0
    hidden_seconds: float = 0
    server_seconds: float = 0


def effort_of(events: Iterable[Logged]) -> Effort:
    effort, seen = Effort(), set[str]()
    for event in events:
        effort.clicks += event.action not in NOT_CLICKS
        effort.back_presses += event.action == Action.BACK
        effort.wrong_picks += event.action == Action.WRONG_PICK
        effort.hidden_seconds += (event.hidden_ms or 0) / 1000
        effort.server_seconds += (event.server_ms or 0) / 1000
        if event.page not in SCREENS:
            continue
        if event.action not in NOT_CLICKS and event.action != Action.FORWARD:
            effort.backtracks += event.action in (Action.BACK, Action.REMOVE) or event.address in seen
            is_empty = event.count_shown == 0 and not any(labels for _, labels in event.groups)
            effort.dead_ends += is_empty and event.page != "photo" and event.action != Action.BACK
        seen.add(event.address)
    return effort
