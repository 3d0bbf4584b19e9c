"""The site's settings, on a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["FACETRY_DATA"] = tempfile.mkdtemp(prefix="facetry-tests-")
atexit.register(shutil.rmtree, os.environ["FACETRY_DATA"], ignore_errors=True)

from browser.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
