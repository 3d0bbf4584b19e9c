from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collection.errors import Refused
from collection.management.base import FacetryCommand
from collection.sample import generate_records, write_records

MOST_PHOTOS = 10_000_000  # the simulation holds about a kilobyte a photo in memory


class Command(FacetryCommand):
    help = "Write a generated collection, without pictures, as JSON Lines. One size and seed always give one file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="A new file whose name ends in .jsonl.")
        parser.add_argument("--photos", type=int, default=100_000, metavar="N", help="Default: %(default)s.")
        parser.add_argument("--seed", type=int, default=1, metavar="S", help="Default: %(default)s.")

    def handle(self, *args: Any, file: Path, photos: int, seed: int, **options: Any) -> None:
        if not 1 <= photos <= MOST_PHOTOS:
            raise Refused(f"--photos must be between 1 and {MOST_PHOTOS:,}.")
        if seed < 0:
            raise Refused("--seed must not be negative.")
        if file.suffix != ".jsonl":
            raise Refused(f"{file}: the name must end in .jsonl.")
        try:
            if file.exists():
                raise Refused(f"{file} exists already. Delete it, or choose another name.")
            write_records(generate_records(photos, seed), file)
        except OSError as error:
            raise Refused(f"{file} cannot be written: {error.strerror}.") from error
        self.stdout.write(f"Wrote {photos:,} generated photos to {file}.")
