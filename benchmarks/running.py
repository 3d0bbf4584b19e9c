"""A running site: its start, fifty visitors at once, its memory, and how soon a curator's rule shows."""

import random
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.client import Client
from benchmarks.crowd import Crowd, clicking
from benchmarks.processes import Server
from benchmarks.report import duration, median_and_p95, megabytes, note, p95, print_table, verdict
from benchmarks.sites import data_folder, facetry_site, run_facetry, run_in_site, wait_until_ready
from benchmarks.walks import walked_queries
from benchmarks.workspace import SEED, TITLES, chosen_collections
from collection.query import Query
from collection.spreadsheets import write_csv

VISITORS, SECONDS = 50, 60
VISITORS_DURING_A_RULE, CLICKS_DURING_A_RULE = 5, 1000
UNDO_RULES = "from collection.curation import delete_rules; delete_rules(Rule.objects.all(), 'benchmark')"

Row = tuple[str, str, str]


def seconds_row(what: str, seconds: float, target: float) -> Row:
    return what, duration(seconds), verdict(duration(target), seconds <= target)


def crowd_row(what: str, crowd: Crowd, target: float) -> Row:
    for error in crowd.errors[:5]:
        note(error)
    figures = f"{len(crowd.waits):,} pages, {len(crowd.errors)} errors, {median_and_p95(crowd.waits)}"
    met = not crowd.errors and p95(crowd.waits) <= target
    return f"{what}: median / 95th", figures, verdict(f"no error, {duration(target)}", met)


def rule_rows(data: Path, site: Server, paths: list[str]) -> Iterator[Row]:
    """Merge two values of the front page's first facet, and then hide the merged one."""
    client = Client(site.port)
    values = client.fetch("/api/browse/").json()["facets"][0]["values"]
    # Unseeded: the site keeps the parts of its last undone rule, and would only have to switch to them.
    tag, target = (value["tag"] for value in random.sample(values, 2))
    united = client.fetch(f"/api/browse/?{Query(clauses=((tag, target),))}").json()["count"]

    def seconds_until(count: int, *rule: str) -> float:
        with tempfile.TemporaryDirectory() as folder:
            write_csv(Path(folder, "rule.csv"), ("action", "tag", "target"), [rule])
            start = time.perf_counter()
            run_facetry(data, "import_rules", Path(folder, "rule.csv"))
        site.wait_for(f"/api/browse/?{Query(clauses=((target,),))}", lambda answer: answer.json()["count"] == count)
        return time.perf_counter() - start

    with clicking(site.port, paths, VISITORS_DURING_A_RULE) as crowd:
        start = time.perf_counter()
        yield seconds_row(
            "A merge, from starting `import_rules` to the new counts", seconds_until(united, "merge", tag, target), 15
        )
        wait_until_ready(site)
        yield "The same merge, until the directory has it too", duration(time.perf_counter() - start), ""
        yield seconds_row("Hiding a tag, likewise", seconds_until(0, "hide", target, ""), 15)
    yield crowd_row(f"{VISITORS_DURING_A_RULE} visitors meanwhile", crowd, 0.25)


def measure(name: str) -> Iterator[Row]:
    data, clicks = data_folder(name), VISITORS * SECONDS
    paths = [f"/?{query}" for query in walked_queries(name, clicks + CLICKS_DURING_A_RULE, SEED)]
    with facetry_site(data):
        note(f"{TITLES[name]}: built; starting again")
    with facetry_site(data, wait=False) as site:
        yield seconds_row("Start of `serve`, to the first page", site.wait_for("/"), 5)
        yield seconds_row("Start of `serve`, to `/healthz` ready", wait_until_ready(site), 5)
        note(f"{TITLES[name]}: {VISITORS} visitors for {SECONDS} s")
        with site.watching_memory() as memory, clicking(site.port, paths[:clicks], VISITORS, to_the_end=True) as crowd:
            pass
        yield crowd_row(f"{VISITORS} visitors, a click a second each, no page twice", crowd, 0.25)
        yield "Memory of all processes meanwhile", megabytes(max(memory)), verdict("1,500 MB", max(memory) <= 1.5e9)
        note(f"{TITLES[name]}: rules")
        try:
            with site.watching_memory() as memory:
                yield from rule_rows(data, site, paths[clicks:])
            yield "Peak memory while rebuilding for a rule", megabytes(max(memory)), ""
        finally:
            run_in_site(data, UNDO_RULES)


if __name__ == "__main__":
    for collection in chosen_collections(__doc__, "1m"):
        print_table((f"{TITLES[collection]} photos, two workers", "Measured", "Target"), list(measure(collection)))
