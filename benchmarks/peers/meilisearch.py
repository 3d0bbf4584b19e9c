"""Meilisearch, with everything switched off that this task does not need."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import httpx
import orjson

from benchmarks.client import Client
from benchmarks.peers import sqlite
from benchmarks.peers.task import PAGE_SIZE, TOP_TAGS, Answer, Ask, find_program, offset_of
from benchmarks.processes import HOST, Server, free_port, serving
from benchmarks.workspace import work_folder
from collection.query import Query

SETTINGS = {
    "searchableAttributes": ["title", "tags"],
    "filterableAttributes": ["tags"],
    "sortableAttributes": ["taken", "title"],
    "rankingRules": ["sort"],
    "typoTolerance": {"enabled": False},
    "pagination": {"maxTotalHits": 10_000_000},
}
ORDERS = {"": "taken:desc", "oldest": "taken:asc", "title": "title:asc"}
DOCUMENTS = """
    SELECT json_object(
        'id', id, 'title', title, 'owner', owner, 'taken', coalesce(strftime('%s', taken), 0) + 0, 'tags', json(tags)
    ) FROM photos
"""


@contextmanager
def asking(name: str, tag_order: str = "count") -> Iterator[Ask]:
    """Serve the collection, loading it the first time. Its own default `tag_order` is "alpha"."""
    folder, port = work_folder("peers", f"{name}.meilisearch"), free_port()
    limits = ["--http-payload-size-limit", "2Gb", "--max-indexing-memory", "4Gb", "--log-level", "WARN"]
    command = [str(find_program("meilisearch")), "--no-analytics", "--http-addr", f"{HOST}:{port}", *limits]
    with serving(command, port, folder / "log") as server:
        server.wait_for("/health")
        if not (folder / "loaded").exists():
            _change(server, "PATCH", "settings", orjson.dumps(SETTINGS))
            with sqlite.connect(name) as connection:
                documents = ",".join(document for (document,) in connection.execute(DOCUMENTS))
            _change(server, "POST", "documents?primaryKey=id", f"[{documents}]".encode())
            (folder / "loaded").touch()
        faceting = {"maxValuesPerFacet": TOP_TAGS, "sortFacetValuesBy": {"*": tag_order}}
        _change(server, "PATCH", "settings/faceting", orjson.dumps(faceting))
        client = Client(port)

        def ask(query: Query) -> Answer:
            reply = client.fetch("/indexes/photos/search", orjson.dumps(_search(query)))
            found = reply.json()
            # With no limit on hits and no `distinct`, the estimate is the size of the set of matches.
            return Answer(reply.seconds, found["estimatedTotalHits"], found["facetDistribution"]["tags"])

        yield ask


def _change(server: Server, method: str, what: str, body: bytes) -> None:
    """Send a change, and wait until it is indexed."""
    headers = {"Content-Type": "application/json"}
    with httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=600) as client:
        accepted = client.request(method, f"/indexes/photos/{what}", content=body).raise_for_status()
        task = f"/tasks/{accepted.json()['taskUid']}"
        server.wait_for(task, lambda answer: answer.json()["finishedAt"])
        if error := client.get(task).json()["error"]:
            sys.exit(f"Meilisearch refused {what}: {error}")


def _search(query: Query) -> dict[str, object]:
    def among(tags: Iterable[str]) -> str:
        return f"tags IN {orjson.dumps(list(tags)).decode()}"

    return {
        "q": query.text,
        "matchingStrategy": "all",
        "filter": [*map(among, query.clauses), *([f"NOT {among(query.excluded)}"] if query.excluded else [])],
        "facets": ["tags"],
        "sort": [ORDERS[query.sort]],
        "offset": offset_of(query),
        "limit": PAGE_SIZE,
    }
