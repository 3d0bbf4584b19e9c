from collections import Counter

import pytest

from benchmarks.peers import sqlite
from benchmarks.peers.__main__ import PEERS, check_counts, patiently, spread
from benchmarks.peers.task import PAGE_SIZE, Answer, find_program
from benchmarks.walks import SHARED_SEARCH_LENGTH, largest_queries, walked_queries
from benchmarks.workspace import collection_records
from collection.index.build import index_from_records
from collection.query import Query


def test_walks_are_seeded_varied_and_never_repeat_a_filter(small):
    queries = walked_queries(small, 200, seed=1)
    assert queries == walked_queries(small, 200, seed=1) != walked_queries(small, 200, seed=2)
    assert len({query.changed(sort="") for query in queries}) == 200
    names = Counter(name for query in queries for name, _ in query.pairs())
    assert min(names[name] for name in ("tag", "or", "not", "q", "sort")) >= 10


def test_no_walk_reaches_an_empty_page(small):
    index, queries = index_from_records(collection_records(small)), walked_queries(small, 200, seed=1)
    assert any(query.page > 1 for query in queries)
    assert all(index.select(query).count > PAGE_SIZE * (query.page - 1) for query in queries)


@pytest.mark.parametrize("peer", [peer for peer in PEERS if peer.target], ids=lambda peer: peer.title)
def test_a_peer_counts_as_the_index_does(small, peer):
    if peer.program and not find_program(peer.program):
        pytest.skip(f"{peer.title} is not installed")
    index = index_from_records(collection_records(small))
    with peer.asking(small) as ask:
        for query in walked_queries(small, 40, 1, SHARED_SEARCH_LENGTH) + largest_queries(small, 2):
            answer, subset = ask(query), index.select(query)
            counts = subset.tag_counts()
            assert answer.count == subset.count
            assert answer.tag_counts == {tag: counts[index.find_tag(tag)] for tag in answer.tag_counts}
            assert max(answer.tag_counts.values()) == counts.max()


def test_the_sql_peer_never_scans_the_taggings(small):
    with sqlite.connect(small) as connection:
        for query in walked_queries(small, 40, seed=1):
            plan = connection.execute(f"EXPLAIN QUERY PLAN {sqlite.subset_sql(connection, query)}").fetchall()
            assert not [step for *_, step in plan if step.startswith("SCAN taggings")]


def test_a_wrong_count_stops_the_run():
    query, exact = Query(clauses=(("fox",),)), Answer(0, 9, {"night": 4, "snow": 2})
    check_counts([query], [Answer(0, 9, {"night": 4, "forest": 1})], [exact])
    for wrong in (Answer(0, 8, {}), Answer(0, 9, {"night": 3})):
        with pytest.raises(SystemExit, match="tag=fox"):
            check_counts([query], [wrong], [exact])


def test_a_slow_peer_answers_clicks_of_every_size():
    sizes = spread(list(range(1, 16)))
    answers = patiently(lambda size: Answer(1, size, {}), sizes, seconds=3.5, stops=(3, 7))
    assert sorted(answer.count for answer in answers) == [2, 4, 6, 8, 10, 12, 14]
