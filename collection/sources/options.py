"""What a user can say about an import, on the command line or in a form."""

from dataclasses import dataclass, field
from typing import Any


def _option(default: Any, explanation: str, **argument: Any) -> Any:
    return field(default=default, metadata={"help": explanation, **argument})


def _column(what: str) -> Any:
    return _option("", f"Tables: the column with {what} ('-' for none).", metavar="NAME")


@dataclass(frozen=True)
class ImportOptions:
    """Each field is an option of the same name; empty text means that the import works it out."""

    source: str = _option("", "The name of the source to update or to create.", metavar="NAME")
    prune: bool = _option(False, "Delete the source's photos that have gone.")
    dry_run: bool = _option(False, "Say what would change, and change nothing.")
    min_tags: int = _option(0, "Leave out photos with fewer tags than this.", metavar="N")
    no_auto_tags: bool = _option(False, "Folders: do not make tags of year, camera and folder names.")
    include_private: bool = _option(False, "Flickr account exports: also import photos that are not public.")
    id_column: str = _option("", "Tables: the column with each photo's id ('#' for row numbers).", metavar="NAME")
    tags_column: str = _option("", "Tables: the column with the tags, or several joined by commas.", metavar="NAME")
    title_column: str = _column("the title")
    owner_column: str = _column("the owner")
    tagger_column: str = _column("the user who gave the row's tags")
    taken_column: str = _column("the date taken")
    image_column: str = _column("the picture's address or path")
    page_column: str = _column("the address of the photo's page")
    license_column: str = _column("the licence")
    columns: str = _option("", "Tables without a header: the columns' names, joined by commas.", metavar="NAMES")
    layout: str = _option("", "Tables: what one row is.", choices=("photos", "taggings"))
    tag_separator: str = _option("", "Tables: what stands between tags, or 'space' or 'none'.", metavar="TEXT")
    date_order: str = _option("", "Tables: how to read 01/02/2024.", choices=("dmy", "mdy"))
    delimiter: str = _option("", "Tables: what stands between cells, or 'tab'.", metavar="TEXT")
    encoding: str = _option("", "Tables: the file's encoding, such as cp1252.", metavar="NAME")
    sheet: str = _option("", "Workbooks: the sheet to read.", metavar="NAME")
