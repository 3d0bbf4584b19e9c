"""Time the default facets: an uncached page, the mining within it, and working out what the tags mean."""

import time
from functools import partial

from benchmarks.client import LIKE_A_BROWSER, Client
from benchmarks.report import duration, median, note, p95, print_table, timed, verdict
from benchmarks.sites import data_folder, facetry_site
from benchmarks.walks import walked_queries
from benchmarks.workspace import REAL, SEED, TITLES, chosen_collections, collection_records, work_folder
from collection.index.build import index_from_records
from collection.index.view import Index
from collection.query import Query
from collection.rulebook import RuleBook
from facets.meaning.build import work_out_meanings
from facets.meaning.vectors import WordVectors
from facets.mining.curation import Curation
from facets.mining.field import Field
from facets.mining.ranking import as_facets, best_contests
from facets.options import FacetOptions
from facets.results import Facet

MODEL = "Xenova/all-MiniLM-L6-v2"
CLICKS = 200
TARGET = 0.05


def word_vectors() -> WordVectors:
    return WordVectors(MODEL, work_folder("words"))


def mine(curation: Curation, query: Query) -> tuple[Facet, ...]:
    index = curation.index
    used = index.find_tags(tag for clause in query.clauses for tag in clause)
    field = Field(curation, index.select(query), used, FacetOptions())
    return as_facets(field, best_contests(field))


def in_process(index: Index, queries: list[Query]) -> tuple[list[float], float]:
    """Return the processor time of mining each subset, and of working out meanings from words embedded before."""
    curation = Curation(index, work_out_meanings(index, vectors=word_vectors()), RuleBook())
    mine(curation, Query())
    mining = [timed(partial(mine, curation, query), time.thread_time) for query in queries]
    return mining, timed(lambda: work_out_meanings(index, vectors=word_vectors()))


def main() -> None:
    rows = []
    for name in chosen_collections(__doc__, "div400", "tate", "100k", "1m"):
        note(f"{TITLES[name]}: facets")
        queries = walked_queries(name, CLICKS, SEED)
        with facetry_site(data_folder(name)) as site:
            pages = Client(site.port, LIKE_A_BROWSER).times(f"/?{query}" for query in queries)
        mining, meanings = in_process(index_from_records(collection_records(name)), queries)
        spreads = (f"{duration(median(times))} / {duration(p95(times))}" for times in (pages, mining))
        target = verdict(duration(TARGET), p95(pages) <= TARGET) if name in REAL else ""
        rows.append([TITLES[name], *spreads, duration(meanings), target])
    header = ["Median / 95th percentile", "Uncached page", "Selecting and mining", "Meanings anew", "Target for a page"]
    print_table(header, rows)


if __name__ == "__main__":
    main()
