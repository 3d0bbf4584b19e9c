"""The one view behind thumbnails and full pictures."""

import hashlib

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from collection.edition import current_edition
from collection.errors import Refused
from collection.index.photos import PhotoDetails
from collection.pictures import cache
from collection.pictures.originals import find_original

THUMBNAIL, FULL = (720, 440), (2560, 2560)  # the boxes that pictures are fitted into
HEADERS = {
    # Browsers ask again each time, so that a picture is gone the moment that its photo is hidden.
    "Cache-Control": "private, no-cache",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox",
    "X-Content-Type-Options": "nosniff",
}
DRAWING_VERSION = 1  # raising it retires what caches and browsers hold


@require_safe
def picture(request: HttpRequest, ref: int, box: tuple[int, int]) -> HttpResponse:
    index = current_edition().index
    number = index.find_photo(ref)
    if number is None:
        raise Http404
    return serve_picture(request, index.photo(number), box)


def serve_picture(request: HttpRequest, photo: PhotoDetails, box: tuple[int, int] = THUMBNAIL) -> HttpResponse:
    """Answer with a photo's picture. The caller has decided that this visitor may see it."""
    try:
        original = find_original(photo)
        is_svg = original.suffix == ".svg"
        key = hashlib.blake2b(repr((DRAWING_VERSION, original, is_svg or box)).encode(), digest_size=16).hexdigest()
        response = get_conditional_response(request, etag=f'"{key}"')
        if response is None:
            content = cache.get_or_draw(key, lambda: original.draw(box))
            response = HttpResponse(content, "image/svg+xml" if is_svg else "image/jpeg")
    except (Refused, OSError) as error:
        raise Http404 from error
    for name, value in {**HEADERS, "ETag": f'"{key}"'}.items():
        response[name] = value
    return response
