"""What every template may use."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from collection.browsing import options_of


def browsing(request: HttpRequest) -> dict[str, Any]:
    return {"browsing": options_of(request), "login_required": settings.FACETRY_LOGIN_REQUIRED}
