"""The transaction in which a participant's request writes."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction

_queue = threading.Lock()


@contextmanager
def writing() -> Iterator[None]:
    """SQLite's writers poll for their turn, and in a crowd one can starve. So a process's writers queue here."""
    must_queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _queue if must_queue else nullcontext(), transaction.atomic():
        yield
