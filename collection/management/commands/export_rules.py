from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collection.curation.files import rules_table
from collection.management.base import FacetryCommand
from collection.spreadsheets import csv_text, write_csv
from collection.text import counted


class Command(FacetryCommand):
    help = "Write curators' rules as CSV, for import_rules on another site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- is the output.")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        header, rows = rules_table()
        if file == "-":
            self.stdout.write("".join(csv_text(header, rows)), ending="")
        else:
            write_csv(Path(file).expanduser(), header, rows)
            self.stdout.write(f"Wrote {counted(len(rows), 'rule')} to {file}.")
