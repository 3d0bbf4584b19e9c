"""A page of photos, ready for `collection/grid.html`."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from django.urls import reverse

from collection.index.photos import PhotoDetails
from collection.index.subset import Subset
from collection.pictures import thumbnail_address

# Also the most that Flickr's terms allow on a page.
PAGE_SIZE = 30
TAGS_ON_A_TILE = 6
# Width in tenths of the height. The style sheet has a class for each.
SHAPES = range(6, 23)
UNKNOWN_SHAPE = 13


@dataclass(frozen=True)
class Tile:
    photo: PhotoDetails
    address: str
    thumbnail: str
    shape: str
    tags: str


@dataclass(frozen=True)
class PageLink:
    number: int
    address: str
    after_gap: bool


@dataclass(frozen=True)
class Grid:
    tiles: list[Tile]
    page: int
    previous: str
    next: str
    links: list[PageLink]


def page_count(photos: int) -> int:
    return max(1, ceil(photos / PAGE_SIZE))


def photos_on(subset: Subset, sort: str, page: int) -> list[PhotoDetails]:
    return [subset.index.photo(number) for number in subset.page(sort, (page - 1) * PAGE_SIZE, PAGE_SIZE).tolist()]


def photo_addresses(view: str = "photo", within: str = "") -> Callable[[PhotoDetails], str]:
    """Return a writer of photos' addresses that remember the query string `within`. It reverses only once."""
    before, _, after = reverse(view, args=[0]).rpartition("0")
    after += f"?{within}" if within else ""
    return lambda photo: f"{before}{photo.ref}{after}"


def build_grid(subset: Subset, sort: str, page: int, address_of_page: Callable[[int], str], within: str = "") -> Grid:
    """Lay out a page. `within` is the query string in whose results a photo's page steps back and forth."""
    index, address_of = subset.index, photo_addresses(within=within)
    tiles = []
    for photo in photos_on(subset, sort, page):
        tags = ", ".join(index.tag_names[tag] for tag in index.tags_of(photo.number)[:TAGS_ON_A_TILE])
        tiles.append(Tile(photo, address_of(photo), thumbnail_address(photo), shape_of(photo), tags))
    last = page_count(subset.count)
    numbers = sorted({1, last, *range(max(1, page - 2), min(last, page + 2) + 1)})
    return Grid(
        tiles=tiles,
        page=page,
        previous=address_of_page(min(page - 1, last)) if page > 1 else "",
        next=address_of_page(page + 1) if page < last else "",
        links=[PageLink(each, address_of_page(each), each > 1 and each - 1 not in numbers) for each in numbers],
    )


def shape_of(photo: PhotoDetails) -> str:
    tenths = round(10 * photo.width / photo.height) if photo.width and photo.height else UNKNOWN_SHAPE
    return f"shape-{min(max(tenths, SHAPES[0]), SHAPES[-1])}"
