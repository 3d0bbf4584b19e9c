"""What a category's page shows, and what a search of the directory finds."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple
from urllib.parse import urlencode

import numpy as np

from collection.index.selection import matching_tags
from collection.index.view import Index
from collection.pictures import thumbnail_address
from collection.query import Query
from collection.text import fold
from directory.finished import Directory
from directory.tree import NONE, ROOT

HINTED = 4  # subcategories named under a card
COVER_CANDIDATES, COVER_TRIES = 24, 3
LONGEST_RUN = 12  # of groups in the breadcrumbs; the paper's misc categories can nest by the hundred
MOST_BROWSED, LONGEST_BROWSE_ADDRESS = 40, 2000
MOST_FOUND = 30


class Link(NamedTuple):
    label: str
    address: str  # empty for a gap in the breadcrumbs
    is_group: bool = False
    photos: int = 0
    within: str = ""  # the tag that a far-off group stands under


class Card(NamedTuple):
    link: Link
    cover: str
    hint: str


class Found(NamedTuple):
    link: Link
    crumbs: list[Link]


@dataclass(frozen=True)
class Pages:
    directory: Directory
    index: Index
    home: str  # the directory's address
    method: str  # to carry from link to link, if the address chose one

    def address(self, node: int, page: int = 1) -> str:
        """A group's address names the tag above it too, which is where it leads once a rebuild has dissolved it."""
        tree = self.directory.tree
        anchor, is_group = tree.anchor(node), tree.tags[node] == NONE and node != ROOT
        fields = {
            "tag": "" if anchor == NONE else self.index.tag_names[anchor],
            "group": self.directory.address(node) if is_group else "",
            "method": self.method,
            "page": page if page > 1 else "",
        }
        written = urlencode({name: value for name, value in fields.items() if value})
        return f"{self.home}?{written}" if written else self.home

    def link(self, node: int, counted: bool = True) -> Link:
        tag = self.directory.tree.tags.item(node)
        count = 0
        if counted:
            count = self.directory.photos(node, self.index).count if tag == NONE else self.index.tag_counts.item(tag)
        return Link(self.directory.label(node, self.index), self.address(node), tag == NONE, count)

    def crumbs(self, node: int) -> list[Link]:
        tree, crumbs = self.directory.tree, []
        for is_group, run in groupby(tree.path(node)[:-1], lambda above: tree.tags.item(above) == NONE):
            nodes, half = list(run), LONGEST_RUN // 2
            shown = [*nodes[:half], NONE, *nodes[-half:]] if is_group and len(nodes) > LONGEST_RUN + 1 else nodes
            crumbs += [Link("…", "") if each == NONE else self.link(each, counted=False) for each in shown]
        return crumbs

    def cards(self, node: int) -> Iterator[Card]:
        tree, used = self.directory.tree, set[int]()
        for child in tree.children[node].tolist():
            below = tree.children[child].tolist()
            hint = ", ".join(self.directory.label(each, self.index) for each in below[:HINTED])
            # Tags are numbered by falling use.
            tag = tree.tags_below(child).min() if tree.tags[child] == NONE else tree.tags[child]
            yield Card(self.link(child), self._cover(tag, used), f"{hint},\u00a0…" if len(below) > HINTED else hint)

    def related(self, node: int) -> Iterator[Link]:
        tree = self.directory.tree
        for other in self.directory.related[node].tolist():
            link = self.link(other)
            far = link.is_group and tree.parents[other] != tree.parents[node] and tree.anchor(other) != NONE
            yield link._replace(within=self.index.tag_names[tree.anchor(other)]) if far else link

    def browsing_query(self, node: int) -> tuple[Query, bool]:
        """Return the query that browses the category's photos, and whether it holds all of the category's tags."""
        tree, query = self.directory.tree, Query(method=self.method)
        if tree.tags[node] != NONE:
            return query.with_clause_at(0, [self.directory.label(node, self.index)]), True
        if node == ROOT:
            return query, True
        tags = np.sort(tree.tags_below(node))
        names = [self.index.tag_names[tag] for tag in tags[:MOST_BROWSED]]
        while len(names) > 1 and len(query.narrowed_address(names)) > LONGEST_BROWSE_ADDRESS:
            names.pop()
        return query.with_clause_at(0, names), len(names) == len(tags)

    def find(self, text: str) -> tuple[list[Found], int]:
        """Return the first places that a search finds, the tag of that very name leading, and how many there are."""
        tree, terms = self.directory.tree, fold(text).split()
        upper = np.flatnonzero((tree.depths <= 2) & (tree.tags == NONE))[1:].tolist()
        named = [node for node in upper if not len(tree.named_after[tree.groups[node]])]
        groups = [node for node in named if all(term in fold(self.directory.label(node, self.index)) for term in terms)]
        tags = matching_tags(self.index, text)
        exact = tree.node_of[self.index.find_tags([text])].tolist()
        nodes = list(dict.fromkeys([*exact, *groups, *tree.node_of[tags[:MOST_FOUND]].tolist()]))
        found = [Found(self.link(node), self.crumbs(node)) for node in nodes[:MOST_FOUND] if node != NONE]
        return found, max(len(groups) + len(tags), len(found))

    def _cover(self, tag: int, used: set[int]) -> str:
        """Return the picture of a photo that has few other tags, and so is about this one, and is new to the page."""
        index = self.index
        photos = index.tag_photos[tag]
        if len(photos) > index.tag_counts[tag]:
            photos = photos[~index.mask.photos[photos]]
        photos = photos[:: max(len(photos) // COVER_CANDIDATES, 1)]
        lengths = index.photo_tags.starts[photos + 1] - index.photo_tags.starts[photos]
        ranked = sorted(photos[np.argsort(lengths, kind="stable")].tolist(), key=used.__contains__)
        for photo in ranked[:COVER_TRIES]:
            if address := thumbnail_address(index.photo(photo)):
                used.add(photo)
                return address
        return ""
