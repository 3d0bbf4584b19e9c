"""The collections that benchmarks run on, kept between runs in a work folder outside the repository."""

import os
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import filterfalse
from pathlib import Path

from filelock import FileLock

from collection.records import Record
from collection.sample import generate_records, write_records, write_sample
from collection.sources.opening import open_source
from collection.sources.options import ImportOptions
from collection.sources.reading import Scan

PROJECT = Path(__file__).resolve().parents[1]
WORK = Path(os.environ.get("FACETRY_BENCH") or Path(tempfile.gettempdir()) / "facetry-bench")
SEED = 1

REAL = {"div400": "flickr-div400.jsonl.gz", "tate": "tate.jsonl.gz"}
GENERATED = {"100k": 100_000, "1m": 1_000_000}
TITLES = {"sample": "Sample", "div400": "Div400", "tate": "Tate", "100k": "100,000", "1m": "1,000,000"}


def work_folder(*parts: str) -> Path:
    folder = WORK.joinpath(*parts)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def available(name: str) -> bool:
    """Tell whether the collection can be had: the real ones are not part of the project."""
    return name not in REAL or collection_file(name).exists()


def chosen_collections(description: str | None, *defaults: str) -> list[str]:
    """Read a benchmark's command line, and return the collections that it names and that can be had."""
    parser = ArgumentParser(description=description)
    parser.add_argument("--collections", nargs="+", choices=TITLES, default=defaults, help="Default: %(default)s.")
    names = parser.parse_args().collections
    for name in filterfalse(available, names):
        print(f"{TITLES[name]} is absent: there is no {collection_file(name)}.", file=sys.stderr)
    return list(filter(available, names))


def collection_file(name: str) -> Path:
    """Return the JSON Lines file of a collection in TITLES, generating it the first time."""
    if name in REAL:
        return PROJECT.parent / "shared" / "data" / REAL[name]
    if name == "sample":
        return write_sample(work_folder("collections", "sample"))
    path = work_folder("collections") / f"generated-{name}.jsonl"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            write_records(generate_records(GENERATED[name], SEED), path)
    return path


def collection_records(name: str) -> Iterator[Record]:
    return iter(open_source(str(collection_file(name)), ImportOptions()).records(Scan()))
