"""Load the compiled code before a visitor needs it."""

import threading
import time
from urllib.parse import urlencode

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, QueryDict
from django.urls import resolve, set_script_prefix

from collection.edition import Edition, NotReadyError, current_edition

warming = threading.Event()


def wait_for(lane: str) -> Edition:
    while True:
        try:
            return current_edition(lane)
        except NotReadyError:
            time.sleep(0.1)


def warm_browsing() -> None:
    """Make the requests that visitors will, so that each kernel is compiled for the very types that it will meet."""
    index = wait_for("browse").index
    top = urlencode({"tag": index.tag_names[0]}) if index.tag_count else ""
    for query in ("", top, "method=paper", f"{top}&q=photograph&sort=title"):
        _get("/", query)
    for photo in index.everything.sample(1).tolist():
        _get(f"/photo/{index.photo(photo).ref}/", "sort=title")


def warm_in_background() -> None:
    def warm() -> None:
        # Not at the top, where `serve` would wait for numba before it starts a worker.
        from collection.index.mask import listed_keys_matching
        from facets import solvers

        try:
            warm_browsing()
            # Kernels that few pages need: the local search, and curators' patterns.
            solvers.warm_up()
            listed_keys_matching([], "*")
            wait_for("directory")
            _get("/directory/", "")
        finally:
            warming.clear()
            connection.close()

    warming.set()
    threading.Thread(target=warm, daemon=True).start()


def _get(path: str, query: str) -> None:
    # What a view remembers may hold addresses.
    set_script_prefix(settings.FORCE_SCRIPT_NAME or "/")
    request = HttpRequest()
    request.method, request.path_info, request.META["QUERY_STRING"] = "GET", path, query
    request.GET = QueryDict(query)
    view, arguments, named = resolve(path)
    view(request, *arguments, **named)
