"""Datasette's array facet. Its own array filter scans every photo, so it is given the indexed SQL instead."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlencode

from benchmarks.client import LONGEST_ANSWER, Client
from benchmarks.peers import sqlite
from benchmarks.peers.task import PAGE_SIZE, TOP_TAGS, Answer, Ask, find_program
from benchmarks.processes import HOST, free_port, serving
from collection.query import Query

SETTINGS = {
    "sql_time_limit_ms": 1000 * LONGEST_ANSWER,
    "facet_time_limit_ms": 1000 * LONGEST_ANSWER,
    "default_facet_size": TOP_TAGS,
    "default_page_size": PAGE_SIZE,
    "suggest_facets": "off",
    "cache_size_kb": 500_000,
}
ORDERS = {"": {"_sort_desc": "taken"}, "oldest": {"_sort": "taken"}, "title": {"_sort": "title"}}


@contextmanager
def asking(name: str) -> Iterator[Ask]:
    path, port = sqlite.database(name), free_port()
    settings = [word for key, value in SETTINGS.items() for word in ("--setting", key, str(value))]
    command = [str(find_program("datasette")), "--immutable", str(path), "--host", HOST, "--port", str(port), *settings]
    with serving(command, port, path.with_suffix(".datasette.log")) as server, sqlite.connect(name) as connection:
        server.wait_for("/-/versions.json")
        client = Client(port)

        def ask(query: Query) -> Answer:
            # It cannot jump to a deep page, and so is only asked for the first.
            where = f"id IN ({sqlite.subset_sql(connection, query)})"
            parameters = {"_where": where, "_facet_array": "tags", **ORDERS[query.sort]}
            reply = client.fetch(f"/{name}/photos.json?{urlencode(parameters)}")
            found = reply.json()
            tag_counts = {each["value"]: each["count"] for each in found["facet_results"]["tags"]["results"]}
            return Answer(reply.seconds, found["filtered_table_rows_count"], tag_counts)

        yield ask
