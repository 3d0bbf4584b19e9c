"""Save the site to one file."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from browser.backup.archive import write_backup
from collection.management.base import FacetryCommand
from collection.models import Source
from collection.progress import terminal_progress
from collection.sources.reading import Kind


class Command(FacetryCommand):
    help = "Save the database and the uploads to one zip file. The site may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as facetry-backup.zip")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with terminal_progress() as progress:
            write_backup(file, progress)
        self.stdout.write(f"Wrote {file} ({file.stat().st_size / 1e6:,.1f} MB).")
        linked = Source.objects.exclude(folder="").exclude(kind=Kind.SAMPLE)
        for folder in linked.order_by("folder").values_list("folder", flat=True).distinct():
            self.stdout.write(f"Pictures below {folder} are read where they lie, and are not in the backup.")
