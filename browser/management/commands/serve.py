"""Set up what is missing, import the sources, and serve."""

import os
from argparse import ArgumentParser
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.db import connection

from browser.server.first_run import FIRST_CURATOR, load_sample_if_empty, make_first_curator
from browser.server.processes import background
from browser.server.warmth import warm_browsing
from browser.server.web import free_address, run_server
from collection.derived import mark_unfinished, read_pointer
from collection.errors import Refused
from collection.importing import add_import_arguments, import_options, import_sources
from collection.management.base import FacetryCommand
from collection.progress import terminal_progress

CLEAR_LINE = "\r\x1b[K"


class Command(FacetryCommand):
    help = "Set up what is missing, import the sources, and serve. With no source and no photos, load a sample."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("sources", nargs="*", metavar="SOURCE", help="a file, a folder or a Flickr address")
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: this machine only)")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=min(os.cpu_count() or 1, 4), help="web processes")
        add_import_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise Refused("--workers must be 1 or more.")
        address = free_address(host, port)
        if not (ip_address(address).is_loopback or settings.FACETRY_URL):
            # Whoever opens the site to the network expects it to answer to whatever name this machine has there.
            os.environ.setdefault("FACETRY_HOSTS", "*")
        self._load(options)
        if import_options(options).dry_run:
            return
        is_first_start = not read_pointer("browse").is_whole
        with suppress(OSError):  # on a full disk, what is built can still be served
            for lane in settings.FACETRY_LANES:
                mark_unfinished(lane)
        with background(list(settings.FACETRY_LANES)):
            if is_first_start:
                self._say("Indexing the collection. The very first start also compiles, which takes a little longer.")
                warm_browsing()
            site = settings.FACETRY_URL or (f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/")
            if password := make_first_curator():
                self._say(
                    f"Curators sign in at {site}admin/ as “{FIRST_CURATOR}”. The password, shown only now: {password}"
                )
            connection.close()
            run_server(address, port, workers, lambda: self._say(f"Facetry is at {site} (Ctrl+C stops it)"))

    def _load(self, options: dict[str, Any]) -> None:
        with terminal_progress() as progress:
            if options["sources"]:
                reports = import_sources(options["sources"], import_options(options), progress)
                lines = [line for report in reports for line in report.lines()]
            else:
                lines = ["Loaded a generated sample. Your first import replaces it."] * load_sample_if_empty(progress)
        for line in lines:
            self._say(line)

    def _say(self, line: str) -> None:
        # A background process may have a progress bar on the line.
        self.stdout.write(f"{CLEAR_LINE}{line}" if self.stdout.isatty() else line)
        self.stdout.flush()
