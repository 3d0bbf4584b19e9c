"""Facetry itself, as benchmarks run it: its commands, its data folders and its site."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.processes import HOST, Server, Usage, free_port, run_measured, serving
from benchmarks.workspace import PROJECT, collection_file, work_folder

FACETRY = (sys.executable, str(PROJECT / "manage.py"))


def _environment(data: Path) -> dict[str, str]:
    # Whatever database the shell names holds somebody's photos, and benchmarks write.
    return {"FACETRY_DATA": str(data), "DATABASE_URL": ""}


def run_facetry(data: Path, *arguments: str | Path) -> Usage:
    return run_measured([*FACETRY, *arguments], _environment(data))


def data_folder(name: str) -> Path:
    """Return a data folder that holds the collection, importing it the first time."""
    data = work_folder("data", name)
    if not (data / "imported").exists():
        import_afresh(name)
    return data


def import_afresh(name: str) -> Usage:
    shutil.rmtree(work_folder("data", name))
    data = work_folder("data", name)
    usage = run_facetry(data, "import_photos", collection_file(name))
    (data / "imported").touch()
    return usage


def run_in_site(data: Path, code: str) -> None:
    """Run Python code with the site's models at hand."""
    run_facetry(data, "shell", "--command", code)


@contextmanager
def facetry_site(data: Path, *arguments: str | Path, wait: bool = True) -> Iterator[Server]:
    """Serve the data folder on loopback with two workers, and wait until facets and directory are ready."""
    port = free_port()
    data.mkdir(parents=True, exist_ok=True)
    command = [*FACETRY, "serve", *arguments, "--host", HOST, "--port", str(port), "--workers", "2"]
    with serving(command, port, data / "serve.log", _environment(data)) as site:
        if wait:
            wait_until_ready(site)
        yield site


def wait_until_ready(site: Server) -> float:
    return site.wait_for("/healthz", lambda answer: answer.is_success and answer.json()["ready"])
