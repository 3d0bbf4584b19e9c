"""The entry point of the `facetry` command."""

import os
import sys


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "browser.settings"
    from django.core.management import execute_from_command_line

    execute_from_command_line(sys.argv)
