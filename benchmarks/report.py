"""Take times and print them as the Markdown tables of docs/performance.md."""

import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    lines = [header, ["---"] * len(header), *rows]
    if title:
        print(f"### {title}\n")
    print("\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines), end="\n\n", flush=True)


def print_grid(corner: str, columns: Mapping[str, Mapping[str, str]]) -> None:
    """Print a table that is given by columns, each a cell by the name of its row. Empty columns are left out."""
    filled = {title: cells for title, cells in columns.items() if cells}
    names = dict.fromkeys(name for cells in filled.values() for name in cells)
    print_table([corner, *filled], ([name, *(cells.get(name, "") for cells in filled.values())] for name in names))


def timed(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    """Return the seconds that the work takes. On a busy machine, pass `time.process_time`."""
    start = clock()
    work()
    return clock() - start


def median(values: Sequence[float]) -> float:
    return float(np.median(values))


def p95(values: Sequence[float]) -> float:
    """Return a value that was really measured: the smallest that 95% of them do not exceed."""
    return float(np.percentile(values, 95, method="inverted_cdf"))


def rounded(number: float) -> str:
    """Write two significant digits, or the whole number from ten up."""
    return f"{number:,.0f}" if number >= 9.95 else f"{number:#.2g}"


def duration(seconds: float) -> str:
    return f"{rounded(seconds * 1000)} ms" if seconds < 1 else f"{rounded(seconds)} s"


def median_and_p95(times: Sequence[float]) -> str:
    return f"{duration(median(times))} / {duration(p95(times))}"


def megabytes(size: float) -> str:
    return f"{rounded(size / 1e6)} MB"


def ratio(larger: float, smaller: float) -> str:
    return f"{rounded(larger / smaller)}x"


def verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else '**missed**'}"


def note(text: str) -> None:
    """Say what is being measured, beside the tables and not among them."""
    print(f"... {text}", file=sys.stderr, flush=True)
