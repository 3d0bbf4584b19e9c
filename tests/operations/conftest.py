import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest
from django.db import connection

from benchmarks.processes import free_port
from tests.operations.sites import Site


def lacking(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this machine lacks {what}")


class Cluster:
    """A PostgreSQL server of the tests' own, which they may crash."""

    def __init__(self, programs, folder):
        self.programs, self.folder, self.port = programs, folder, free_port()
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        self._run("initdb", "--auth=trust", "--username=facetry", "--encoding=UTF8", "--no-locale", "--no-sync")

    def _run(self, program, *arguments):
        command = [self.programs / program, f"--pgdata={self.folder}", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        self._run("pg_ctl", "start", "--log=log", f"--options=-h 127.0.0.1 -p {self.port} -k {self.folder}")

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def new_database(self):
        server, name = f"postgresql://facetry@127.0.0.1:{self.port}", f"site_{secrets.token_hex(4)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as database:
            database.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"


@pytest.fixture(scope="session")
def postgres():
    debian = os.pathsep.join(map(str, Path("/usr/lib/postgresql").glob("*/bin")))
    initdb = shutil.which("initdb") or shutil.which("initdb", path=debian) or lacking("PostgreSQL")
    with tempfile.TemporaryDirectory() as folder:
        cluster = Cluster(Path(initdb).parent, folder)
        cluster.start()
        yield cluster
        cluster.crash()


@pytest.fixture(scope="module")
def new_site(request, tmp_path_factory):
    """`new_site(**variables)` gives a site, not yet started, on the kind of database that the suite runs on."""

    def new_site(data=None, database_url=None, **options):
        if database_url is None:
            on_postgres = connection.vendor == "postgresql"
            database_url = request.getfixturevalue("postgres").new_database() if on_postgres else ""
        site = Site(data or tmp_path_factory.mktemp("site") / "data", database_url, **options)
        sites.callback(site.stop)
        return site

    with ExitStack() as sites:
        yield new_site
