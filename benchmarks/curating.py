"""Time a curator's clicks through the admin, and how soon every worker shows what they changed."""

import random
import time
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import urlencode

from benchmarks.backstage import curator_cookie
from benchmarks.client import Client
from benchmarks.processes import Server
from benchmarks.report import duration, note, print_grid
from benchmarks.sites import data_folder, facetry_site, wait_until_ready
from benchmarks.workspace import TITLES, chosen_collections

TOKEN = "b" * 32  # any CSRF token will do, if cookie and header agree
# New connections are spread over the workers, so this many in a row will have met them all.
AGREEING_ANSWERS = 8
PATIENCE = 300  # seconds


class Curator:
    def __init__(self, site: Server, cookie: str) -> None:
        form = "application/x-www-form-urlencoded"
        self.site = site
        self.headers = {"Cookie": f"{cookie}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN, "Content-Type": form}

    @property
    def client(self) -> Client:
        """A new connection each time, as the server closes one that lies idle through a long rebuild."""
        return Client(self.site.port, self.headers)

    def look(self, page: str, **query: Any) -> str:
        return duration(self.client.fetch(f"/admin/{page}?{urlencode(query)}").seconds)

    def click(self, page: str, then: str = "tags/", **fields: Any) -> str:
        """Send a form, and fetch the page that it leads back to."""
        body = urlencode({**fields, "next": f"/admin/{then}"}).encode()
        return duration(self.client.fetch(f"/admin/{page}", body).seconds)

    def until_shown(self, rule: dict[str, str], address: str, shows: Callable[[Any], bool]) -> str:
        """Make a rule, and time it to the first of a run of answers that all show it."""
        wait_until_ready(self.site)
        start = time.perf_counter()
        self.client.send("/admin/rules/make/", urlencode(rule).encode())
        run: list[float] = []
        while len(run) < AGREEING_ANSWERS:
            if time.perf_counter() - start > PATIENCE:
                raise TimeoutError(rule)
            if shows(Client(self.site.port).fetch(address)):
                run.append(time.perf_counter() - start)
            else:
                run.clear()
                time.sleep(0.05)
        return duration(run[0])


def changes(curator: Curator) -> Iterator[tuple[str, str]]:
    visitor = Client(curator.site.port)
    facet = visitor.fetch("/api/browse/").json()["facets"][0]
    # Unseeded: the site keeps the parts of its last undone rule, and would only have to switch to them.
    merged, kept, hidden, moved = (value["tag"] for value in random.sample(facet["values"], 4))
    united = visitor.fetch(f"/api/browse/?{urlencode({'tag': merged, 'or': kept})}").json()["count"]
    trials: dict[str, tuple[dict[str, str], str, Callable[[Any], bool]]] = {
        "hiding a tag": (
            {"action": "hide", "tag": hidden},
            f"/api/browse/?{urlencode({'tag': hidden})}",
            lambda reply: not reply.json()["count"],
        ),
        "naming a facet": (
            {"action": "name_facet", "tag": facet["title"], "target": "Renamed"},
            "/",
            lambda reply: b"Renamed" in reply.body,
        ),
        "a merge": (
            {"action": "merge", "tag": merged, "target": kept},
            f"/api/browse/?{urlencode({'tag': kept})}",
            lambda reply: reply.json()["count"] == united,
        ),
        "pinning a category": (
            {"action": "pin_category", "tag": moved},
            "/directory/",
            lambda reply: f'"/directory/?{urlencode({"tag": moved})}"'.encode() in reply.body,
        ),
    }
    for name, trial in trials.items():
        yield f"Until every worker shows {name}", curator.until_shown(*trial)


def clicks(curator: Curator) -> Iterator[tuple[str, str]]:
    """Each runs while the site is still catching up with the one before."""
    curator.click("history/undo/")
    wait_until_ready(curator.site)
    visitor = Client(curator.site.port)
    tag, other = (each["tag"] for each in visitor.fetch("/api/tags/").json()["tags"][:2])
    ref = visitor.fetch("/api/browse/").json()["photos"][0]["url"].split("/")[-2]
    yield "Preview of a merge", curator.look("rules/new/", action="merge", tag=tag, target=other)
    yield "Preview of hiding `*a*`", curator.look("rules/new/", action="hide_pattern", tag="*a*")
    yield "A photo's form", curator.look(f"photos/{ref}/")
    yield "Saving it, and the form again", curator.click(f"photos/{ref}/edit/", f"photos/{ref}/", add="edited")
    yield "A merge, and the list of tags again", curator.click("rules/make/", action="merge", tag=tag, target=other)
    yield "Accepting all confident suggestions", curator.click("suggestions/decide/", "suggestions/", confident="")
    yield "One more rule beside those", curator.click("rules/make/", action="hide", tag=other)
    yield "The list of those rules", curator.look("rules/")


def measure(name: str) -> Iterator[tuple[str, str]]:
    note(f"{TITLES[name]}: curating")
    data = data_folder(name)
    with facetry_site(data) as site:
        curator = Curator(site, curator_cookie(data))
        try:
            yield from changes(curator)
            yield from clicks(curator)
        finally:
            undoing = curator.click("history/undo/", "history/")
        yield "Undoing everything", undoing
        wait_until_ready(site)


if __name__ == "__main__":
    names = chosen_collections(__doc__, "div400", "1m")
    print_grid("Two workers", {TITLES[name]: dict(measure(name)) for name in names})
