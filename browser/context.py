"""What every template may use."""

from django.http import HttpRequest

from collection.browsing import BrowsingOptions, options_of


def browsing(request: HttpRequest) -> dict[str, BrowsingOptions]:
    return {"browsing": options_of(request)}
