from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collection.exporting.photos import newest_index
from collection.management.base import FacetryCommand
from studies.analysis.selection import Selection
from studies.analysis.tables import Tables, write_folder
from studies.management.base import study_named


class Command(FacetryCommand):
    help = "Write a study's participants, trials, events and answers as CSV files, with a codebook."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("folder", type=Path)
        parser.add_argument("--include-pilots", action="store_true", help="Add the simulated participants.")
        parser.add_argument("--include-previews", action="store_true", help="Add the researchers' previews.")

    def handle(self, slug: str, folder: Path, include_pilots: bool, include_previews: bool, **options: Any) -> None:
        study, modes = study_named(slug), Selection(pilots=include_pilots, previews=include_previews).modes
        names = write_folder(Tables(study, modes, newest_index()), folder)
        included = study.participants.filter(mode__in=modes).count()
        self.stdout.write(f"Wrote {', '.join(names)} to {folder}. Participants: {included:,}.")
        if left_out := study.participants.count() - included:
            self.stdout.write(
                f"Pilots and previews left out: {left_out:,}. See --include-pilots and --include-previews."
            )
