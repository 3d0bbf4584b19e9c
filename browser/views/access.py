"""Keep a request to the parts of the site that its browsing options allow."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from collection.browsing import options_of

View = Callable[..., HttpResponse]


def needs(option: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @require_safe
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if not getattr(options_of(request), option):
                raise PermissionDenied
            return view(request, **arguments)

        return guarded

    return decorate
