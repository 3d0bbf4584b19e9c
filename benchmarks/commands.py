"""How long each command takes to start: Python, Django and the command's own imports, by its `--help`."""

import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.processes import Usage, run_measured
from benchmarks.report import duration, median, megabytes, print_table
from benchmarks.sites import run_facetry
from benchmarks.workspace import PROJECT, work_folder

RUNS = 3


def row(title: str, runs: Sequence[Usage]) -> tuple[str, str, str]:
    return title, duration(median([run.seconds for run in runs])), megabytes(max(run.peak_bytes for run in runs))


def main() -> None:
    data = work_folder("data", "empty")
    names = sorted(path.stem for path in PROJECT.glob("*/management/commands/[a-z]*.py"))
    floor: list[str | Path] = [sys.executable, "-c", "import django.contrib.admin, django.core.management"]
    rows = [row("Django alone", [run_measured(floor) for _ in range(RUNS)])]
    rows += [row(f"`{name}`", [run_facetry(data, name, "--help") for _ in range(RUNS)]) for name in names]
    print_table(("Command", "Start-up", "Memory"), rows)


if __name__ == "__main__":
    main()
