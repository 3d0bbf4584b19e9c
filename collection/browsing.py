"""What a request may use, and what a page showed. A study sets the one and listens for the other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.http import HttpRequest

from collection.query import Query
from collection.rulebook import RuleBook


@dataclass(frozen=True)
class BrowsingOptions:
    search: bool = True
    facets: bool = True  # with them: and, or, not, the list of all tags, and the filters by owner and date
    cloud: bool = False  # the subset's most used tags
    directory: bool = True
    downloads: bool = True
    facet_method: str = ""  # if set, the address cannot choose another
    directory_method: str = ""
    settings: Mapping[str, str] = field(default_factory=dict)  # over the saved ones, by full name: facets.overlap
    banner: str = ""  # a template to show above every page
    photo_controls: str = ""  # a template to show on a photo's tile and page; it gets `photo`

    @property
    def browse(self) -> bool:
        return self.search or self.tag_links

    @property
    def tag_links(self) -> bool:
        return self.facets or self.cloud

    def settings_for(self, area: str, rules: RuleBook) -> dict[str, str]:
        """Return the settings of `facets` or `directory` that hold for this request, without the area's name."""
        prefix = f"{area}."
        own = {name.removeprefix(prefix): value for name, value in self.settings.items() if name.startswith(prefix)}
        return rules.settings(area) | own

    def allowed(self, query: Query) -> Query:
        """Return the query without what these options switch off."""
        if not self.facets:
            clauses = tuple(clause[:1] for clause in query.clauses) if self.cloud else ()
            query = Query(clauses, text=query.text, sort=query.sort, page=query.page)
        if not self.search:
            query = query.changed(text="", page=query.page)
        return query.changed(method="", page=query.page) if self.facet_method else query


EVERYTHING = BrowsingOptions()


def options_of(request: HttpRequest) -> BrowsingOptions:
    """Return the options that a middleware has put in `request.browsing`, or those of an ordinary visitor."""
    return getattr(request, "browsing", EVERYTHING)


def query_of(request: HttpRequest) -> Query:
    """Return the address's query. Its order matters, so `request.GET` will not do."""
    # WSGI hands over the bytes as Latin-1, and a typed address may hold UTF-8 that is not percent-encoded.
    return Query.parse(request.META.get("QUERY_STRING", "").encode("latin-1").decode(errors="replace"))


@dataclass(frozen=True)
class Shown:
    """What was on screen. Groups are facets, the cloud, subcategories, related categories or a photo's tags."""

    page: str  # browse, photo or directory
    count: int
    photos: Sequence[int]  # refs
    groups: Sequence[tuple[str, Sequence[str]]]  # each title, with its links' labels in order
    label: str = ""  # of a directory's category
