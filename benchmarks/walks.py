"""Seeded random walks of clicks. They come from the photos alone, so every program and version gets the same."""

import re
import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations, islice
from random import Random

import orjson

from benchmarks.peers import sqlite
from benchmarks.peers.task import PAGE_SIZE
from collection.query import Query

CLICKS_PER_WALK = 4
MOVES = {"and": 60, "or": 15, "not": 12, "search": 13}
OTHER_SORT_SHARE = 0.2
DEEP_PAGE_SHARE = 0.15
# Up to this length every peer and Facetry take a search as the start of a word. Facetry finds longer ones anywhere.
SHARED_SEARCH_LENGTH = 4


class _Walker:
    """A visitor who has one photo in mind, and so never reaches an empty page."""

    def __init__(self, connection: sqlite3.Connection, random: Random, search_length: int | None) -> None:
        self.connection, self.random, self.search_length = connection, random, search_length
        self.photos = self.one("SELECT max(id) FROM photos")
        counting = "SELECT count(*) FROM taggings WHERE tag = (SELECT id FROM tags WHERE key = ?)"
        self.frequency = cache(lambda key: self.one(counting, key))

    def one(self, sql: str, *parameters: str) -> int:
        return int(self.connection.execute(sql, parameters).fetchone()[0])

    def any_photo(self) -> tuple[str, list[str]]:
        number = self.random.randint(1, self.photos)
        title, tags = self.connection.execute("SELECT title, tags FROM photos WHERE id = ?", (number,)).fetchone()
        return title, orjson.loads(tags)

    def pick(self, tags: list[str]) -> str:
        """Choose as the eye does, which falls on common tags."""
        return self.random.choices(tags, [self.frequency(tag) for tag in tags])[0]

    def walk(self) -> Iterator[Query]:
        title, tags = self.any_photo()
        words = re.findall(r"\b[a-z]{4,}\b", title.lower())
        query = Query()
        for move in self.random.choices(list(MOVES), list(MOVES.values()), k=CLICKS_PER_WALK):
            chosen = {tag for clause in query.clauses for tag in clause}.union(query.excluded)
            own = [tag for tag in tags if tag not in chosen]
            foreign = [tag for tag in self.any_photo()[1] if tag not in tags and tag not in chosen]
            if move == "search" and words and not query.text:
                query = query.changed(text=self.random.choice(words)[: self.search_length])
            elif move == "or" and foreign and query.clauses:
                query = query.with_clause_at(len(query.clauses) - 1, (*query.clauses[-1], self.pick(foreign)))
            elif move == "not" and foreign and query.is_filtered:
                query = query.changed(excluded=(*query.excluded, self.pick(foreign)))
            elif own:
                query = query.with_clause_at(len(query.clauses), [self.pick(own)])
            yield query

    def sorted_and_paged(self, query: Query) -> Query:
        if self.random.random() < OTHER_SORT_SHARE:
            query = query.changed(sort=self.random.choice(["oldest", "title"]))
        if self.random.random() < DEEP_PAGE_SHARE:
            count = self.one(f"SELECT count(*) FROM ({sqlite.subset_sql(self.connection, query)})")
            query = replace(query, page=self.random.randint(1, max(1, count // PAGE_SIZE)))
        return query


def walked_queries(name: str, clicks: int, seed: int, search_length: int | None = None) -> list[Query]:
    """Return that many clicks, each with a filter that no other has: a cache is of no use for any."""
    with sqlite.connect(name) as connection:
        walker = _Walker(connection, Random(seed), search_length)
        queries: dict[object, Query] = {}
        for _ in range(10 * clicks):
            for query in walker.walk():
                subset = (frozenset(map(frozenset, query.clauses)), frozenset(query.excluded), query.text)
                if query.is_filtered and subset not in queries:
                    queries[subset] = walker.sorted_and_paged(query)
                if len(queries) == clicks:
                    return list(queries.values())
    raise ValueError(f"{name} is too small for {clicks} different clicks")


def largest_queries(name: str, each: int = 15) -> list[Query]:
    """Return the largest subsets that two clicks reach: all but a common tag, and one common tag or another."""
    with sqlite.connect(name) as connection:
        common = [key for (key,) in connection.execute("SELECT key FROM tags ORDER BY id LIMIT ?", (each,))]
    either = [Query(clauses=(pair,)) for pair in islice(combinations(common, 2), each)]
    return [*(Query(excluded=(tag,)) for tag in common), *either]
