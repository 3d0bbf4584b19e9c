"""Why a curator's move or pin cannot be carried out in the directory as it stands."""

from collections.abc import Iterator
from contextlib import suppress

from collection.edition import NotReadyError, current_edition
from collection.rulebook import Action, RuleBook
from directory.building.placements import Place, find_place, group_titles, placements
from directory.building.shelving import most_placed
from directory.finished import Directory
from directory.published import LANE, default_options, part_name
from directory.tree import NONE, Tree
from facets.meaning.model import PART, Meanings
from facets.options import Method

COINING = (Action.MERGE, Action.RENAME, Action.IMPLY)


def impossible_places(book: RuleBook) -> Iterator[str]:
    """Yield a reason for each. A rule about a tag that is not here is no fault: it rests until an import brings it."""
    with suppress(NotReadyError):
        yield from _unknown_targets(book)
        edition = current_edition(LANE)
        index, tree = edition.index, edition.part(part_name(Method.DEFAULT), Directory).tree
        places = placements(book, index, group_titles(edition.part(PART, Meanings)))
        for tag, place in places.items():
            if place.parent not in (NONE, tag) and _is_above(tag, place.parent, places, tree):
                yield f"“{index.tag_names[tag]}” cannot go under “{index.tag_names[place.parent]}”, which is below it."
    room = most_placed(default_options().overridden(book.settings("directory")).branching)
    if len(book.of(Action.PIN_CATEGORY)) > room:
        yield f"The directory’s top page has room for {room} pinned categories."


def _unknown_targets(book: RuleBook) -> Iterator[str]:
    edition = current_edition()
    index, groups = edition.index, group_titles(edition.part(PART, Meanings))
    # Other rules may be about to make the tag or the group.
    groups |= {rule.target for rule in book.of(Action.KIND, *COINING)} | {rule.tag for rule in book.of(Action.ADD_TAG)}
    for rule in book.of(Action.MOVE_CATEGORY):
        is_known = index.tag_number(rule.target) is not None or find_place(rule.target, index, groups)
        if index.find_tag(rule.tag) is not None and not is_known:
            yield f"“{rule.tag}” cannot go under “{rule.target}”, which is neither a tag nor a top-level group."


def _is_above(tag: int, other: int, places: dict[int, Place], tree: Tree) -> bool:
    """Say whether the tag is on the other's path once every move is made."""
    seen = {tag, NONE}
    while other not in seen:
        seen.add(other)
        if other in places:
            other = places[other].parent
        else:
            node = tree.node_of.item(other)
            other = NONE if node == NONE else tree.anchor(tree.parents.item(node))
    return other == tag
