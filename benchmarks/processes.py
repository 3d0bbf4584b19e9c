"""Run commands and loopback servers, and measure their time and memory."""

import os
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

HOST = "127.0.0.1"
LONGEST_WAIT = 3600


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    peak_bytes: int  # of the largest single process


def run_measured(command: Sequence[str | Path], environment: Mapping[str, str] | None = None) -> Usage:
    """Run a command to its end; fail with its output if it does."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = psutil.Popen(command, env={**os.environ, **(environment or {})}, stdout=output, stderr=output)
        # The kernel's own peak would count this process too, from before the command replaced its copy.
        peak = 0
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            peak = max([peak, *_each_process(process, lambda each: each.memory_info().rss)])
            time.sleep(min(0.05, (time.perf_counter() - start) / 100))
        seconds = time.perf_counter() - start
        _, status, usage = ended
        if status:
            output.seek(0)
            sys.exit(f"{' '.join(map(str, command))} failed:\n{output.read().decode(errors='replace')[-2000:]}")
    return Usage(seconds, usage.ru_utime + usage.ru_stime, peak)


def _each_process(root: psutil.Process, measure: Callable[[psutil.Process], int]) -> list[int]:
    values = []
    with suppress(psutil.NoSuchProcess):
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                values.append(measure(process))
    return values


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


@dataclass(frozen=True)
class Server:
    port: int
    process: psutil.Popen
    log: Path
    started: float  # by time.perf_counter

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    def memory(self) -> int:
        """Return the bytes that all its processes hold now, with a page that they share counted once."""
        return sum(_each_process(self.process, _own_share))

    @contextmanager
    def watching_memory(self) -> Iterator[list[int]]:
        """Give a list to which the memory is added twice a second during the block, and at its end."""
        readings: list[int] = []
        ended = threading.Event()

        def watch() -> None:
            while not ended.wait(0.5):
                readings.append(self.memory())

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield readings
        finally:
            ended.set()
            watcher.join()
            readings.append(self.memory())

    def wait_for(self, path: str, done: Callable[[httpx.Response], bool] = lambda answer: answer.is_success) -> float:
        """Ask for the path until the answer is right; return the seconds since the server was started."""
        with httpx.Client(base_url=self.url, trust_env=False, timeout=60) as client:
            begun = time.perf_counter()
            while self.process.poll() is None and (waited := time.perf_counter() - begun) < LONGEST_WAIT:
                with suppress(httpx.TransportError):
                    if done(client.get(path)):
                        return time.perf_counter() - self.started
                time.sleep(min(0.5, 0.01 + waited / 100))
        sys.exit(f"{self.url}{path} never gave the awaited answer; see {self.log}")


def _own_share(process: psutil.Process) -> int:
    memory = process.memory_full_info()
    return int(getattr(memory, "pss", memory.rss))  # only Linux apportions shared pages


@contextmanager
def serving(
    command: Sequence[str | Path], port: int, log: Path, environment: Mapping[str, str] | None = None
) -> Iterator[Server]:
    """Run a server for the length of the block, in the folder of its log."""
    with log.open("wb") as output:
        started = time.perf_counter()
        variables = {**os.environ, **(environment or {})}
        process = psutil.Popen(command, env=variables, cwd=log.parent, stdout=output, stderr=output)
    try:
        yield Server(port, process, log, started)
    finally:
        if process.poll() is None:
            family = [process, *process.children(recursive=True)]
            process.terminate()
            for survivor in psutil.wait_procs(family, timeout=10)[1]:
                with suppress(psutil.NoSuchProcess):
                    survivor.kill()
