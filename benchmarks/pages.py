"""Time the visitors' pages, each for addresses that the site has not seen, and the browse page again when it has."""

from collections.abc import Iterator
from random import Random
from urllib.parse import urlencode

from benchmarks.client import LIKE_A_BROWSER, Client
from benchmarks.report import duration, median_and_p95, note, p95, print_grid, verdict
from benchmarks.sites import data_folder, facetry_site
from benchmarks.walks import largest_queries, walked_queries
from benchmarks.workspace import SEED, TITLES, chosen_collections

CLICKS = 200
OTHERS = 100
WHOLE, AGAIN, LARGEST = "Browse page, uncached", "Browse page, cached", "Browse page, the largest subsets, uncached"
COMPLETION, PHOTO, DIRECTORY = "Completion", "Photo page", "Directory page"
TARGETS = {WHOLE: 0.1, LARGEST: 0.1, COMPLETION: 0.03, PHOTO: 0.03, DIRECTORY: 0.03}


def measure(name: str, port: int) -> Iterator[tuple[str, list[float]]]:
    random, largest = Random(SEED), largest_queries(name)
    walked = [query for query in walked_queries(name, CLICKS + OTHERS, SEED) if query not in largest]
    clicks, others = walked[:CLICKS], walked[CLICKS:]
    api = Client(port)
    seen = [(query, random.choice(api.fetch(f"/api/browse/?{query}").json()["photos"])) for query in others]
    tags = [(query, random.choice(photo["tags"])) for query, photo in seen if photo["tags"]]
    browser = Client(port, LIKE_A_BROWSER)
    browser.fetch("/")

    twice = browser.times(f"/?{query}" for query in clicks for _ in range(2))
    yield WHOLE, twice[::2]
    yield AGAIN, twice[1::2]
    yield LARGEST, browser.times(f"/?{query}" for query in largest)
    yield "Browse page, `method=paper`", browser.times(f"/?{query.changed(method='paper')}" for query in others)
    # Half are typed on the front page, where every tag competes.
    typed = [
        (query if random.random() < 0.5 else query.cleared()).changed(text=tag[: random.randint(1, 6)])
        for query, tag in tags
    ]
    yield COMPLETION, browser.times(f"/complete/?{query}" for query in typed)
    yield PHOTO, browser.times(f"{photo['url']}?{query.changed()}" for query, photo in seen)
    yield DIRECTORY, browser.times(f"/directory/?{urlencode({'tag': tag})}" for _, tag in tags)
    yield "All of a subset's tags", browser.times(f"/tags/?{query.changed()}" for query in others)
    yield "All of a subset's owners", browser.times(f"/owners/?{query.changed()}" for query in others)
    yield "A chip's other values", browser.times(f"/choices/0/?{query.changed()}" for query in others if query.clauses)


def main() -> None:
    columns = {}
    for name in chosen_collections(__doc__, "div400", "tate", "100k", "1m"):
        note(f"{TITLES[name]}: pages")
        with facetry_site(data_folder(name)) as site:
            times = dict(measure(name, site.port))
        columns[TITLES[name]] = {page: median_and_p95(seconds) for page, seconds in times.items()}
        if name == "1m":
            columns["Target"] = {
                page: verdict(duration(most), p95(times[page]) <= most) for page, most in TARGETS.items()
            }
    print_grid("Median / 95th percentile", columns)


if __name__ == "__main__":
    main()
