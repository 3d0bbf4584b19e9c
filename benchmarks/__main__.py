"""Run the benchmarks that docs/performance.md shows, and print their tables.

The page names each benchmark in a comment before its tables. Each also runs alone: python -m benchmarks.NAME --help.
"""

import re
import subprocess
import sys
import time
from argparse import ArgumentParser, RawDescriptionHelpFormatter

import psutil

from benchmarks.report import duration, note
from benchmarks.workspace import PROJECT, TITLES

PAGE = PROJECT / "docs" / "performance.md"
BLOCK = re.compile(r"^<!-- python -m benchmarks\.(\w+)(.*) -->\n((?s:.*?))^<!-- end -->$", re.MULTILINE)
# In this order, `scaling` leaves fresh data folders for the others.
MAIN = ("scaling", "peers", "pages", "running", "backstage", "painting", "thumbnails", "commands")
BY_COLLECTION = {*MAIN[:5], "facets", "directory_building", "navigation", "curating", "importing", "backups"}
BUSY_PERCENT = 20
BUSY = "\n\n*Other work was running on the machine, so these times are too long.*\n\n"


def with_tables(page: str, name: str, tables: str) -> str:
    for block in BLOCK.finditer(page):
        if block[1] == name:
            return f"{page[: block.start(3)]}\n{tables.strip()}\n\n{page[block.end(3) :]}"
    raise LookupError(name)


def main() -> None:
    stated = {block[1]: block[2].split() for block in BLOCK.finditer(PAGE.read_text(encoding="utf-8"))}
    parser = ArgumentParser("python -m benchmarks", description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(stated)}; default: {', '.join(MAIN)}")
    parser.add_argument("--collections", nargs="+", choices=TITLES, help="in place of each benchmark's own choice")
    parser.add_argument("--write", action="store_true", help="put the tables into docs/performance.md")
    options = parser.parse_args()
    if unknown := set(options.names) - set(stated):
        parser.error(f"there is no benchmark {min(unknown)}; choose from {', '.join(stated)}")

    failed = []
    for name in options.names or MAIN:
        chosen = ["--collections", *options.collections] if options.collections and name in BY_COLLECTION else []
        was_busy = psutil.cpu_percent(interval=1) > BUSY_PERCENT
        command, start = [sys.executable, "-m", f"benchmarks.{name}", *stated[name], *chosen], time.perf_counter()
        result = subprocess.run(command, cwd=PROJECT, stdout=subprocess.PIPE, encoding="utf-8")
        tables = result.stdout.strip() + (BUSY if was_busy else "\n\n")
        print(f"## {name}\n\n{tables}", end="", flush=True)
        note(f"{name} took {duration(time.perf_counter() - start)}")
        if result.returncode:
            failed.append(name)
        elif options.write:
            PAGE.write_text(with_tables(PAGE.read_text(encoding="utf-8"), name, tables), encoding="utf-8")
    if failed:
        sys.exit(f"These benchmarks failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
