"""Every setting, read from the environment. docs/settings.md explains each."""

import os
import re
from pathlib import Path
from typing import Any

from browser import data_folder, environment

CODE = Path(__file__).resolve().parent.parent
IN_CHECKOUT = (CODE / "manage.py").exists()
ASSETS = CODE if IN_CHECKOUT else CODE / "browser"

FACETRY_DATA = Path(environment.text("FACETRY_DATA") or (CODE / "data" if IN_CHECKOUT else "~/.facetry"))
FACETRY_DATA = FACETRY_DATA.expanduser().resolve()
FACETRY_DERIVED = data_folder.derived_folder(FACETRY_DATA, CODE / "collection", CODE / "facets", CODE / "directory")
FACETRY_MODEL = environment.text("FACETRY_MODEL", "Xenova/all-MiniLM-L6-v2")
FACETRY_BRANCHING = environment.whole_number("FACETRY_BRANCHING", 20, range(2, 201))
FACETRY_RELATED = environment.whole_number("FACETRY_RELATED", 20, range(201))
FLICKR_API_KEY = environment.text("FLICKR_API_KEY")
FLICKR_API_URL = environment.text("FLICKR_API_URL") or "https://api.flickr.com/services/rest/"

# Each lane rebuilds derived parts in a process of its own, so that a slow directory never holds up the facets.
FACETRY_LANES = {
    "browse": ["collection.refresh.build_index", "facets.refresh.build_meanings"],
    "directory": ["directory.refresh.build_directories"],
}

# The arrays are small and the workers many: threads inside a matrix product only fight each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Compiled code is kept beside its source and the model in the home folder, or else both with the data.
if not os.access(CODE / "browser", os.W_OK):
    os.environ.setdefault("NUMBA_CACHE_DIR", str(FACETRY_DATA / "cache" / "compiled"))
if not os.access(os.path.expanduser("~"), os.W_OK):  # noqa: PTH111 - Path raises where there is no home
    os.environ.setdefault("HF_HOME", str(FACETRY_DATA / "cache" / "models"))
    os.environ.setdefault("MPLCONFIGDIR", str(FACETRY_DATA / "cache" / "plots"))

INSTALLED_APPS = [
    "studies",
    "browser",
    "browser.safety",
    "directory",
    "facets",
    "collection",
    "collection.admin.apps.WorkbenchConfig",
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
    "browser.safety.middleware.SafetyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "browser.views.errors.RefusalMiddleware",
    "studies.middleware.StudyMiddleware",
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

_sqlite: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": FACETRY_DATA / "facetry.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        # An import adds tags all over their index. With 64 MB of cache and of log, it neither rereads those pages
        # nor copies them back after every transaction.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-65536; PRAGMA wal_autocheckpoint=16384",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    },
    # A file, so that tests meet the same locking as the site.
    "TEST": {"NAME": FACETRY_DATA / "test.sqlite3"},
}
_server = environment.postgresql("DATABASE_URL")
DATABASES = {"default": _server or _sqlite}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_stored_key = data_folder.prepare(FACETRY_DATA, *([] if _server else [_sqlite["NAME"]]))
SECRET_KEY = environment.secret_key("FACETRY_SECRET_KEY") or _stored_key
DEBUG = environment.flag("FACETRY_DEBUG")

_public = environment.site_address("FACETRY_URL")
FACETRY_URL = _public.geturl() and f"{_public.geturl()}/"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.words("FACETRY_HOSTS")]
if FACETRY_URL:
    ALLOWED_HOSTS.append(re.sub(r":\d+$", "", _public.netloc))
    CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"]
if _public.path:
    FORCE_SCRIPT_NAME = _public.path
    SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = f"{_public.path}/"
    # Another Django site at the host's root would otherwise shadow it.
    SESSION_COOKIE_NAME = "facetry_session"
if _public.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = [r"(^|/)healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, would bind other sites of the domain. That is for its owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

FACETRY_LOGIN_REQUIRED = environment.flag("FACETRY_LOGIN_REQUIRED")
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "browse"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

STATIC_URL = f"{_public.path}/static/" if _public.path else "static/"
STATICFILES_DIRS = [ASSETS / "static"]
# Serving straight from the apps spares a collectstatic step and works from a read-only install.
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = Path(environment.text("FACETRY_UPLOADS") or FACETRY_DATA / "uploads").expanduser().resolve()
STORAGES = {
    "default": environment.storage("FACETRY_STORAGE") or {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
# A curator uploads a whole shoot at once, and acts on a long page of rows.
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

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
