"""The admin site. An app adds pages to it through `urlpatterns` and `SECTIONS` in a module named `workbench`."""

import re
from collections.abc import Callable, Iterator
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple

from django.contrib.admin import AdminSite
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, reverse
from django.utils.text import capfirst

from collection.discovery import modules_named
from collection.edition import stale_lanes
from collection.errors import Refused

if TYPE_CHECKING:
    from collection.admin.start import Step
    from collection.edition import Edition

APP_TITLES = {"auth": "Accounts"}
ROW_NUMBER = re.compile("[0-9]{1,18}")


class Section(NamedTuple):
    """An entry in the navigation. Every page of a section has an address below the section's own."""

    position: int
    label: str
    view: str
    permission: str
    step: "Callable[[Edition], Step] | None" = None


class Tab(NamedTuple):
    label: str
    address: str
    current: bool
    is_model: bool = False  # a lab, or a list of Django's own making


def sections_for(request: HttpRequest) -> list[Section]:
    every = (section for module in modules_named("workbench") for section in module.SECTIONS)
    return sorted((each for each in every if request.user.has_perm(each.permission)), key=lambda each: each.position)


def lanes_behind(request: HttpRequest) -> list[str]:
    """Ask once a request, before any part is read: a page of old parts must never say that it is up to date."""
    if "facetry.behind" not in request.META:
        request.META["facetry.behind"] = stale_lanes()
    behind: list[str] = request.META["facetry.behind"]
    return behind


class Workbench(AdminSite):
    site_header = site_title = "Facetry"
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLPattern | URLResolver]:
        pages = [
            URLPattern(page.pattern, self.admin_view(page.callback), name=page.name)
            for module in modules_named("workbench")
            for page in module.urlpatterns
        ]
        return [*pages, *super().get_urls()]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def checked(request: HttpRequest, *arguments: Any, **named: Any) -> Any:
            # Django's own lists hand the ticked rows to the database unchecked.
            if not all(map(ROW_NUMBER.fullmatch, request.POST.getlist(ACTION_CHECKBOX_NAME))):
                raise Refused("The ticked rows could not be read. Load the list again.")
            return view(request, *arguments, **named)

        return super().admin_view(checked, cacheable)

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        from collection.admin.start import start

        lanes_behind(request)
        return start(request)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        context["site_url"] = reverse("browse")
        if context["has_permission"]:
            context |= {
                "site_tabs": list(self._tabs(request, context["available_apps"])),
                "lanes_behind": lanes_behind(request),
            }
        return context

    def _tabs(self, request: HttpRequest, apps: list[dict[str, Any]]) -> Iterator[Tab]:
        home = reverse("admin:index")
        yield Tab("Start", home, request.path == home)
        for section in sections_for(request):
            address = reverse(f"admin:{section.view}")
            yield Tab(section.label, address, request.path.startswith(address))
        for app in sorted(apps, key=lambda app: (app["app_label"] in APP_TITLES, len(app["models"]))):
            label, address = APP_TITLES.get(app["app_label"], app["name"]), app["app_url"]
            if len(app["models"]) == 1 and (only := app["models"][0])["admin_url"]:
                label, address = capfirst(only["name"]), only["admin_url"]
            yield Tab(label, address, request.path.startswith(app["app_url"]), is_model=True)
