"""The site as a WSGI application."""

import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "browser.settings"
_site = get_wsgi_application()
_prefix = settings.FORCE_SCRIPT_NAME


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Answer alike whether or not the proxy has taken the path prefix off."""
    if _prefix and f"{environ['PATH_INFO']}/".startswith(f"{_prefix}/"):
        environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(_prefix)
    return _site(environ, start_response)


from browser.server.warmth import warm_in_background  # noqa: E402 - needs the apps loaded

warm_in_background()
