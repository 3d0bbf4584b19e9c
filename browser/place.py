"""A photo, and where it stands in the results that led to it."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest

from collection.browsing import Shown, options_of, query_of
from collection.edition import current_edition
from collection.grid import PAGE_SIZE
from collection.index.photos import PhotoDetails
from collection.index.view import Index
from collection.query import Query
from collection.signals import page_shown


@dataclass(frozen=True)
class Place:
    index: Index
    photo: PhotoDetails
    query: Query  # on the page that holds the photo
    count: int
    position: int = 0  # from 1; 0 if the photo is not among the results
    previous: PhotoDetails | None = None
    next: PhotoDetails | None = None


def place_of(request: HttpRequest, ref: int) -> Place:
    index, options, query = current_edition().index, options_of(request), query_of(request)
    if (number := index.find_photo(ref)) is None:
        raise Http404
    # Where there is only the directory, the results are those of one category.
    query = options.allowed(query) if options.browse else Query(tuple(clause[:1] for clause in query.clauses[:1]))
    photo, subset = index.photo(number), index.select(query)
    tags = [index.tag_names[tag] for tag in index.tags_of(number)]
    page_shown.send(Place, request=request, shown=Shown("photo", subset.count, [ref], [("Tags", tags)]))
    if number not in subset:
        return Place(index, photo, query.changed(), subset.count)
    rank = subset.rank(query.sort, number)
    around = [index.photo(each) for each in subset.page(query.sort, max(rank - 1, 0), 3 if rank else 2).tolist()]
    previous, following = (None if each.number == number else each for each in (around[0], around[-1]))
    return Place(index, photo, query.changed(page=rank // PAGE_SIZE + 1), subset.count, rank + 1, previous, following)
