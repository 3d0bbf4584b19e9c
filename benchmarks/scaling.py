"""Every step from import to page, on a new data folder. Ten times the photos may cost twelve times as much."""

from collections.abc import Callable, Iterator

from benchmarks.client import LIKE_A_BROWSER, Client
from benchmarks.report import duration, median, megabytes, note, p95, print_grid, verdict
from benchmarks.sites import data_folder, facetry_site, import_afresh, wait_until_ready
from benchmarks.walks import walked_queries
from benchmarks.workspace import SEED, TITLES, chosen_collections

CLICKS = 200
MOST_GROWTH = 12


def measure(name: str) -> Iterator[tuple[str, float, Callable[[float], str]]]:
    note(f"{TITLES[name]}: importing")
    usage = import_afresh(name)
    yield "`import_photos`", usage.seconds, duration
    yield "`import_photos`, peak memory", usage.peak_bytes, megabytes
    paths = [f"/?{query}" for query in walked_queries(name, CLICKS, SEED)]
    note(f"{TITLES[name]}: building")
    with facetry_site(data_folder(name), wait=False) as site:
        with site.watching_memory() as memory:
            yield "First `serve`, to the first page", site.wait_for("/"), duration
            yield "First `serve`, to meanings and directory ready", wait_until_ready(site), duration
        yield "First `serve`, peak memory", max(memory), megabytes
        times = Client(site.port, LIKE_A_BROWSER).times(paths)
    yield "Browse page, median", median(times), duration
    yield "Browse page, 95th percentile", p95(times), duration
    yield "Data folder", sum(path.stat().st_size for path in data_folder(name).rglob("*")), megabytes


def main() -> None:
    names = chosen_collections(__doc__, "100k", "1m")
    note("compiling, and fetching the model, outside the timed runs")
    with facetry_site(data_folder("sample")):
        pass
    steps = {name: list(measure(name)) for name in names}
    columns = {TITLES[name]: {step: write(value) for step, value, write in steps[name]} for name in names}
    columns["Growth"], columns["Target"] = {}, {}
    for (step, small, _), (_, large, _) in zip(steps.get("100k", ()), steps.get("1m", ()), strict=False):
        columns["Growth"][step] = f"{large / small:.1f}x"
        columns["Target"][step] = verdict(f"{MOST_GROWTH}x", large <= MOST_GROWTH * small)
    print_grid("Step", columns)


if __name__ == "__main__":
    main()
