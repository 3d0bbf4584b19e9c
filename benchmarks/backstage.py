"""Time curators' pages and downloads: the first request after the site's start, and the median of the next ones."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from benchmarks.client import LIKE_A_BROWSER, Client
from benchmarks.report import duration, median, megabytes, note, print_grid
from benchmarks.sites import data_folder, facetry_site, run_in_site
from benchmarks.workspace import TITLES, chosen_collections

REPEATS = 3
# {tag} is the commonest tag, and {start} its first two letters.
PAGES = {
    "Start page": "/admin/",
    "Sources": "/admin/import/",
    "Suggestions": "/admin/suggestions/",
    "Photos": "/admin/photos/",
    "Photos, searched, by title, last page": "/admin/photos/?q={tag}&sort=title&page=999999",
    "Photos without tags": "/admin/photos/?show=untagged",
    "Tags": "/admin/tags/",
    "Tags, searched": "/admin/tags/?q={start}",
    "Tags, by name, last page": "/admin/tags/?sort=name&page=999999",
    "Tags, completion": "/admin/tags/complete/?q={start}",
    "One tag": "/admin/tags/tag/?tag={tag}",
    "Users": "/admin/users/",
    "Facet editor": "/admin/panel/",
    "Category editor": "/admin/categories/",
    "Rules": "/admin/rules/",
    "Facet lab": "/admin/facets/facetlab/?subset={tag}",
    "Facet lab, the paper's method": "/admin/facets/facetlab/?subset={tag}&method=paper",
    "Facet lab, comparing": "/admin/facets/facetlab/?subset={tag}&view=compare",
    "Directory lab": "/admin/directory/directorylab/",
}
DOWNLOADS = {
    "Download of the commonest tag's photos, JSON Lines": "/download/?tag={tag}&format=jsonl",
    "The same as CSV": "/download/?tag={tag}&format=csv",
    "The whole directory, JSON": "/api/directory/",
}
SIGN_IN = """
from pathlib import Path
from django.contrib.auth.models import User
from django.test import Client
client = Client()
client.force_login(User.objects.filter(is_superuser=True).first())
Path({file!r}).write_text(client.cookies.output(attrs=[""], header="").strip())
"""


def curator_cookie(data: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "cookie")
        run_in_site(data, SIGN_IN.format(file=str(file)))
        return file.read_text()


def measure(name: str) -> Iterator[tuple[str, str]]:
    note(f"{TITLES[name]}: curators' pages")
    data = data_folder(name)
    with facetry_site(data) as site:
        curator = Client(site.port, {"Cookie": curator_cookie(data), **LIKE_A_BROWSER})
        visitor = Client(site.port)
        tag = visitor.fetch("/api/tags/").json()["tags"][0]["tag"]
        words = {"tag": quote(tag), "start": quote(tag[:2])}
        for page, path in PAGES.items():
            first, *again = curator.times([path.format(**words)] * (1 + REPEATS))
            yield page, f"{duration(first)} / {duration(median(again))}"
        for download, path in DOWNLOADS.items():
            reply = visitor.fetch(path.format(**words))
            yield download, f"{duration(reply.seconds)} for {megabytes(len(reply.body))}"


if __name__ == "__main__":
    names = chosen_collections(__doc__, "div400", "1m")
    print_grid("First time / again", {TITLES[name]: dict(measure(name)) for name in names})
