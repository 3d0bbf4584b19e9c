"""A job for real background processes to run."""

import time
from pathlib import Path

from django.conf import settings


def sign(progress, book, number):
    """Note who ran it, and take long enough for another host to try as well."""
    with Path(book).open("a") as file:
        file.write(f"{number} {settings.FACETRY_DATA}\n")
    time.sleep(0.05)
