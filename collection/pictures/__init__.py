"""Local pictures are served by photo alone, drawn anew without their metadata. Remote ones are only linked."""

import re
from typing import TYPE_CHECKING

from django.urls import reverse

from collection.records import is_address

if TYPE_CHECKING:
    from collection.index.photos import PhotoDetails

# Flickr serves a large picture at 640 pixels too, with a third of the bytes.
_LARGE_ON_FLICKR = re.compile(r"^(https?://[a-z0-9.]*static\.?flickr\.com/\d+/\d+_[0-9a-f]+)_[bc]\.jpg$")


def thumbnail_address(photo: "PhotoDetails") -> str:
    """Return where a browser finds the photo's picture for a grid, or nothing if it has none."""
    return _LARGE_ON_FLICKR.sub(r"\1_z.jpg", photo.image) if is_address(photo.image) else _local("thumbnail", photo)


def picture_address(photo: "PhotoDetails") -> str:
    return photo.image if is_address(photo.image) else _local("picture", photo)


def _local(view: str, photo: "PhotoDetails") -> str:
    return reverse(view, args=[photo.ref]) if photo.image else ""
