"""Cycles among curators' moves, and impossible settings. `collection.curation` asks before it writes any rule."""

from collections.abc import Iterator, Set
from contextlib import suppress

from collection.curation.checks import circles, refusal_of
from collection.edition import NotReadyError, current_edition
from collection.rulebook import Action, Entry, RuleBook
from collection.text import tag_key
from directory.options import DirectoryOptions


def faults(book: RuleBook) -> Iterator[str]:
    yield from refusal_of(DirectoryOptions().overridden, book.settings("directory"))
    moves = book.of(Action.MOVE_CATEGORY)
    # Telling the group "Animals" from the tag "animals" is slow, and matters only where there seems to be a circle.
    if any(_circles(book, moves)):
        groups = _groups(book)
        yield from _circles(book, [move for move in moves if move.target not in groups])


def misfits(book: RuleBook, actions: Set[str]) -> Iterator[str]:
    placing = (Action.MOVE_CATEGORY, Action.PIN_CATEGORY)
    if book.of(*placing) and not actions.isdisjoint((*placing, Action.SETTING)):
        # Not at the top: it opens the index, which other rules have no need to wait for.
        from directory.rules import impossible_places

        yield from impossible_places(book)


def _circles(book: RuleBook, moves: list[Entry]) -> Iterator[str]:
    steps = {move: (book.resolved(move.tag), book.resolved(move.target)) for move in moves}
    # A category that was later merged into its parent does no harm.
    meant = [step for move, step in steps.items() if step[0] != step[1] or tag_key(move.tag) == tag_key(move.target)]
    return circles(meant, "Moving categories")


def _groups(book: RuleBook) -> set[str]:
    from directory.building.placements import group_titles
    from facets.meaning.catalogue import load_catalogue
    from facets.meaning.model import PART, Meanings

    titles = {title for kind in load_catalogue().kinds.values() for title in (kind.title, kind.theme, kind.broader)}
    with suppress(NotReadyError):
        titles |= group_titles(current_edition().part(PART, Meanings))
    return titles | {rule.target for rule in book.of(Action.KIND)}
