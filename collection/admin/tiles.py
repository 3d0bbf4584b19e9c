"""Photos as the workbench shows them, hidden ones included."""

from typing import NamedTuple

from django.urls import reverse

from collection.curation.outlook import Outlook
from collection.index.photos import PhotoDetails
from collection.index.subset import Subset
from collection.pictures import thumbnail_address
from collection.records import is_address


class Tile(NamedTuple):
    photo: PhotoDetails
    address: str
    thumbnail: str
    hidden: bool


def tile_of(outlook: Outlook, number: int) -> Tile:
    photo, hidden = outlook.photo(number), bool(outlook.public.mask.photos[number])
    withheld = hidden and photo.image and not is_address(photo.image)
    thumbnail = reverse("admin:thumbnail", args=[photo.ref]) if withheld else thumbnail_address(photo)
    return Tile(photo, reverse("admin:photo", args=[photo.ref]), thumbnail, hidden)


def samples(outlook: Outlook, photos: Subset, count: int) -> list[Tile]:
    return [tile_of(outlook, number) for number in photos.sample(count).tolist()]
