"""The site's settings, on a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

# A developer's own site must not reach into the tests. DATABASE_URL does: Django makes a test database beside it.
for name in list(os.environ):
    if name.startswith(("FACETRY_", "FLICKR_")) and not name.startswith("FACETRY_TEST_"):
        del os.environ[name]
os.environ["FACETRY_DATA"] = tempfile.mkdtemp(prefix="facetry-tests-")
atexit.register(shutil.rmtree, os.environ["FACETRY_DATA"], ignore_errors=True)
os.environ["FACETRY_MODEL"] = ""
# Playwright keeps an event loop running in the thread in which tests also use the database.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from browser.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
