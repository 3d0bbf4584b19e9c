"""A browser without a screen, which calls the site in this process and so needs no server."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from html import unescape
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

import httpx
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from collection.errors import Refused

# The pages are our own, in which every quote and angle bracket of a text is escaped. A parser takes ten times as long.
_LINK = re.compile(r'<a\b([^>]*\bhref="([^"]*)"[^>]*)>(.*?)</a>', re.S)
_LABEL = re.compile(r"<(?:bdi|b)\b[^>]*>([^<]*)<")
_CONTROL = re.compile(r"<(?:input|button|textarea|form|section)\b([^>]*)>")
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')


class Link(NamedTuple):
    address: str
    label: str  # a tag's or a category's, else empty
    attributes: str


@dataclass(frozen=True)
class Page:
    address: str
    html: str

    @cached_property
    def links(self) -> list[Link]:
        found = _LINK.findall(self.html.partition("<main")[2])
        labels = (_LABEL.search(inner) for *_, inner in found)
        return [
            Link(unescape(address), unescape(label[1]) if label else "", attributes)
            for (attributes, address, _), label in zip(found, labels, strict=True)
        ]

    @cached_property
    def controls(self) -> list[dict[str, str]]:
        """The attributes of each form, field, button and section."""
        found = map(_ATTRIBUTE.findall, _CONTROL.findall(self.html))
        return [{name: unescape(value) for name, value in attributes} for attributes in found]

    def having(self, name: str, value: str) -> list[dict[str, str]]:
        return [control for control in self.controls if control.get(name) == value]

    def form(self, name: str) -> tuple[str, dict[str, str]] | None:
        """Return the address and the hidden fields of the form with this id or role."""
        found = re.search(rf'<form\b([^>]*(?:id|role)="{name}"[^>]*)>.*?</form>', self.html, re.S)
        if not found:
            return None
        form = Page(self.address, found[0])
        return form.controls[0]["action"], {
            each["name"]: each.get("value", "") for each in form.having("type", "hidden")
        }


@cache
def _site() -> WSGIHandler:
    return WSGIHandler()


def _behind_a_proxy(environment: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    prefix = (settings.FORCE_SCRIPT_NAME or "").rstrip("/")
    return _site()(environment | {"PATH_INFO": environment["PATH_INFO"].removeprefix(prefix)}, start_response)


class Visitor:
    def __init__(self) -> None:
        public = urlsplit(settings.FACETRY_URL or "http://localhost")
        self.origin = f"{public.scheme}://{public.netloc}"
        transport = httpx.WSGITransport(_behind_a_proxy)
        headers = {"Accept-Encoding": "identity"}
        self._client = httpx.Client(transport=transport, base_url=self.origin, headers=headers, follow_redirects=True)
        self.page = Page("/", "")

    def open(self, address: str, fields: Mapping[str, Any] | None = None) -> Page:
        """Follow a link or, with fields, send a form."""
        response = self.send(address, fields)
        self.page = Page(response.url.raw_path.decode(), response.text)
        return self.page

    def send(self, address: str, fields: Mapping[str, Any] | None, accept: str = "text/html") -> httpx.Response:
        headers = {"Referer": self.origin + self.page.address, "Accept": accept}
        response = self._client.request("GET" if fields is None else "POST", address, data=fields, headers=headers)
        if response.is_error:
            raise Refused(
                f"A simulated participant asked for {response.url.path} and got error {response.status_code}."
            )
        return response
