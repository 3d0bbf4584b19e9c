from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collection.curation.files import import_rules
from collection.management.base import FacetryCommand


class Command(FacetryCommand):
    help = "Add curators' rules from a table with the columns action, tag and target: all of them, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="Rules on photos also need source and id.")
        parser.add_argument("--author", default="import_rules", metavar="NAME", help="Who is recorded as their maker.")

    def handle(self, *args: Any, file: Path, author: str, **options: Any) -> None:
        self.stdout.write(import_rules(file.expanduser(), author)[1])
