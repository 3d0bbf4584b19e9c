"""What a table's columns mean, and whether a row is a photo or a tagging."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from collection.errors import Refused
from collection.sources.options import ImportOptions
from collection.sources.tables.table import Row, Table, plain_name

ROW_NUMBER = "#"
EXPORT_COLUMNS = ("id", "title", "owner", "tags", "taken", "image", "page", "license", "width", "height", "source")
EXPORT_COLUMNS_CSV = (*EXPORT_COLUMNS, "taggers")

_ONE_TAG = "tag keyword label hashtag tagname tagvalue term schlagwort motcle"
# For each role the usual names, the likeliest first.
_USUAL = {
    "id": "id photoid imageid pictureid itemid objectid identifier guid uuid postguid postid assetid recordid "
    "accessionnumber accessionno accession inventorynumber inventoryno objectnumber catalognumber cataloguenumber "
    "invno invnr inventarnr accno objectno catno "
    "referencenumber reference refno ref inventarnummer signatur resourceid contentid movieid bookmarkid item resource "
    "key number no nr nummer",
    "tags": "tags keywords hashtags usertags taglist subjects subject labels subjectheadings subjectterms topics terms "
    "dcsubject schlagworte schlagworter stichworte stichworter motscles etiquetas palabrasclave trefwoorden "
    f"{_ONE_TAG} categories",
    "title": "title phototitle posttitle dctitle headline objectname name caption titel titre titulo titolo",
    "owner": "owner ownername photographer creator author artist dccreator maker byline credit fotograf autor auteur "
    "urheber photographe",
    "tagger": "tagger username user userid userguid usernsid",
    "taken": "taken datetaken takendate takenat takenon datetimeoriginal capturedate datecaptured captured "
    "postcreatedate datecreated createdate creationdate created createdat date dcdate datetime aufnahmedatum datum "
    "fecha year jahr",
    "image": "image imageurl imagepath imagefile imagelink photourl downloadurl picture img src filename file filepath "
    "path sourcefile thumbnail thumbnailurl datei dateiname bild photo",
    "page": "page pageurl photopage posturl permalink webpage url link uri href",
    "license": "license licence licensename rights dcrights copyright lizenz",
    "width": "width imagewidth",
    "height": "height imageheight",
}
USUAL_NAMES = {role: names.split() for role, names in _USUAL.items()}
_PICTURE_NAME = re.compile(r"\.(jpe?g|png|gif|webp|tiff?|svg|heic|avif)(\?.*)?$", re.I)


@dataclass(frozen=True)
class Columns:
    """The column for each role; empty where there is none."""

    id: str
    tags: tuple[str, ...]
    title: str = ""
    owner: str = ""
    tagger: str = ""
    taken: str = ""
    image: str = ""
    page: str = ""
    license: str = ""
    width: str = ""
    height: str = ""
    source: str = ""
    taggers: str = ""
    taggings: bool = False  # rows with one id are joined

    def by_role(self) -> dict[str, tuple[str, ...]]:
        named = {role.name: getattr(self, role.name) for role in fields(self) if role.name != "taggings"}
        return {role: value if role == "tags" else (value,) for role, value in named.items() if value}


def expected_names(options: ImportOptions) -> list[str]:
    given = [getattr(options, f"{role}_column", "") for role in USUAL_NAMES]
    usual = [name for names in USUAL_NAMES.values() for name in names]
    return [*usual, *given, *options.tags_column.split(",")]


def is_native(table: Table) -> bool:
    """Tell whether the table is in Facetry's own format, of which nothing needs to be guessed."""
    return {"id", "tags"} <= set(table.header) if table.typed else set(EXPORT_COLUMNS_CSV) <= set(table.header)


