"""What all pages of the workbench share: who may see them, their frame, and what is said after a change."""

import re
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.views.decorators.http import require_POST, require_safe

from collection.admin.site import lanes_behind
from collection.curation.outlook import Outlook
from collection.edition import NotReadyError, current_edition
from collection.errors import Refused
from collection.models import Change
from collection.text import tidy

View = Callable[..., HttpResponseBase]
ROWS_A_PAGE = 50
_ROW_NUMBER = re.compile("[0-9]{1,19}")


def looks(permission: str) -> Callable[[View], View]:
    """Mark a view that changes nothing."""
    return lambda view: require_safe(_guarded(view, permission))


def acts(permission: str) -> Callable[[View], View]:
    """Mark a view that changes something. A refusal takes the curator back, with the reason."""
    return lambda view: require_POST(_guarded(view, permission))


def _guarded(view: View, permission: str) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if not request.user.has_perm(permission):
            raise PermissionDenied
        lanes_behind(request)
        try:
            return view(request, **arguments)
        except Refused as refusal:
            if request.method != "POST":
                return show(request, "problem", "That does not work", status=400, reason=str(refusal))
            messages.error(request, f"Nothing was changed. {refusal}")
        except NotReadyError:
            if request.method != "POST":
                return show(request, "problem", "Getting ready", status=503, live=True)
            messages.error(request, "Nothing was changed: the collection is being indexed. Try again in a moment.")
        return back(request)

    return guarded


def show(request: HttpRequest, template: str, title: str, status: int = 200, **context: Any) -> TemplateResponse:
    """Render a page. With `live=True` it fetches itself again once the site has caught up, unless it is in use."""
    context = {**admin.site.each_context(request), "title": title, "return_to": request.get_full_path(), **context}
    return TemplateResponse(request, f"admin/workbench/{template}.html", context, status=status)


def back(request: HttpRequest) -> HttpResponse:
    """Return to the page that the form named as `next`."""
    wanted = request.POST.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return HttpResponseRedirect(wanted if is_ours else reverse("admin:index"))


def announce(request: HttpRequest, change: Change | None, text: str = "") -> None:
    """Say what was done, beside a button that undoes it."""
    if change is None:
        messages.info(request, "That was already so. Nothing was changed.")
    else:
        messages.success(request, text or f"Done: {change.title}.", extra_tags=f"undo-{change.pk}")


def address(view: str, *arguments: object, **query: Any) -> str:
    written = urlencode({name: value for name, value in query.items() if value}, doseq=True)
    return reverse(f"admin:{view}", args=arguments) + (f"?{written}" if written else "")


def current_outlook() -> Outlook:
    edition = current_edition()
    return edition.remembered(Outlook, lambda: Outlook(edition.index, edition.rules))


def asked(request: HttpRequest, name: str) -> str:
    """Return a text of the address, without the NUL that PostgreSQL would choke on."""
    return tidy(request.GET.get(name, "").replace("\0", ""))


def posted_numbers(request: HttpRequest, name: str) -> list[int]:
    numbers = (int(text) for text in request.POST.getlist(name) if _ROW_NUMBER.fullmatch(text))
    return [number for number in numbers if number < 2**63]


def paged(request: HttpRequest, rows: Any, size: int = ROWS_A_PAGE) -> dict[str, Any]:
    """Return the context of `parts/pages.html`."""
    paginator = Paginator(rows, size)
    page = paginator.get_page(request.GET.get("page"))
    numbers = list(paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1))
    return {"page": page, "page_numbers": numbers, "total": paginator.count}


def chooser(request: HttpRequest, name: str, label: str, choices: Mapping[str, str]) -> dict[str, Any]:
    """Describe a menu of `parts/search.html`."""
    return {"name": name, "label": label, "choices": choices.items(), "chosen": request.GET.get(name, "")}
