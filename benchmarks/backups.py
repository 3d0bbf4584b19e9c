"""How long a backup and its restore take, with SQLite."""

import shutil

from benchmarks.report import duration, megabytes, print_table
from benchmarks.sites import data_folder, run_facetry
from benchmarks.workspace import TITLES, chosen_collections, work_folder


def row(name: str) -> tuple[str, ...]:
    scratch = work_folder("backups")
    backup = scratch / "backup.zip"
    try:
        saving = run_facetry(data_folder(name), "backup", backup)
        restoring = run_facetry(scratch / "restored", "restore", backup)
        return TITLES[name], duration(saving.seconds), megabytes(backup.stat().st_size), duration(restoring.seconds)
    finally:
        shutil.rmtree(scratch)


def main() -> None:
    names = chosen_collections(__doc__, "div400", "100k", "1m")
    print_table(("Photos", "`backup`", "File", "`restore`"), [row(name) for name in names])


if __name__ == "__main__":
    main()