def choose_columns(table: Table, sample: Sequence[Row], options: ImportOptions) -> Columns:
    given = {
        role: _given(table, role, name) for role in USUAL_NAMES if (name := getattr(options, f"{role}_column", ""))
    }
    taken = {column for columns in given.values() for column in columns}
    free = {plain_name(column): column for column in reversed(table.header) if column not in taken}
    tags = tuple(given.pop("tags", []) or _tag_columns(table, free))
    if table.typed:  # a key with a usual name may hold an object of some other program's
        nested = {name for _, row in sample for name, value in row.items() if not isinstance(value, str | None)}
        free = {name: column for name, column in free.items() if column not in nested or column == "id"}
    found = {role: next((free[name] for name in names if name in free), "") for role, names in USUAL_NAMES.items()}
    del found["tags"]
    if not found["image"] and "image" not in given and _holds_pictures(sample, found["page"]):
        found["image"], found["page"] = found["page"], ""
    if is_native(table):
        # A key that first appears late in the file counts too.
        own = [role for role in EXPORT_COLUMNS_CSV if role != "tags"]
        found |= {role: role for role in own if role in table.header or not found.get(role)}
        if found["tagger"] and found["owner"] not in table.header:
            found["owner"] = ""
    found |= {role: columns[0] if columns else "" for role, columns in given.items()}
    found["id"] = found["id"] or _stand_in_for_id(table, found, tags)
    if found["image"] == found["id"] and not any("." in str(row.get(found["id"])) for _, row in sample):
        found["image"] = ""  # a column called "photo" that only numbers them
    if not found["id"]:
        raise _missing(table, "ids", "--id-column ('#' numbers the rows)")
    columns = Columns(tags=tags, taggings=False, **found)
    if options.layout == "taggings" or (not options.layout and _rows_are_taggings(columns, sample)):
        # A plain date in such a row is the tagging's, not the photo's.
        of_photo = "taken" in given or "taken" in plain_name(columns.taken)
        return replace(columns, taggings=True, taken=columns.taken if of_photo else "")
    if "tagger" in given:
        return columns
    return replace(columns, owner=columns.owner or ("" if "owner" in given else columns.tagger), tagger="")


def names_one_tag(tags: Sequence[str]) -> bool:
    return all(plain_name(column).rstrip("0123456789") in _ONE_TAG.split() for column in tags)


def _stand_in_for_id(table: Table, found: dict[str, str], tags: Sequence[str]) -> str:
    others = [
        column
        for column in table.header
        if column not in (*tags, found["tagger"], found["taken"]) and plain_name(column) not in {"timestamp", "time"}
    ]
    if found["tagger"] and names_one_tag(tags) and len(others) == 1:  # a user, a tag, and the thing that was tagged
        return others[0]
    return found["image"] or found["page"] or ("" if table.typed else found["title"])


def _given(table: Table, role: str, names: str) -> list[str]:
    if names == "-" or (role == "id" and names == ROW_NUMBER and names not in table.header):
        return [] if names == "-" else [ROW_NUMBER]
    by_name = {plain_name(column): column for column in table.header} | {column: column for column in table.header}
    wanted = names.split(",") if role == "tags" and names not in by_name else [names]
    for name in wanted:
        if name not in by_name and plain_name(name) not in by_name:
            raise Refused(f"{table.label}: --{role}-column {name!r} is none of {', '.join(table.header[:40])}.")
    return [by_name.get(name) or by_name[plain_name(name)] for name in wanted]


def _tag_columns(table: Table, free: dict[str, str]) -> list[str]:
    """Return the likeliest column, with its numbered siblings: Keyword 1, Keyword 2."""
    for usual in USUAL_NAMES["tags"]:
        if found := [column for name, column in free.items() if name.rstrip("0123456789") == usual]:
            return sorted(found, key=table.header.index)
    raise _missing(table, "tags", "--tags-column")


def _missing(table: Table, what: str, option: str) -> Refused:
    columns = ", ".join(repr(column[:40]) for column in table.header[:40])
    if table.typed:
        return table.refusal(1, f"no key holds {what}, of {columns or 'none'}. Name it with {option}")
    return Refused(
        f"{table.label}: no column of {what} was recognised among {columns}. Name it with {option}. "
        "If the table has no header, name all its columns with --columns."
    )


def _holds_pictures(sample: Sequence[Row], column: str) -> bool:
    values = [str(row[column]) for _, row in sample if row.get(column)]
    return sum(bool(_PICTURE_NAME.search(value)) for value in values) > len(values) / 2


def _rows_are_taggings(columns: Columns, sample: Sequence[Row]) -> bool:
    ids = [str(row.get(columns.id, number)) for number, row in sample]
    if names_one_tag(columns.tags) and len(columns.tags) == 1:
        lists = sum(bool(re.search("[;,|]", str(row.get(columns.tags[0])))) for _, row in sample)
        return len(set(ids)) < len(ids) or (bool(columns.tagger) and lists <= len(sample) / 2)
    # Bookmark dumps have a row for each user's list of tags. One repeated id is more likely a mistake.
    posts = {(photo, str(row.get(columns.tagger))) for photo, (_, row) in zip(ids, sample, strict=True)}
    return len(posts) - len(set(ids)) > max(1, len(sample) / 20)
