"""Every failure as a page that says what to do, or for the API as JSON."""

import logging
from collections.abc import Callable

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from browser.views.api import json_response
from collection.edition import NotReadyError
from collection.errors import Refused
from collection.query import MAX_LENGTH, TOO_LONG

logger = logging.getLogger(__name__)

SECONDS_TO_RETRY = "2"


def failure(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return json_response({"error": message}, status)
    # No sign-out button: it would ask the database who is signed in, and the database may be what has failed.
    context = {"title": title, "message": message, "login_required": False}
    return render(request, "browser/error.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = str(exception) if isinstance(exception, Refused) else "The site could not make sense of the request."
    return failure(request, 400, "That address does not work", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure(request, 403, "Not available", "This part of the site is not open to you.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure(request, 404, "Nothing here", "The address may be mistyped, or what it showed has been removed.")


def server_error(request: HttpRequest) -> HttpResponse:
    return failure(request, 500, "Something went wrong", "The fault is ours, and is in the log. Try again in a moment.")


class RefusalMiddleware:
    """Turns `Refused` into a 400 and a missing index or database into a 503, for the views of every app."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        query = request.META.get("QUERY_STRING", "")
        if len(query) > MAX_LENGTH:
            return bad_request(request, Refused(TOO_LONG))
        if "\0" in request.path or "%00" in query:
            return bad_request(request, Refused("An address cannot hold a NUL character."))
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refused):
            return bad_request(request, exception)
        if isinstance(exception, OperationalError):
            logger.error("The database failed: %s", exception)
            return failure(request, 503, "Not just now", "The database cannot be read or written. Please try again.")
        if not isinstance(exception, NotReadyError):
            return None
        response = failure(request, 503, "Getting ready", "The collection is being indexed. This will not take long.")
        response["Retry-After"] = response["Refresh"] = SECONDS_TO_RETRY
        return response
