from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collection.curation.sidecars import write_sidecars
from collection.exporting.photos import newest_index
from collection.management.base import FacetryCommand
from collection.progress import terminal_progress
from collection.text import counted


class Command(FacetryCommand):
    help = "Write each visible photo's cleaned tags as an XMP sidecar, into a separate folder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="FOLDER", type=Path, help="A new or empty folder.")
        parser.add_argument("--short-names", action="store_true", help="Write a.xmp for a.jpg, and not a.jpg.xmp.")

    def handle(self, *args: Any, folder: Path, short_names: bool, **options: Any) -> None:
        with terminal_progress() as progress:
            count = write_sidecars(newest_index(), folder.expanduser(), short_names, progress)
        self.stdout.write(f"Wrote {counted(count, 'sidecar')} to {folder}.")
