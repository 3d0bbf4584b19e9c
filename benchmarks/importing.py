"""Whole commands that import and export a collection, beside a plain `bulk_create` import of the same file."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import Usage, run_measured
from benchmarks.report import duration, megabytes, note, print_table, ratio, verdict
from benchmarks.sites import run_facetry
from benchmarks.workspace import TITLES, chosen_collections, collection_file, work_folder

SECONDS, BYTES, SPEED_UP = 120, 2e9, 5


def measure(name: str, work: Path) -> dict[str, Usage]:
    file, data = collection_file(name), work / "data"
    plain = [sys.executable, "-m", "benchmarks.plain_import", str(file)]
    return {
        "Import": run_facetry(data, "import_photos", file),
        "The same file again": run_facetry(data, "import_photos", file),
        "Export, `--raw`": run_facetry(data, "export_photos", work / "photos.jsonl", "--raw"),
        "Plain `bulk_create`": run_measured(plain, {"FACETRY_DATA": str(work / "plain"), "DATABASE_URL": ""}),
    }


def main() -> None:
    for name in chosen_collections(__doc__, "100k", "1m"):
        note(f"importing {TITLES[name]}")
        with TemporaryDirectory(dir=work_folder("importing")) as work:
            usages = measure(name, Path(work))
        rows = [
            (task, duration(usage.seconds), duration(usage.cpu_seconds), megabytes(usage.peak_bytes))
            for task, usage in usages.items()
        ]
        print_table(("Command", "Time", "CPU", "Memory"), rows, f"Importing: {TITLES[name]}")
        ours, plain = usages["Import"], usages["Plain `bulk_create`"]
        faster = f"{ratio(plain.seconds, ours.seconds)} as fast as `bulk_create`; at least {SPEED_UP}x"
        print(verdict(faster, plain.seconds >= SPEED_UP * ours.seconds), end="\n\n")
        if name == "1m":
            print(verdict(f"{SECONDS} s and 2 GB", ours.seconds <= SECONDS and ours.peak_bytes <= BYTES), end="\n\n")


if __name__ == "__main__":
    main()
