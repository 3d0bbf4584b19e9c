"""Put a backup back."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User

from browser.backup.archive import restore_backup
from collection.errors import Refused
from collection.management.base import FacetryCommand
from collection.models import State
from collection.progress import terminal_progress


class Command(FacetryCommand):
    help = "Put a backup's photos, rules, accounts, studies and uploads in place. The site may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="what `backup` wrote")
        parser.add_argument("--replace", action="store_true", help="give up what the site holds now")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if not replace and (State.read().revision or User.objects.exists()):
            raise Refused("This site is in use. Add --replace to give up what it holds, or use a new FACETRY_DATA.")
        with terminal_progress() as progress:
            restore_backup(file, progress)
        self.stdout.write(f"Restored {file}. A running site catches up by itself.")
