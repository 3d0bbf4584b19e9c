from argparse import ArgumentParser
from typing import Any

from collection.management.base import FacetryCommand
from collection.progress import terminal_progress
from studies.management.base import study_named
from studies.pilot.run import run_pilot


class Command(FacetryCommand):
    help = "Walk simulated participants through a study's real pages. No server needs to run."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--participants", type=int, default=6, metavar="N", help="Default: %(default)s.")
        parser.add_argument("--at-once", type=int, default=1, metavar="N", help="How many take part at the same time.")
        parser.add_argument("--seed", type=int, default=0, help="Decides their choices.")

    def handle(self, slug: str, participants: int, at_once: int, seed: int, **options: Any) -> None:
        with terminal_progress() as progress:
            piloted = run_pilot(study_named(slug), participants, seed, at_once, progress)
        self.stdout.write(f"{piloted} For their data: study_export {slug} FOLDER --include-pilots")
