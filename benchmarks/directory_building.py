"""Building each directory, word meanings aside, and then its pages and exports."""

import random
import re
import resource
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from html import unescape
from multiprocessing import get_context
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.client import Client
from benchmarks.report import duration, median, megabytes, p95, print_table, timed, verdict
from benchmarks.sites import data_folder, facetry_site
from benchmarks.workspace import SEED, TITLES, chosen_collections
from collection.index import store
from collection.index.build import index_from_records
from collection.index.view import Index
from collection.rulebook import RuleBook
from collection.sample import generate_records
from directory.building.methods import build_directory, network_of
from directory.options import DirectoryOptions, Variant
from facets.meaning.build import work_out_meanings
from facets.options import Method

BUILDS = {
    "the default": DirectoryOptions(),
    "the paper's, by co-occurrence": DirectoryOptions(Method.PAPER),
    "the paper's, by cosine": DirectoryOptions(Method.PAPER, variant=Variant.COSINE),
}
DESCENTS = 100
CARD = re.compile(r'class="card[^"]*" href="([^"]*)"')

Row = tuple[str, str, str]


def build_once(files: dict[str, Path], options: DirectoryOptions) -> tuple[float, int, int, int]:
    """Return the seconds, this process's peak memory, and the network's tags and links."""
    small = index_from_records(generate_records(200))
    build_directory(small, network_of(small), work_out_meanings(small), RuleBook(), options)
    facts, snapshot, meanings = (store.load(files[kind]).value for kind in ("facts", "snapshot", "meanings"))
    index, links = Index("benchmark", facts, snapshot, RuleBook()), []

    def build() -> None:
        links.append(len((network := network_of(index)).links.items) // 2)
        build_directory(index, network, meanings, RuleBook(), options)

    seconds = timed(build)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return seconds, peak, index.tag_count, links[0]


def build_rows(data: Path) -> Iterator[Row]:
    parts = sorted(data.glob("derived/*/*.part"), key=lambda path: path.stat().st_mtime)
    files = {path.name.partition(".")[0]: path for path in parts}
    for place, (title, options) in enumerate(BUILDS.items()):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            seconds, peak, tags, links = process.submit(build_once, files, options).result()
        if not place:
            yield "The network", f"{tags:,} tags, {links:,} links", ""
        met = verdict("60 s, 4,000 MB", seconds <= 60 and peak <= 4e9)
        yield f"Building the network and {title}", f"{duration(seconds)}, {megabytes(peak)}", met


def descents(client: Client, top: str) -> Iterator[float]:
    """Time the pages of random ways down from the top, none of them twice."""
    chance, links = random.Random(SEED), {}
    for _ in range(DESCENTS):
        address = top
        while address:
            if address not in links:
                reply = client.fetch(address)
                links[address] = [unescape(found) for found in CARD.findall(reply.body.decode())]
                yield reply.seconds
            address = chance.choice(links[address] or [""])


def page_rows(client: Client) -> Iterator[Row]:
    for method in Method:
        times = list(descents(client, f"/directory/?{urlencode({'method': method})}"))
        figures = " / ".join(map(duration, (median(times), p95(times), max(times))))
        yield (
            f"{len(times)} pages of the {method} method: median / 95th / slowest",
            figures,
            verdict("30 ms", p95(times) <= 0.03),
        )
    for name in ("json", "graphml", "skos"):
        reply = client.fetch(f"/api/directory/?format={name}")
        yield f"The whole tree as `{name}`", f"{duration(reply.seconds)}, {megabytes(len(reply.body))}", ""


if __name__ == "__main__":
    for collection in chosen_collections(__doc__, "div400", "1m"):
        with facetry_site(folder := data_folder(collection)) as site:
            rows = list(page_rows(Client(site.port)))
        print_table((TITLES[collection], "Measured", "Target"), [*build_rows(folder), *rows])
