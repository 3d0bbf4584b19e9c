"""Curators' rules `move_category` and `pin_category`, laid over the nesting that the photos suggest."""

from collections.abc import Collection
from dataclasses import dataclass

from collection.index.view import Index
from collection.rulebook import Action, RuleBook
from collection.text import tag_key, tidy
from directory.building.shelving import TOPICS
from directory.tree import NONE
from facets.meaning.model import Meanings

PLACING = (Action.MOVE_CATEGORY, Action.PIN_CATEGORY)


@dataclass(frozen=True)
class Place:
    """Under a tag, or in a top-level group, or with neither at the top level itself."""

    parent: int = NONE
    group: str = ""


def group_titles(meanings: Meanings) -> set[str]:
    """Return the titles of the groups that can stand at the top level."""
    return {*meanings.kinds.titles, *meanings.kinds.themes, TOPICS} - {""}


def find_place(target: str, index: Index, groups: Collection[str]) -> Place | None:
    """Return what a move's target names. A group's exact title wins over a tag, so "Animals" and "animals" differ."""
    if tidy(target) in groups:
        return Place(group=tidy(target))
    if (tag := index.find_tag(target)) is not None:
        return Place(parent=tag)
    return next((Place(group=title) for title in sorted(groups) if tag_key(title) == tag_key(target)), None)


def placements(rules: RuleBook, index: Index, groups: Collection[str]) -> dict[int, Place]:
    """Return the place of each tag that a rule names. A rule whose tag or target is gone rests until it is back."""
    places = {}
    for rule in rules.of(*PLACING):
        place = find_place(rule.target, index, groups) if rule.action == Action.MOVE_CATEGORY else Place()
        if place and (tag := index.find_tag(rule.tag)) is not None:
            places[tag] = place
    return places


def apply_placements(parents: list[int], places: dict[int, Place]) -> dict[int, Place]:
    """Move the tags, each with what is below it, and return the moves that could be made.

    An import may put a move's target below the moved tag. The target's branch then stays where the tag was.
    """
    made: dict[int, Place] = {}
    for tag, place in places.items():
        above = [place.parent]
        while above[-1] not in (NONE, tag):
            above.append(parents[above[-1]])
        if above[-1] == tag:
            free = [each for each in above[:-1] if each not in made]
            if not free:
                continue
            parents[free[-1]] = parents[tag]
        parents[tag] = place.parent
        made[tag] = place
    return made
