"""Real `facetry` processes on a data folder, driven from outside as an operator and a browser would."""

import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import psycopg

from benchmarks.processes import free_port

PROJECT = Path(__file__).resolve().parents[2]
FACETRY = (sys.executable, str(PROJECT / "manage.py"))
PATIENCE = 150  # seconds: a first start compiles, and the machine may be busy
STAGED = "SELECT 1 FROM collection_photo WHERE batch > (SELECT batch FROM collection_state) LIMIT 1"


def wait_until(condition, pause=0.05):
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {condition}"
        time.sleep(pause)
    return outcome


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


class Browser(httpx.Client):
    def submit(self, address, fields=None, page=None, **options):
        """Post a form as the page at `page`, or at its own address, would."""
        form = self.get(page or address, follow_redirects=True)
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form.text)[1]
        origin = {"Origin": f"{self.base_url.scheme}://{self.base_url.netloc.decode()}"}
        return self.post(address, data={"csrfmiddlewaretoken": token, **(fields or {})}, headers=origin, **options)

    def json(self, address):
        return self.get(address).raise_for_status().json()


class Site:
    def __init__(self, data, database_url="", command=FACETRY, **variables):
        self.data, self.database_url, self.command = data, database_url, command
        self.variables = {"FACETRY_DATA": str(data), "DATABASE_URL": database_url, "DJANGO_ALLOW_ASYNC_UNSAFE": ""}
        self.variables |= variables
        self.port = free_port()
        self.log = data.parent / f"{data.name}.log"
        self.process = None
        self.visitor = self.browser()

    def browser(self):
        return Browser(base_url=f"http://127.0.0.1:{self.port}", timeout=PATIENCE, trust_env=False)

    def spawn(self, *arguments, **options):
        command, variables = [*self.command, *map(str, arguments)], {**os.environ, **self.variables}
        return psutil.Popen(command, env=variables, cwd=self.data.parent, start_new_session=True, text=True, **options)

    def run(self, *arguments, status=0):
        """Run a command to its end, and return what it printed."""
        process = self.spawn(*arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        output = process.communicate(timeout=PATIENCE)[0]
        assert process.returncode == status, output
        assert "Traceback" not in output, output
        return output

    def python(self, code):
        return self.run("shell", "--verbosity=0", "--command", code)

    def _connected(self):
        url = self.database_url
        return closing(
            psycopg.connect(url) if url else sqlite3.connect(self.data / "facetry.sqlite3", timeout=PATIENCE)
        )

    def sql(self, query):
        with self._connected() as database:
            return database.execute(query).fetchall()

    @contextmanager
    def held_up(self, table):
        """Make whoever writes to the table wait until the block ends."""
        with self._connected() as database:
            database.execute(f"LOCK TABLE {table} IN SHARE MODE" if self.database_url else "BEGIN IMMEDIATE")
            yield

    def start(self, *arguments, workers=1):
        with self.log.open("a") as log:
            options = ("--port", self.port, "--workers", workers)
            self.process = self.spawn("serve", *arguments, *options, stdout=log, stderr=log)
        return self

    def health(self):
        """Return whether the site is ready, or None if it does not answer."""
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx.TransportError):
            reply = self.visitor.get("/healthz")
            return reply.is_success and reply.json()["ready"]

    def answering(self):
        wait_until(lambda: self.health() is not None)
        return self

    def ready(self):
        wait_until(self.health)
        return self

    def stop(self, how=signal.SIGKILL):
        """Signal every process of the site at once, as Ctrl+C or a power cut would."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, how)
            self.process.wait(PATIENCE)

    def workers(self):
        """Return the web and background processes."""
        found = []
        for child in self.process.children():
            with suppress(psutil.NoSuchProcess):
                found += [child] * ("spawn_main" in str(child.cmdline()))
        return found

    @property
    def password(self):
        return re.search(r"shown only now: (\S+)", self.log.read_text())[1]

    def curator(self, password=None):
        browser = self.browser()
        reply = browser.submit("/admin/login/", {"username": "curator", "password": password or self.password})
        assert reply.status_code == 302
        return browser

    def upload(self, picture, tag):
        self.python(
            "from django.core.files import File\n"
            "from collection.importing.uploads import store_upload, write_pictures\n"
            f"write_pictures([store_upload(File(open({str(picture)!r}, 'rb')), 'pictures')], [{tag!r}])"
        )

    @contextmanager
    def import_under_way(self, path, photos=20_000):
        """Give the process of an import that has written rows but not finished. It is killed if it outlives this."""
        self.run("generate_photos", path, "--photos", photos, "--seed", 7)
        process = self.spawn("import_photos", path, "--source", path.stem)
        try:
            wait_until(lambda: self.sql(STAGED) or has_ended(process), pause=0.005)
            process.suspend()
            assert self.sql(STAGED)
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()
            process.wait()

    def count(self, query=""):
        return self.visitor.json(f"/api/browse/?{query}")["count"]

    def everything_shown(self):
        """Return the facets and the directory by both methods."""
        pages = ("/api/browse/", "/api/directory/")
        return [self.visitor.json(f"{page}?method={method}") for page in pages for method in ("default", "paper")]
