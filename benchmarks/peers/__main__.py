"""Time /api/browse/ and each peer on the same clicks, one after the other, and check that the counts agree."""

import sys
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial

from benchmarks.client import Client
from benchmarks.peers import datasette, meilisearch, sqlite
from benchmarks.peers.task import Answer, Ask, find_program
from benchmarks.report import duration, median, note, p95, print_table, ratio, verdict
from benchmarks.sites import data_folder, facetry_site
from benchmarks.walks import SHARED_SEARCH_LENGTH, walked_queries
from benchmarks.workspace import SEED, TITLES, chosen_collections
from collection.query import Query
from collection.text import tag_key

CLICKS = 255
WARM_UP_CLICKS, WARM_UP_SECONDS = 20, 2
# A peer that has taken so many seconds stops at the next of these numbers of clicks.
PATIENCE, STOPS = 15, (15, 31, 63, 127)
HEADER = ("Program", "Clicks", "Same counts", "Median", "95th percentile", "Facetry is faster by", "Target")


@dataclass(frozen=True)
class Peer:
    title: str
    program: str | None
    asking: Callable[[str], AbstractContextManager[Ask]]
    target: int | None  # how many times faster Facetry is to be at a million photos


PEERS = (
    Peer("Meilisearch", "meilisearch", meilisearch.asking, 2),
    Peer("Meilisearch, tags by alphabet", "meilisearch", partial(meilisearch.asking, tag_order="alpha"), None),
    Peer("SQLite GROUP BY", None, sqlite.asking, 5),
    Peer("Datasette", "datasette", datasette.asking, 100),
)


def ask_facetry(client: Client, query: Query) -> Answer:
    reply = client.fetch(f"/api/browse/?{query}")
    page = reply.json()
    values = [value for facet in page["facets"] for value in facet["values"] if not value["variants"]]
    return Answer(reply.seconds, page["count"], {tag_key(value["tag"]): value["count"] for value in values})


def spread(by_size: list[int]) -> list[int]:
    """Put the median first, then the quartiles, the octiles and so on, so that a slow peer's few clicks are typical."""
    return [click for _, click in sorted(enumerate(by_size, 1), key=lambda ranked: -(ranked[0] & -ranked[0]))]


def patiently(ask: Ask, queries: Sequence[Query], seconds: float, stops: Container[int]) -> Iterator[Answer]:
    for number, query in enumerate(queries):
        if seconds < 0 and number in stops:
            return
        answer = ask(query)
        seconds -= answer.seconds
        yield answer


def peer_row(peer: Peer, name: str, answers: Sequence[Answer], ours: Sequence[Answer]) -> tuple[object, ...]:
    times, our_times = [answer.seconds for answer in answers], [answer.seconds for answer in ours[: len(answers)]]
    same = sum(map(Answer.agrees_with, answers, ours))
    gain = f"{ratio(median(times), median(our_times))} (95th: {ratio(p95(times), p95(our_times))})"
    target = ""
    if peer.target and name == "1m":
        target = verdict(f"{peer.target}x", median(times) >= peer.target * median(our_times))
    return peer.title, len(answers), same, duration(median(times)), duration(p95(times)), gain, target


def compare(name: str) -> None:
    clicks = walked_queries(name, CLICKS + WARM_UP_CLICKS, SEED, SHARED_SEARCH_LENGTH)
    warm_up = clicks[CLICKS:]
    note(f"{TITLES[name]}: Facetry")
    with facetry_site(data_folder(name)) as site:
        ask: Ask = partial(ask_facetry, Client(site.port))
        warm_up.sort(key=lambda query: ask(query).count)
        twice = [(query, ask(query), ask(query)) for query in clicks[:CLICKS]]
    order = spread(sorted(range(CLICKS), key=lambda click: twice[click][1].count))
    queries, ours, again = zip(*(twice[click] for click in order), strict=True)
    rows: list[tuple[object, ...]] = []
    for title, answers in (("**Facetry, uncached**", ours), ("Facetry, cached", again)):
        times = [answer.seconds for answer in answers]
        rows.append((title, len(times), "", duration(median(times)), duration(p95(times)), "", ""))
    for peer in PEERS:
        if peer.program and not find_program(peer.program):
            rows.append((peer.title, "absent", *[""] * (len(HEADER) - 2)))
            continue
        note(f"{TITLES[name]}: {peer.title}")
        with peer.asking(name) as ask:
            list(patiently(ask, warm_up, WARM_UP_SECONDS, range(WARM_UP_CLICKS)))
            theirs = list(patiently(ask, queries, PATIENCE, STOPS))
        if peer.program is None:
            check_counts(queries, ours, theirs)
        rows.append(peer_row(peer, name, theirs, ours))
    sizes = [answer.count for answer in ours]
    title = f"{TITLES[name]}: subsets of {min(sizes):,} to {max(sizes):,} photos, median {median(sizes):,.0f}"
    print_table(HEADER, rows, title)


def check_counts(queries: Sequence[Query], ours: Sequence[Answer], exact: Sequence[Answer]) -> None:
    """Stop at a count that differs from SQL's. Searches may differ, as each program cuts words in its own way."""
    for query, our_answer, exact_answer in zip(queries, ours, exact, strict=False):
        if not (query.text or our_answer.agrees_with(exact_answer)):
            sys.exit(f"Facetry's counts for ?{query} are not SQLite's:\n{our_answer}\n{exact_answer}")


if __name__ == "__main__":
    for collection in chosen_collections(__doc__, "div400", "tate", "100k", "1m"):
        compare(collection)
