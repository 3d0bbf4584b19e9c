"""The directory as a file."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from collection.edition import current_edition
from collection.errors import Refused
from collection.management.base import FacetryCommand
from collection.progress import terminal_progress
from collection.query import METHODS
from collection.refresh import refresh
from collection.spreadsheets import write_whole
from directory.exports import FORMATS
from directory.published import LANE, directory_of, site_options

BY_SUFFIX = {each.suffix: each for each in FORMATS.values()}


class Command(FacetryCommand):
    help = "Write the directory as JSON (.json), GraphML (.graphml) or SKOS (.rdf)."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--method", choices=METHODS, default="", help="default: the site's")
        site = settings.FACETRY_URL or "http://127.0.0.1:8000/"
        parser.add_argument("--site", default=site, help="the address that SKOS concepts are named by (%(default)s)")

    def handle(self, *args: Any, file: Path, method: str, site: str, **options: Any) -> None:
        if not (chosen := BY_SUFFIX.get(file.suffix.lower())):
            raise Refused(f"{file}: the name must end in one of {', '.join(BY_SUFFIX)}.")
        with terminal_progress() as progress:
            refresh(progress=progress)
        edition = current_edition(LANE)
        directory = directory_of(edition, site_options(edition.rules).overridden({"method": method}))
        home = f"{site.rstrip('/')}/directory/" + (f"?method={method}" if method else "")
        write_whole(file, chosen.write(directory, edition.index, home))
        self.stdout.write(f"Wrote {len(directory.tree):,} categories to {file}.")
