"""How long work tells its caller where it stands."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Protocol

SECONDS_BETWEEN_LOG_LINES = 5


class Progress(Protocol):
    def __call__(self, step: str, done: int = 0, total: int | None = None) -> None: ...


def silent(step: str, done: int = 0, total: int | None = None) -> None:
    """Report to nobody."""


def describe(step: str, done: int = 0, total: int | None = None) -> str:
    return f"{step}: {done / total:.0%}" if total else f"{step}: {done:,}" if done else step


def terminal_progress() -> AbstractContextManager[Progress]:
    """Show a bar on standard error or, in a log, where bars are noise, a line now and then."""
    return _bar() if sys.stderr.isatty() else nullcontext(_log_lines())


def _log_lines() -> Progress:
    written = time.monotonic()

    def report(step: str, done: int = 0, total: int | None = None) -> None:
        nonlocal written
        if time.monotonic() - written > SECONDS_BETWEEN_LOG_LINES:
            written = time.monotonic()
            print(describe(step, done, total), file=sys.stderr)

    return report


@contextmanager
def _bar() -> Iterator[Progress]:
    from tqdm import tqdm

    # The default lock is a named semaphore, which a killed process leaks with a warning.
    tqdm.set_lock(threading.RLock())
    with tqdm(leave=False, miniters=0, delay=0.1) as bar:

        def report(step: str, done: int = 0, total: int | None = None) -> None:
            bar.desc, bar.total = describe(step, done, total), total
            bar.bar_format = "{desc} {bar:24} {elapsed}" if total else "{desc}…"
            bar.update(done - bar.n)

        yield report
