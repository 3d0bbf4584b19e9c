"""The entry point of the `facetry` command."""

import io
import os
import sys

from browser import __version__


def overview() -> str:
    """List Facetry's own commands, which Django's help would bury among thirty of its own."""
    from django.core.management import get_commands, load_command_class

    ours = {name: app for name, app in sorted(get_commands().items()) if not app.startswith("django.")}
    lines = [
        f"  {name:<21}{load_command_class(app, name).help.partition('. ')[0].rstrip('.')}" for name, app in ours.items()
    ]
    more = "COMMAND --help explains a command. `help --commands` lists Django's too, such as changepassword."
    return "\n".join([f"Facetry {__version__}. To begin: facetry serve ~/Pictures", "", *lines, "", more])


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
        if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
            print(overview())
        else:
            execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"The database cannot be used: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
