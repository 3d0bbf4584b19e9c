"""Locks that end with the process that holds them, and that hold across hosts sharing a PostgreSQL database."""

import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock


def on_this_host(name: str) -> FileLock:
    """Wait for others that use this data folder."""
    return FileLock(settings.FACETRY_DATA / "locks" / name)


def exclusive(name: str) -> AbstractContextManager[object]:
    """Wait for others that use this database."""
    return _advisory(zlib.crc32(name.encode())) if connection.vendor == "postgresql" else on_this_host(name)


@contextmanager
def _advisory(number: int) -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [number])
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [number])
