"""Visitors who click on time, whether or not their last page has come: a slow site gets no rest."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPException

from benchmarks.client import LIKE_A_BROWSER, Client


@dataclass
class Crowd:
    waits: list[float] = field(default_factory=list)  # from when each click was due
    errors: list[str] = field(default_factory=list)
    leaving: threading.Event = field(default_factory=threading.Event)

    def visit(self, port: int, paths: Sequence[str], start: float) -> None:
        client = Client(port, LIKE_A_BROWSER)
        for number, path in enumerate(paths):
            due = start + number
            if self.leaving.wait(due - time.perf_counter()):
                return
            try:
                if (status := client.send(path).status) != 200:
                    self.errors.append(f"{path}: {status}")
            except (OSError, HTTPException) as error:
                self.errors.append(f"{path}: {error!r}")
                client.connection.close()
            self.waits.append(time.perf_counter() - due)


@contextmanager
def clicking(port: int, paths: Sequence[str], visitors: int, to_the_end: bool = False) -> Iterator[Crowd]:
    """Share the paths among visitors who each click once a second, until the block ends or else `to_the_end`."""
    crowd, start = Crowd(), time.perf_counter() + 0.1
    threads = [
        threading.Thread(target=crowd.visit, args=(port, paths[number::visitors], start + number / visitors))
        for number in range(visitors)
    ]
    for thread in threads:
        thread.start()
    try:
        yield crowd
        if to_the_end:
            for thread in threads:
                thread.join()
    finally:
        crowd.leaving.set()
        for thread in threads:
            thread.join()
