"""Fitting the tags that belong to one category onto pages of at most b links.

Tags of one kind form a named group. If there are too many kinds, the less used gather under their themes.
A list that is still too long shows its most used entries, and the rest in alphabetical ranges.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from collection.text import fold
from directory.building.ranges import cut, mean_depth, range_label
from directory.tree import NONE, ROOT, Group, Tree, TreeBuilder

SMALLEST_GROUP = 2
TOPICS = "Topics"  # the theme of kinds that have none, or whose own has no room
KINDLESS = "Tags A–Z"


class Heading(NamedTuple):
    """What a kind's groups are called."""

    group: Group
    theme: str = ""


class Entry(NamedTuple):
    """A link on a page: a tag with everything below it, or a group of entries."""

    weight: float  # how much visitors want to get there
    key: str  # for alphabetical order
    tag: int = NONE
    kind: int = NONE
    position: int = 0  # in a kind with a natural order
    placed: bool = False  # a curator wants it on this very page
    group: Group | None = None
    members: Sequence["Entry"] = ()
    is_range: bool = False


@dataclass(frozen=True)
class Shelved:
    tree: Tree
    kinds: dict[int, int]  # by node, for the groups of one kind


def shelve(below: Callable[[int], Sequence[Entry]], headings: Sequence[Heading], tag_count: int, b: int) -> Shelved:
    """Build the tree in which `below(tag)` stands under each tag, and `below(NONE)` under the root."""
    builder, kinds = TreeBuilder(tag_count), {}
    pages = deque([(ROOT, _category_page(below(NONE), NONE, headings, b, top=True))])
    while pages:
        parent, entries = pages.popleft()
        for entry in entries:
            if entry.group:
                node = builder.add_group(parent, entry.group)
                kinds[node] = entry.kind
                pages.append((node, _list_page(entry.members, b, b, entry.is_range)))
            elif tags := below(entry.tag):
                pages.append((builder.add_tag(parent, entry.tag), _category_page(tags, entry.kind, headings, b)))
            else:
                builder.add_tag(parent, entry.tag)
    tree = builder.finish()
    # Groups are numbered in the order in which they were added.
    kind_of_row = [NONE, *kinds.values()]
    groups = ((int(node), kind_of_row[tree.groups[node]]) for node in (tree.groups != NONE).nonzero()[0])
    return Shelved(tree, {node: kind for node, kind in groups if kind != NONE})


def _weight(entries: Iterable[Entry]) -> float:
    return sum(entry.weight for entry in entries)


def _heaviest_first(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (not entry.placed, -entry.weight, entry.key, entry.tag))


def _grouped(group: Group, members: Sequence[Entry], kind: int = NONE) -> Entry:
    placed = kind != NONE and any(member.placed for member in members)
    return Entry(_weight(members), fold(group.label), kind=kind, placed=placed, group=group, members=members)


def _category_page(
    tags: Sequence[Entry], own_kind: int, headings: Sequence[Heading], b: int, top: bool = False
) -> list[Entry]:
    placed = _heaviest_first(tag for tag in tags if tag.placed and tag.kind == NONE)[: max(b - 2, 0)]
    by_kind = defaultdict(list)
    for tag in tags:
        if not (tag.placed and tag in placed):
            by_kind[tag.kind].append(tag)
    loose = by_kind.pop(NONE, [])
    for kind in [kind for kind, own in by_kind.items() if len(own) < SMALLEST_GROUP and not own[0].placed]:
        loose += by_kind.pop(kind)
    slots = b - len(placed)
    if not by_kind or (len(by_kind) == 1 and not loose and not top):
        return placed + _list_page([*loose, *(tag for own in by_kind.values() for tag in own)], slots, b)

    groups = _heaviest_first(_grouped(headings[kind].group, own, kind) for kind, own in by_kind.items())
    kin = next((group for group in groups if group.kind == own_kind), None)
    if kin and 2 * kin.weight >= _weight(loose):
        # Under metal, the kinds of metal are what the page is for.
        groups.remove(kin)
        groups, loose = groups + ([_grouped(Group(KINDLESS), loose)] if len(loose) > 1 else loose), list(kin.members)
    elif top and len(groups) + len(loose) > slots and len(loose) > 1:
        loose = [_grouped(Group(KINDLESS), loose)]
    fair_share = round(slots * _weight(loose) / (_weight(loose) + _weight(groups)))
    groups = _under_themes(groups, headings, slots - min(len(loose), max(fair_share, 1), slots - 1))
    return placed + groups + _list_page(loose, slots - len(groups), b)


