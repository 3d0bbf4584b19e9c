"""Read settings from the environment. A value that cannot be meant is refused, never taken as the default."""

import json
import os
import re
from importlib.util import find_spec
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

YES, NO = {"1", "true", "yes", "on"}, {"", "0", "false", "no", "off"}
SITE_ADDRESS = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]+)?(/[a-z0-9._~-]+)*", re.IGNORECASE)
SHORTEST_KEY = 50


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, default).strip()


def flag(name: str) -> bool:
    value = text(name).lower()
    if value not in YES | NO:
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not “{value}”.")
    return value in YES


def whole_number(name: str, default: int, allowed: range) -> int:
    value = text(name) or str(default)
    if not (value.isdecimal() and int(value) in allowed):
        raise ImproperlyConfigured(f"{name} must be a whole number from {allowed[0]} to {allowed[-1]}, not “{value}”.")
    return int(value)


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def site_address(name: str) -> SplitResult:
    """Return the address in parts, its path without the last slash. All are empty if it is not set."""
    address = text(name).rstrip("/")
    if address and not SITE_ADDRESS.fullmatch(address):
        raise ImproperlyConfigured(f"{name} must be a plain address such as https://example.org/photos/.")
    return urlsplit(address)


# The rest hold secrets, so their messages do not repeat the value.


def secret_key(name: str) -> str:
    if 0 < len(text(name)) < SHORTEST_KEY:
        raise ImproperlyConfigured(f"{name} must be {SHORTEST_KEY} random characters or more.")
    return text(name)


def postgresql(name: str) -> dict[str, Any] | None:
    if not text(name):
        return None
    misspelt = ImproperlyConfigured(f"{name} must look like postgresql://user:password@host/database.")
    try:
        database = dict(dj_database_url.parse(text(name), conn_max_age=600, conn_health_checks=True))
    except ValueError:
        raise misspelt from None
    if database["ENGINE"] != "django.db.backends.postgresql":
        raise misspelt
    if not find_spec("psycopg"):
        raise ImproperlyConfigured(f'{name} needs the “postgres” extra: pip install "psycopg[binary]".')
    return database


def storage(name: str) -> dict[str, Any] | None:
    if not text(name):
        return None
    try:
        entry = json.loads(text(name))
        return {"BACKEND": entry["BACKEND"], "OPTIONS": entry.get("OPTIONS", {})}
    except (ValueError, TypeError, KeyError):
        raise ImproperlyConfigured(f'{name} must be JSON such as {{"BACKEND": "…", "OPTIONS": {{…}}}}.') from None
