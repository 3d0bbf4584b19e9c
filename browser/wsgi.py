"""The site as a WSGI application."""

import os

from django.core.wsgi import get_wsgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "browser.settings"
application = get_wsgi_application()

from browser.server.warmth import warm_in_background  # noqa: E402 - needs the apps loaded

warm_in_background()
