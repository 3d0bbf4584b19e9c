"""Downloading the photos that an address selects."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.http import require_safe

from collection.browsing import options_of, query_of
from collection.edition import current_edition
from collection.errors import Refused
from collection.exporting.formats import CONTENT_TYPES, encode
from collection.exporting.photos import visible_photos
from collection.index.photos import PhotoDetails
from collection.pictures import picture_address
from collection.spreadsheets import attachment


@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    if not options_of(request).downloads:
        raise PermissionDenied
    query = query_of(request)
    file_format = request.GET.get("format", "jsonl")
    if file_format not in CONTENT_TYPES:
        raise Refused(f"“{file_format[:40]}” is not a format. Choose from: {', '.join(CONTENT_TYPES)}.")
    index = current_edition().index
    subset = index.select(query)
    site = request.build_absolute_uri("/").rstrip("/")

    def image(photo: PhotoDetails) -> str:
        """A path on the server means nothing to a visitor."""
        address = picture_address(photo)
        return site + address if address.startswith("/") else address

    photos = visible_photos(index, subset.page(query.sort, 0, subset.count), image)
    return attachment(f"photos.{file_format}", CONTENT_TYPES[file_format], encode(photos, file_format))
