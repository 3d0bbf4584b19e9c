"""Choosing the reader for what a user names.

Two are imported only when chosen, so that reading a table does not wait for Pillow and httpx.
"""

from dataclasses import replace
from pathlib import Path

from collection.errors import Refused
from collection.records import is_address
from collection.sources.files import InputFile
from collection.sources.flickr.account import is_export_folder, is_export_zip, read_export
from collection.sources.flickr.addresses import is_flickr
from collection.sources.flickr.yfcc import is_yfcc, read_yfcc
from collection.sources.options import ImportOptions
from collection.sources.reading import Reading
from collection.sources.tables.reader import read_photo_table


def open_source(location: str, options: ImportOptions) -> Reading:
    if is_flickr(location):
        from collection.sources.flickr.api import read_flickr

        return read_flickr(location)
    if is_address(location):
        raise Refused(f"{location}: only Flickr's addresses are read. Download the file, and import that.")
    try:
        path = Path(location).expanduser().resolve(strict=True)
    except (OSError, RuntimeError) as error:
        raise Refused(f"{location}: {getattr(error, 'strerror', error)}.") from error
    if not location or str(path).encode(errors="replace").decode() != str(path):
        raise Refused(f"{location!r}: the path is empty, or not UTF-8.")
    if path.is_file():
        reading = open_file(InputFile(path, Path(location).name), options)
        return replace(reading, location=str(path), folder=str(path.parent))
    if not path.is_dir():
        raise Refused(f"{location}: neither a file nor a folder. Save what comes through a pipe to a file first.")
    if is_export_folder(path):
        reading = read_export(InputFile(path, str(path)), options)
    else:
        from collection.sources.folders import read_folder

        reading = read_folder(path, options)
    return replace(reading, location=str(path), folder=str(path))


def open_file(file: InputFile, options: ImportOptions) -> Reading:
    file.check_packing()
    if is_export_zip(file):
        return read_export(file, options)
    if is_yfcc(file) and not options.columns:
        return read_yfcc(file)
    return read_photo_table(file, options)
