import gzip
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from collection.errors import Refused
from collection.exporting.formats import CONTENT_TYPES, ExportedPhoto, encode
from collection.exporting.photos import imported_photos, newest_index, visible_photos
from collection.management.base import FacetryCommand
from collection.models import Photo
from collection.progress import terminal_progress
from collection.spreadsheets import write_whole
from collection.text import counted


class Command(FacetryCommand):
    help = "Write the collection as visitors see it, as JSON Lines or CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="Ends in .jsonl or .csv, perhaps with .gz; - is the output.")
        parser.add_argument("--raw", action="store_true", help="Write the imported facts, hidden ones too.")

    def handle(self, *args: Any, file: str, raw: bool, **options: Any) -> None:
        self.count = 0
        if file == "-":
            with suppress(BrokenPipeError):  # the reader, such as `head`, has had enough
                for piece in encode(self.photos(raw), "jsonl"):
                    self.stdout.write(piece.decode(), ending="")
            return
        file_format = file.lower().removesuffix(".gz").rpartition(".")[2]
        if file_format not in CONTENT_TYPES:
            raise Refused(f"{file}: the name must end in .jsonl or .csv, perhaps with .gz.")
        pieces = encode(self.photos(raw), file_format)
        if file.lower().endswith(".gz"):
            pieces = (gzip.compress(piece, 6, mtime=0) for piece in pieces)
        write_whole(Path(file).expanduser(), pieces)
        self.stdout.write(f"Wrote {counted(self.count, 'photo')} to {file}.")

    def photos(self, raw: bool) -> Iterator[ExportedPhoto]:
        if raw:
            photos, total = imported_photos(), Photo.objects.current().count()
        else:
            index = newest_index()
            photos, total = visible_photos(index, index.everything.photos()), index.everything.count
        with terminal_progress() as progress:
            for self.count, photo in enumerate(photos, 1):
                if self.count % 1000 == 0:
                    progress("Writing photos", self.count, total)
                yield photo
