"""The collections that benchmarks run on, kept between runs in a work folder outside the repository."""

import gzip
import os
import tempfile
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import orjson
from filelock import FileLock

from collection.records import Record
from collection.sample import generate_records, write_records, write_sample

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


def collection_file(name: str) -> Path:
    """Return the JSON Lines file of a collection in TITLES, generating it the first time."""
    if name in REAL:
        return PROJECT.parent / "shared" / "data" / REAL[name]
    if name == "sample":
        return write_sample(work_folder("collections", "sample"))
    path = work_folder("collections") / f"generated-{name}.jsonl"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            unfinished = path.with_suffix(".part")
            write_records(generate_records(GENERATED[name], SEED), unfinished)
            unfinished.rename(path)
    return path


def collection_records(name: str) -> Iterator[Record]:
    path = collection_file(name)
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        for line in lines:
            record = Record(**orjson.loads(line))
            record.taken = datetime.fromisoformat(str(record.taken)) if record.taken else None
            yield record
