"""Every setting, read from the environment. docs/settings.md explains each."""

import os
from pathlib import Path
from typing import Any

import dj_database_url

from browser import __version__
from browser.data_folder import secret_key

CODE = Path(__file__).resolve().parent.parent
IN_CHECKOUT = (CODE / "manage.py").exists()
ASSETS = CODE if IN_CHECKOUT else CODE / "browser"

FACETRY_DATA = Path(os.environ.get("FACETRY_DATA") or (CODE / "data" if IN_CHECKOUT else "~/.facetry"))
FACETRY_DATA = FACETRY_DATA.expanduser().resolve()
# Derived files are disposable, so each release builds its own and none reads another's.
FACETRY_DERIVED = FACETRY_DATA / "derived" / __version__
FACETRY_MODEL = os.environ.get("FACETRY_MODEL", "Xenova/all-MiniLM-L6-v2")
FACETRY_BRANCHING = int(os.environ.get("FACETRY_BRANCHING", "20"))
FACETRY_RELATED = int(os.environ.get("FACETRY_RELATED", "20"))
FLICKR_API_KEY = os.environ.get("FLICKR_API_KEY", "")
FLICKR_API_URL = os.environ.get("FLICKR_API_URL", "https://api.flickr.com/services/rest/")

# Each lane rebuilds derived parts in a process of its own, so that a slow directory never holds up the facets.
FACETRY_LANES = {
    "browse": ["collection.refresh.build_index", "facets.refresh.build_meanings"],
    "directory": ["directory.refresh.build_directories"],
}

# The arrays are small and the workers many: threads inside a matrix product only fight each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

SECRET_KEY = secret_key(FACETRY_DATA)
DEBUG = os.environ.get("FACETRY_DEBUG") == "1"
ALLOWED_HOSTS: list[str] = ["localhost", "127.0.0.1", "[::1]"]

INSTALLED_APPS = [
    "studies",
    "browser",
    "directory",
    "facets",
    "collection",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "browser.views.errors.RefusalMiddleware",
]
ROOT_URLCONF = "browser.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "browser.context.browsing",
            ]
        },
    }
]

SQLITE: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": FACETRY_DATA / "facetry.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 30},
    # A file, so that tests meet the same locking as the site.
    "TEST": {"NAME": FACETRY_DATA / "test.sqlite3"},
}
DATABASE_URL = os.environ.get("DATABASE_URL")
DATABASES = {
    "default": dj_database_url.parse(DATABASE_URL, conn_max_age=600, conn_health_checks=True)
    if DATABASE_URL
    else SQLITE
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "static/"
STATICFILES_DIRS = [ASSETS / "static"]
# Serving straight from the apps spares a collectstatic step and works from a read-only install.
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = FACETRY_DATA / "uploads"

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Ordinary visitors are never logged, not even their mistyped addresses.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
