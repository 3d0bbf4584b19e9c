"""Calling Flickr's API within its rate limit, and keeping the answers until the import is done."""

import hashlib
import logging
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx
import orjson

from collection.errors import Refused
from collection.spreadsheets import write_whole

ATTEMPTS = 7
BURST, SECONDS_A_CALL = 60, 1.02  # no hour holds more than 3,600 calls, above which Flickr disables the key
LONGEST_WAIT = 900  # seconds
KEPT_FOR = 24 * 3600  # seconds, as Flickr's terms allow

# httpx logs each address, and the key is in it.
logging.getLogger("httpx").setLevel(logging.WARNING)


class _PassingError(Exception):
    def __init__(self, cause: str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class Client:
    """A call that was answered before is not made again, so an interrupted import resumes where it stopped."""

    def __init__(self, url: str, key: str, answers: Path) -> None:
        self.url, self._key, self.answers = url, key, answers
        self._due = 0.0
        self._http = httpx.Client(timeout=60)
        for folder in answers.parent.glob("*"):
            if any(time.time() - answer.stat().st_mtime > KEPT_FOR for answer in folder.iterdir()):
                shutil.rmtree(folder, ignore_errors=True)

    def call(self, method: str, **arguments: str | int) -> dict[str, Any]:
        path = self.answers / hashlib.blake2b(repr((method, arguments)).encode(), digest_size=16).hexdigest()
        with suppress(OSError, ValueError):
            return dict(orjson.loads(path.read_bytes()))
        for attempt in range(1, ATTEMPTS + 1):
            try:
                answer = self._ask(f"flickr.{method}", arguments)
                break
            except _PassingError as error:
                if attempt == ATTEMPTS or error.wait > LONGEST_WAIT:
                    raise Refused(
                        f"Flickr is not answering ({error}). Nothing was changed. "
                        "Run the same import again within a day, and it resumes where it stopped."
                    ) from None
                time.sleep(max(error.wait, 2 ** (attempt - 1)))
        self.answers.mkdir(parents=True, exist_ok=True)
        write_whole(path, [orjson.dumps(answer)])
        return answer

    def forget(self) -> None:
        self._http.close()
        shutil.rmtree(self.answers, ignore_errors=True)

    def _ask(self, method: str, arguments: dict[str, str | int]) -> dict[str, Any]:
        now = time.monotonic()
        self._due = max(self._due, now) + SECONDS_A_CALL
        time.sleep(max(0, self._due - now - BURST * SECONDS_A_CALL))
        common = {"method": method, "api_key": self._key, "format": "json", "nojsoncallback": "1"}
        try:
            response = self._http.get(self.url, params=arguments | common)
        except httpx.HTTPError as error:
            raise _PassingError(type(error).__name__) from None
        if response.status_code == 429 or response.is_server_error:
            wait = response.headers.get("Retry-After", "")
            raise _PassingError(f"HTTP {response.status_code}", int(wait) if wait.isdecimal() else 0)
        if not response.is_success:
            raise Refused(f"Flickr answered {method} with HTTP {response.status_code}.")
        try:
            answer = orjson.loads(response.content)
            if answer["stat"] == "ok":
                return dict(answer)
            code, message = int(answer["code"]), str(answer["message"]).replace(self._key, "…")
        except (ValueError, KeyError, TypeError):
            raise _PassingError("an answer that cannot be read") from None
        if code == 105 or (code, method) == (10, "flickr.photos.search") or (code in (0, 201) and "availab" in message):
            raise _PassingError(message)
        hint = " Check FLICKR_API_KEY." if code == 100 else ""
        raise Refused(f"Flickr refused {method}: {message} (code {code}).{hint}")
