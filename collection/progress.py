"""How long work tells its caller where it stands."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

SHARE = "{desc} {percentage:3.0f}% {bar:24} {elapsed}"
COUNT = "{desc}: {n:,} in {elapsed}"
STEP = "{desc}…"


class Progress(Protocol):
    def __call__(self, step: str, done: int = 0, total: int | None = None) -> None: ...


def silent(step: str, done: int = 0, total: int | None = None) -> None:
    """Report to nobody."""


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    """Show a bar on standard error or, in a log, where bars are noise, a line now and then."""
    from tqdm import tqdm

    # The default lock is a named semaphore, which a killed process leaks with a warning.
    tqdm.set_lock(threading.RLock())
    pause, end = (0.1, "") if sys.stderr.isatty() else (5, "\n")
    with tqdm(leave=False, mininterval=pause, miniters=0, delay=pause) as bar:

        def report(step: str, done: int = 0, total: int | None = None) -> None:
            bar.desc, bar.total = step, total
            bar.bar_format = (SHARE if total else COUNT if done else STEP) + end
            bar.update(done - bar.n)

        yield report
