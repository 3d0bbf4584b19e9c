"""The default directory: the mined dimensions on top, true breadcrumbs below, and a name on every group."""

import numpy as np

from collection.index.arrays import Rows
from collection.index.view import Index
from collection.rulebook import RuleBook
from collection.text import fold
from directory.building.evidence import gather_evidence
from directory.building.listing import Entry
from directory.building.nesting import nest
from directory.building.network import Network
from directory.building.placements import apply_placements, group_titles, placements
from directory.building.related import useful_links
from directory.building.shelving import Heading, shelve
from directory.building.standing import Standing, standing_of
from directory.options import DirectoryOptions
from directory.tree import NONE, Group, Tree
from facets.meaning.model import Meanings, Noise

VARIANTS = "Also called"
UNNAMED_PROMINENCE = 0.5
LEAST_WEIGHT = 0.5  # of the mean tag's


def default_tree(
    index: Index, network: Network, meanings: Meanings, rules: RuleBook, options: DirectoryOptions
) -> tuple[Tree, Rows]:
    """Return the tree, and each node's related categories."""
    standing = standing_of(index, meanings)
    headings = _headings(index, meanings)
    parents = nest(gather_evidence(index, network, standing, meanings), standing, meanings)
    kinds = np.where(meanings.head_of == parents, len(headings), standing.kinds).tolist()
    headings.append(Heading(Group(VARIANTS)))

    above = parents.tolist()
    moved = apply_placements(above, placements(rules, index, group_titles(meanings)))
    for tag, place in moved.items():
        kinds[tag] = _kind_titled(place.group, headings) if place.group else NONE

    below: dict[int, list[int]] = {}
    for tag in standing.order.tolist():
        below.setdefault(above[tag], []).append(tag)
    weights, keys, positions = _weights(standing, meanings, below), index.tag_keys.tolist(), meanings.position.tolist()

    def entries(parent: int) -> list[Entry]:
        tags = below.get(parent, ())
        return [Entry(weights[tag], fold(keys[tag]), tag, kinds[tag], positions[tag], tag in moved) for tag in tags]

    shelved = shelve(entries, headings, index.tag_count, options.branching)
    appeal = standing.trust / np.sqrt(np.maximum(network.counts, 1))
    return shelved.tree, useful_links(shelved.tree, network, appeal, shelved.kinds, options.related)


def _headings(index: Index, meanings: Meanings) -> list[Heading]:
    kinds, headings = meanings.kinds, []
    for kind, (title, theme, known) in enumerate(zip(kinds.titles, kinds.themes, kinds.known, strict=True)):
        # A discovered kind's title is a tag, or is made from its own tags.
        members = [] if known else np.flatnonzero(meanings.kind_of == kind).tolist()
        named_after = [tag for tag in members if index.tag_names[tag] in title]
        group = Group(title, named_after + index.find_tags([] if known else [title]))
        headings.append(
            Heading(group, theme, kinds.trust.item(kind) * (1 if kinds.named[kind] else UNNAMED_PROMINENCE))
        )
    return headings


def _kind_titled(title: str, headings: list[Heading]) -> int:
    """Return the kind with this title. A theme's title gets a kind of its own, which shares the theme's page."""
    titles = [heading.group.label for heading in headings]
    if title not in titles:
        headings.append(Heading(Group(title), title))
    return [*titles, title].index(title)


def _weights(standing: Standing, meanings: Meanings, below: dict[int, list[int]]) -> list[float]:
    """Weigh each tag with all that is below it. Each counts for a little, and noise for no more than that."""
    least = LEAST_WEIGHT * standing.support.sum() / max(len(standing.order), 1)
    weights: list[float] = (standing.support * (meanings.noise == Noise.NONE) + least).tolist()
    downwards = list(below.get(NONE, ()))
    for tag in downwards:
        downwards += below.get(tag, ())
    for tag in reversed(downwards):
        if tag in below:
            weights[tag] += sum(weights[each] for each in below[tag])
    return weights
