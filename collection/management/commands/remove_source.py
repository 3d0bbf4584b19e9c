from argparse import ArgumentParser
from typing import Any

from collection.importing import remove_source
from collection.management.base import FacetryCommand
from collection.progress import terminal_progress


class Command(FacetryCommand):
    help = "Take one source's photos out of the collection. Its files and the curators' rules stay."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="As the command `sources` lists it.")

    def handle(self, *args: Any, **options: Any) -> None:
        with terminal_progress() as progress:
            count = remove_source(options["name"], progress)
        self.stdout.write(f"{options['name']}: {count:,} removed.")
