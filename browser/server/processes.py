"""The processes that `serve` starts. Each begins afresh, so Django is imported only once it is set up."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from typing import Any

import django

logger = logging.getLogger(__name__)

JOBS = "jobs"
SECONDS_BETWEEN_LOOKS = 0.15
SECONDS_AFTER_A_FAILURE = 5
# Long work leaves a large heap, which only ending the process gives back. Beside it, starting another costs little.
CPU_SECONDS_OF_A_LONG_TURN = 5
# Visitors come first when the cores are busy.
BACKGROUND_NICENESS = 5


def web_application() -> Any:
    _end_with_parent()
    from browser.wsgi import application

    return application


@contextmanager
def background(lanes: list[str]) -> Iterator[None]:
    """Keep a process running for each lane and one for the jobs, starting any that ends again."""
    running: dict[str, BaseProcess] = {}
    stopping = threading.Event()

    def supervise() -> None:
        while not stopping.is_set():
            for name in [*lanes, JOBS]:
                if name not in running or not running[name].is_alive():
                    running[name] = multiprocessing.get_context("spawn").Process(target=_work, args=(name,), name=name)
                    running[name].start()
            stopping.wait(1)

    supervisor = threading.Thread(target=supervise, daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()
        # All background work is safe to kill at any point, and starts again with the next `serve`.
        for process in running.values():
            process.kill()


def _work(name: str) -> None:
    _end_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(BACKGROUND_NICENESS)
    django.setup()
    from django.db import connection

    while True:
        try:
            before = time.process_time()
            _take_a_turn(name)
            if time.process_time() - before > CPU_SECONDS_OF_A_LONG_TURN:
                return
            time.sleep(SECONDS_BETWEEN_LOOKS)
        except Exception:
            logger.exception("The background work on “%s” failed, and will be tried again", name)
            connection.close()
            time.sleep(SECONDS_AFTER_A_FAILURE)


def _take_a_turn(name: str) -> None:
    from collection.edition import stale_lanes

    if name == JOBS:
        from collection.jobs import run_next_job

        run_next_job()
    elif name in stale_lanes():
        from collection.progress import terminal_progress
        from collection.refresh import refresh_lane

        with terminal_progress() as progress:
            refresh_lane(name, progress)


def _end_with_parent() -> None:
    """Leave no orphan holding the port or a lock when `serve` is killed."""

    def watch(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=(parent,), daemon=True).start()
