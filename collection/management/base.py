"""What every command of ours does first and last."""

from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from collection.errors import Refused
from collection.locks import exclusive


def migrate_if_needed() -> None:
    with exclusive("migrate"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


class FacetryCommand(BaseCommand):
    """Works on a new data folder, and reports a refusal as one message and exit status 1."""

    # The checks import every page, which would double the time to start.
    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            migrate_if_needed()
            return super().execute(*args, **options)
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal
