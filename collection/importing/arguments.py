"""The import options on a command line, for every command that imports."""

from argparse import ArgumentParser
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from collection.sources.options import ImportOptions


def add_import_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("import options")
    for option in fields(ImportOptions):
        kind: Any = type(option.default)
        parsing = {"action": "store_true"} if kind is bool else {"type": kind, "default": option.default}
        group.add_argument(f"--{option.name.replace('_', '-')}", **parsing, **option.metadata)


def import_options(arguments: Mapping[str, Any]) -> ImportOptions:
    """Pick the import options out of a command's parsed arguments, or a form's cleaned data."""
    given = {option.name: arguments.get(option.name) for option in fields(ImportOptions)}
    return ImportOptions(**{name: value for name, value in given.items() if value is not None})
