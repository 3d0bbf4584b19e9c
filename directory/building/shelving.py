"""Putting the tags that belong to one category into named groups, so that they fit a page.

Tags of one kind form a group. If there are too many kinds, the less used gather under their themes.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from directory.building.listing import Entry, Role, fitted, grouped, heaviest_first, in_page_order, weight_of
from directory.tree import NONE, ROOT, Group, Tree, TreeBuilder

TOPICS = "Topics"  # the theme of kinds that have none, or whose own has no room
KINDLESS = "Tags A–Z"


class Heading(NamedTuple):
    """How a kind's groups appear."""

    group: Group
    theme: str = ""
    prominence: float = 1.0  # below 1 for a vague kind, which should be the first to give up its place


class Shelved(NamedTuple):
    tree: Tree
    kinds: dict[int, int]  # by node, for the groups of one kind


def shelve(
    below: Callable[[int], Sequence[Entry]], headings: Sequence[Heading], tag_count: int, branching: int
) -> Shelved:
    """Build the tree in which `below(tag)` stands under each tag, and `below(NONE)` under the root."""
    builder, group_kinds = TreeBuilder(tag_count), [NONE]
    pages = deque([(ROOT, _category_page(below(NONE), None, headings, branching))])
    while pages:
        parent, entries = pages.popleft()
        for entry in in_page_order(entries):
            if entry.role is Role.TAG:
                node = builder.add_tag(parent, entry.tag)
                if tags := below(entry.tag):
                    pages.append((node, _category_page(tags, entry.kind, headings, branching)))
            else:
                node = builder.add_group(parent, entry.group)
                group_kinds.append(entry.kind)
                pages.append((node, fitted(entry.members, branching, branching, entry.role is Role.RANGE)))
    tree = builder.finish()
    kinds = np.array([*group_kinds, NONE])[tree.groups]
    return Shelved(tree, {node: kinds.item(node) for node in np.flatnonzero(kinds != NONE).tolist()})


def most_placed(branching: int) -> int:
    """Return how many of a page's places curators can take: groups and tags need one each."""
    return branching - 2


def _category_page(
    tags: Sequence[Entry], own_kind: int | None, headings: Sequence[Heading], branching: int
) -> list[Entry]:
    """Lay out the page of a tag of `own_kind`, or with None the top page."""
    placed = heaviest_first(tag for tag in tags if tag.placed and tag.kind == NONE)[: most_placed(branching)]
    by_kind = defaultdict(list)
    for tag in tags:
        if not (tag.placed and tag in placed):
            by_kind[tag.kind].append(tag)
    loose = by_kind.pop(NONE, [])
    for kind in [kind for kind, own in by_kind.items() if len(own) == 1 and not own[0].placed]:
        loose += by_kind.pop(kind)
    slots = branching - len(placed)
    if not by_kind or (len(by_kind) == 1 and not loose and own_kind is not None):
        return placed + fitted([*loose, *(tag for own in by_kind.values() for tag in own)], slots, branching)

    if own_kind is None:
        loose = _set_aside(loose) if len(by_kind) + len(loose) > slots else loose
    elif own_kind in by_kind and 2 * weight_of(by_kind[own_kind]) >= weight_of(loose):
        # Under metal, the kinds of metal are what the page is for.
        loose = by_kind.pop(own_kind) + _set_aside(loose)
    groups = heaviest_first(_kind_group(own, kind, headings[kind]) for kind, own in by_kind.items())
    fair_share = round(slots * weight_of(loose) / (weight_of(loose) + weight_of(groups)))
    groups = _under_themes(groups, headings, slots - min(len(loose), max(fair_share, 1), slots - 1))
    return placed + groups + fitted(loose, slots - len(groups), branching)


def _set_aside(tags: list[Entry]) -> list[Entry]:
    return [grouped(Group(KINDLESS), tags, Role.LEFTOVERS)._replace(placed=True)] if len(tags) > 1 else tags


def _kind_group(tags: list[Entry], kind: int, heading: Heading) -> Entry:
    group = grouped(heading.group, tags, kind=kind)
    return group._replace(weight=group.weight * heading.prominence, placed=any(tag.placed for tag in tags))


def _under_themes(groups: list[Entry], headings: Sequence[Heading], slots: int) -> list[Entry]:
    """Keep as many of the heaviest groups in sight as makes for the fewest clicks, and gather the others."""
    if len(groups) <= slots:
        return groups

    def gathered(shown: int) -> tuple[float, int, dict[str, list[Entry]]]:
        by_theme = defaultdict(list)
        for group in groups[shown:]:
            by_theme[headings[group.kind].theme or TOPICS].append(group)
        topics = by_theme.pop(TOPICS, [])
        themes = sorted(by_theme, key=lambda theme: (-weight_of(by_theme[theme]), theme))
        if len(themes) + bool(topics) > slots - shown:
            topics += [group for theme in themes[slots - shown - 1 :] for group in by_theme.pop(theme)]
        # "Topics" says less about what it holds than a theme does, so it counts as a click more.
        clicks = sum(weight_of(own) for own in by_theme.values() if len(own) > 1) + 2 * weight_of(topics)
        return clicks, shown, by_theme | ({TOPICS: topics} if topics else {})

    fewest = min(sum(group.placed for group in groups), slots - 1)
    _, shown, by_theme = min(map(gathered, range(fewest, slots)), key=lambda choice: choice[0])
    alone = [own[0] for own in by_theme.values() if len(own) == 1]
    page = {group.group.label: group for group in groups[:shown] + alone}
    for theme, own in by_theme.items():
        if len(own) > 1:
            # A kind that is called as its theme is, such as Buildings, shares the theme's page.
            namesake = page.get(theme) or next((group for group in own if group.group.label == theme), None)
            others = [group for group in own if group is not namesake]
            members, kind = ([*others, *namesake.members], namesake.kind) if namesake else (others, NONE)
            page[theme] = grouped(Group(theme), members, Role.LEFTOVERS if theme == TOPICS else Role.NAMED_GROUP, kind)
    return list(page.values())
