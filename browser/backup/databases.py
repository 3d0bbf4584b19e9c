"""Copy the whole database out and back with its own tools. Both ways are one transaction, so the site may run."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from collection.errors import Refused


def dump(path: Path) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(path)])
    else:
        tables = [f"--table={table}" for table in _tables()]
        _run_client("pg_dump", "--no-owner", "--no-privileges", f"--file={path}", *tables)


def load(path: Path) -> None:
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as saved:
            saved.backup(connection.connection)
    else:
        # Tables of a later release go too, so that its migrations can run again.
        drop = f"--command=DROP TABLE {', '.join(_tables())} CASCADE"
        _run_client("psql", "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", drop, f"--file={path}")


def _tables() -> list[str]:
    ours = connection.introspection.django_table_names(only_existing=True)
    return [connection.ops.quote_name(table) for table in (*ours, MigrationRecorder.Migration._meta.db_table)]


def _run_client(program: str, *options: str) -> None:
    # The password travels in the environment, where other users cannot read it.
    (_, *arguments), variables = connection.client.settings_to_cmd_args_env(connection.settings_dict, options)
    environment = {**os.environ, **(variables or {})}
    try:
        subprocess.run([program, "--no-password", *arguments], env=environment, capture_output=True, check=True)
    except FileNotFoundError as error:
        raise Refused(f"{program} is not on PATH. Install PostgreSQL's client programs.") from error
    except subprocess.CalledProcessError as error:
        cause = error.stderr.decode(errors="replace").strip()
        raise Refused(f"{program} failed, and the database is unchanged: {cause}") from error
