from argparse import ArgumentParser
from typing import Any

from collection.importing import add_import_arguments, import_options, import_sources
from collection.management.base import FacetryCommand
from collection.progress import terminal_progress
from collection.sources.reading import EXAMPLES


class Command(FacetryCommand):
    help = "Add or update photos from folders, tables and Flickr. If any source fails, nothing changes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("sources", nargs="+", metavar="SOURCE", help="A folder, a file or a Flickr address.")
        add_import_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        with terminal_progress() as progress:
            reports = import_sources(options["sources"], import_options(options), progress)
        for report in reports:
            self.stdout.write("\n".join(report.lines(EXAMPLES) if options["verbosity"] > 1 else report.lines()))
