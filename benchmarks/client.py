"""A visitor with one kept-alive connection. It is bare, so that its own work stays out of the times."""

import sys
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from http.client import HTTPConnection
from typing import Any

import orjson

from benchmarks.processes import HOST

LONGEST_ANSWER = 300  # seconds
LIKE_A_BROWSER = {"Accept-Encoding": "gzip"}


@dataclass(frozen=True)
class Reply:
    seconds: float  # from sending the request to the body's last byte
    status: int
    body: bytes
    location: str | None

    def json(self) -> Any:
        return orjson.loads(self.body)


class Client:
    def __init__(self, port: int, headers: Mapping[str, str] | None = None) -> None:
        self.connection = HTTPConnection(HOST, port, timeout=LONGEST_ANSWER)
        self.headers = {"Content-Type": "application/json", **(headers or {})}

    def send(self, path: str, body: bytes | None = None) -> Reply:
        start = time.perf_counter()
        self.connection.request("GET" if body is None else "POST", path, body, self.headers)
        response = self.connection.getresponse()
        content = response.read()
        return Reply(time.perf_counter() - start, response.status, content, response.getheader("Location"))

    def fetch(self, path: str, body: bytes | None = None) -> Reply:
        """Like `send`, but follow a redirect within the site, and stop the benchmark rather than time an error."""
        reply = self.send(path, body)
        if reply.location and reply.location.startswith("/") and "login" not in reply.location:
            onward = self.send(reply.location.partition("#")[0])
            reply = replace(onward, seconds=reply.seconds + onward.seconds)
        if reply.status != 200:
            sys.exit(f"{path} answered {reply.status}: {reply.body[:300]!r}")
        return reply

    def times(self, paths: Iterable[str]) -> list[float]:
        return [self.fetch(path).seconds for path in paths]
