"""Choosing the reader for what a user names."""

from dataclasses import replace
from pathlib import Path

from collection.errors import Refused
from collection.sources.files import InputFile
from collection.sources.options import ImportOptions
from collection.sources.reading import Reading
from collection.sources.tables.reader import read_photo_table


def open_source(location: str, options: ImportOptions) -> Reading:
    path = Path(location).expanduser().resolve()
    if not path.is_file():
        raise Refused(f"{location}: there is no such file or folder.")
    reading = read_photo_table(InputFile(path, Path(location).name), options)
    return replace(reading, location=str(path), folder=str(path.parent))