def _under_themes(groups: list[Entry], headings: Sequence[Heading], slots: int) -> list[Entry]:
    """Keep as many of the heaviest groups in sight as makes for the fewest clicks, and gather the others."""
    if len(groups) <= slots:
        return groups

    def gathered(shown: int) -> tuple[float, int, dict[str, list[Entry]]]:
        by_theme = defaultdict(list)
        for group in groups[shown:]:
            by_theme[(group.kind != NONE and headings[group.kind].theme) or TOPICS].append(group)
        topics = by_theme.pop(TOPICS, [])
        themes = sorted(by_theme, key=lambda theme: (-_weight(by_theme[theme]), theme))
        if len(themes) + bool(topics) > slots - shown:
            topics += [group for theme in themes[slots - shown - 1 :] for group in by_theme.pop(theme)]
        # "Topics" says less about what it holds than a theme does, so it counts as a click more.
        clicks = sum(_weight(own) for own in by_theme.values() if len(own) > 1) + 2 * _weight(topics)
        return clicks, shown, by_theme | ({TOPICS: topics} if topics else {})

    fewest = min(sum(group.placed for group in groups), slots - 1)
    _, shown, by_theme = min(map(gathered, range(fewest, slots)), key=lambda choice: choice[0])
    alone = [own[0] for own in by_theme.values() if len(own) == 1]
    page = {group.group.label: group for group in groups[:shown] + alone if group.group}
    for theme, own in by_theme.items():
        if len(own) > 1:
            # A kind that is called as its theme is, such as Animals, shares the theme's page.
            namesake = page.get(theme) or next((group for group in own if group.key == fold(theme)), None)
            others = [group for group in own if group is not namesake]
            members, kind = ([*others, *namesake.members], namesake.kind) if namesake else (others, NONE)
            page[theme] = _grouped(Group(theme), members, kind)
    return _heaviest_first(page.values())


def _list_page(entries: Sequence[Entry], slots: int, b: int, in_range: bool = False) -> list[Entry]:
    ranked = _heaviest_first(entries)
    ranges = 0 if len(ranked) <= slots else _best_range_count(ranked, slots, b, 0 if in_range else slots // 2)
    shown, rest = ranked[: slots - ranges], ranked[slots - ranges :]
    if all(entry.position for entry in shown):
        shown.sort(key=lambda entry: entry.position)
    return shown + _ranges(rest, ranges, b) if rest else shown


def _best_range_count(ranked: list[Entry], slots: int, b: int, reserved: int) -> int:
    """Trade places for the most used entries against places for ranges, for the fewest clicks in all."""
    total, shown = _weight(ranked), list(accumulate((entry.weight for entry in ranked[:slots]), initial=0))
    most = max(slots - max(reserved, sum(entry.placed for entry in ranked[:slots])), 1)

    def clicks(ranges: int) -> float:
        return (total - shown[slots - ranges]) * mean_depth((len(ranked) - slots + ranges) / ranges, b)

    return min(range(1, most + 1), key=clicks)


def _ranges(entries: list[Entry], count: int, b: int) -> list[Entry]:
    entries.sort(key=lambda entry: (entry.key, entry.tag))
    keys = [entry.key for entry in entries]
    ranges, seen = [], defaultdict[str, int](int)
    for start, end in cut(keys, count, b):
        label = range_label(keys, start, end)
        seen[label] += 1
        ends = (entries[start], entries[end - 1])
        named_after = [tag for each in ends for tag in (each.group.named_after if each.group else [each.tag])]
        group = Group(label if seen[label] == 1 else f"{label} ({seen[label]})", named_after)
        ranges.append(
            entries[start] if end - start == 1 else _grouped(group, entries[start:end])._replace(is_range=True)
        )
    return ranges
