"""The entry point of the `facetry` command."""

import io
import os
import sys

from browser import __version__


def main() -> None:
    # Tags come in every script, and a pipe or a plain locale would otherwise choose an encoding that holds few.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.argv[1:] in (["--version"], ["version"]):
        print(f"Facetry {__version__}")
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "browser.settings"
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import OperationalError

    try:
        # Left to itself, Django would answer a bad setting with "Unknown command".
        django.setup()
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"The database cannot be used: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
