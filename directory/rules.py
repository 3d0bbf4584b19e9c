"""Refuse a rule about the directory that could not be carried out."""

from collections.abc import Sequence

from collection.edition import Edition, NotReadyError, current_edition
from collection.errors import Refused
from collection.rulebook import Action, Entry, RuleBook
from directory.building.placements import PLACING, Place, find_place, group_titles, placements
from directory.building.shelving import most_placed
from directory.finished import Directory
from directory.published import LANE, default_options, part_name, site_options
from directory.tree import NONE
from facets.meaning.model import PART, Meanings
from facets.options import Method


def check_rules(new: Sequence[Entry], rules: RuleBook) -> None:
    """Raise Refused for the first of the `new` rules that is impossible. `rules` are all, the new ones included."""
    default_options().overridden(RuleBook(new).settings("directory"))
    if not (placing := [rule for rule in new if rule.action in PLACING]):
        return
    try:
        edition = current_edition(LANE)
    except NotReadyError:
        return
    groups = group_titles(edition.part(PART, Meanings)) | {rule.target for rule in rules.of(Action.KIND)}
    places = placements(rules, edition.index, groups)
    for rule in placing:
        # A rule about a tag that is not here rests until an import brings it, as rules from another site may.
        if (tag := edition.index.find_tag(rule.tag)) is None:
            continue
        if rule.action == Action.MOVE_CATEGORY and not find_place(rule.target, edition.index, groups):
            raise Refused(
                f"“{rule.tag}” cannot go under “{rule.target}”, which is neither a tag nor a top-level group."
            )
        if _is_above(tag, places[tag].parent, places, edition):
            where = "itself" if places[tag].parent == tag else f"“{rule.target}”, which stands below it"
            raise Refused(f"“{rule.tag}” cannot go under {where}.")
        room = most_placed(site_options(rules).branching)
        if places[tag] == Place() and list(places.values()).count(Place()) > room:
            raise Refused(f"The directory's top page has room for {room} pinned categories. Unpin one first.")


def _is_above(tag: int, other: int, places: dict[int, Place], edition: Edition) -> bool:
    """Say whether the tag is on the other's path, in the published tree with every move made."""
    tree, seen = edition.part(part_name(Method.DEFAULT), Directory).tree, set()
    while other not in (tag, NONE, *seen):
        seen.add(other)
        node = tree.node_of.item(other)
        if other in places:
            other = places[other].parent
        else:
            other = NONE if node == NONE else tree.anchor(tree.parents.item(node))
    return other == tag
