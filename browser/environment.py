"""Read settings from the environment. A value that cannot be meant is refused, never taken as the default."""

import json
import os
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

YES, NO = {"1", "true", "yes", "on"}, {"", "0", "false", "no", "off"}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, default).strip()


def flag(name: str) -> bool:
    value = text(name).lower()
    if value not in YES | NO:
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not “{value}”.")
    return value in YES


def whole_number(name: str, default: int) -> int:
    try:
        return int(text(name) or default)
    except ValueError:
        raise ImproperlyConfigured(f"{name} must be a whole number, not “{text(name)}”.") from None


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def site_address(name: str) -> SplitResult:
    """Return the address in parts, its path without the last slash. All are empty if it is not set."""
    try:
        address = urlsplit(text(name).rstrip("/"))
    except ValueError:
        address = None
    if address is None or (text(name) and not (address.scheme in ("http", "https") and address.hostname)):
        raise ImproperlyConfigured(f"{name} must be an address such as https://example.org/photos/.")
    return address


# These two hold passwords, so their messages do not repeat the value.


def database(name: str) -> dict[str, Any] | None:
    if not text(name):
        return None
    try:
        return dict(dj_database_url.parse(text(name), conn_max_age=600, conn_health_checks=True))
    except ValueError:
        raise ImproperlyConfigured(f"{name} must look like postgresql://user:password@host/database.") from None


def storage(name: str) -> dict[str, Any] | None:
    if not text(name):
        return None
    try:
        entry = json.loads(text(name))
        return {"BACKEND": entry["BACKEND"], "OPTIONS": entry.get("OPTIONS", {})}
    except (ValueError, TypeError, KeyError):
        raise ImproperlyConfigured(f'{name} must be JSON such as {{"BACKEND": "…", "OPTIONS": {{…}}}}.') from None
