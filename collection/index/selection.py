"""From a query to the photos that it selects."""

from bisect import bisect_left
from datetime import datetime
from typing import TYPE_CHECKING

import numpy as np

from collection.index import kernels
from collection.index.arrays import Bits, Numbers
from collection.index.bitmaps import packed
from collection.index.facts import UNDATED
from collection.index.words import RUN, terms_of
from collection.query import Query

if TYPE_CHECKING:
    from collection.index.view import Index


def matching_photos(index: "Index", query: Query) -> Bits:
    bits = index.everything.bits.copy()
    for clause in query.clauses:
        bits &= index.tagged(np.array(index.find_tags(clause), np.int32))
    if query.excluded:
        bits &= ~index.tagged(np.array(index.find_tags(query.excluded), np.int32))
    for term in terms_of(query.text):
        bits &= _found_by(index, term)
    if query.owner:
        owner = index.owner_names.find(query.owner)
        bits &= np.uint64(0) if owner is None else packed(index.owners == owner)
    if query.since or query.until:
        bits &= _taken_between(index, *query.period)
    return bits


def matching_tags(index: "Index", text: str) -> Numbers:
    """Return the visible tags in which every word of a search is found, the commonest first."""
    found = index.tag_counts > 0
    for term in terms_of(text):
        hits = np.zeros(index.tag_count, np.bool_)
        hits[_tags_with(index, term)] = True
        found &= hits
    return np.flatnonzero(found).astype(np.int32)


def _tags_with(index: "Index", term: str) -> Numbers:
    snapshot = index.snapshot
    imported = snapshot.fact_tags[index.facts.tag_words.texts_matching(term)]
    return np.concatenate([imported, snapshot.coined_tags[snapshot.coined_words.texts_matching(term)]])


def _found_by(index: "Index", term: str) -> Bits:
    bits = index.tagged(_tags_with(index, term))
    titles = index.facts.title_words
    no_bitmaps = index.snapshot.tag_bitmaps[:0]
    kernels.add_rows(bits, titles.matching(term), titles.texts.starts, titles.texts.items, no_bitmaps)
    runs = RUN.findall(term)
    if runs and runs != [term] and not (bits & index.everything.bits).any():
        # Punctuation that is in no tag or title was not meant: "pisa/italy" finds what "pisa italy" finds.
        bits = np.bitwise_and.reduce([_found_by(index, run) for run in set(runs)])
    return bits


def _taken_between(index: "Index", first: datetime, last: datetime) -> Bits:
    taken = index.facts.taken
    earliest, latest = np.array([first, last], "datetime64[s]").astype(np.int64).tolist()
    # Photos are numbered newest first, so a period is one run of them.
    start = bisect_left(taken, True, key=lambda moment: moment <= latest)
    end = bisect_left(taken, True, key=lambda moment: moment < earliest or moment == UNDATED)
    flags = np.zeros(index.photo_count, np.bool_)
    flags[start:end] = True
    return packed(flags)
