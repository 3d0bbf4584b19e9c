"""Splitting a cell into its tags."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from statistics import mean

from collection.errors import Refused
from collection.sources.tables.json_rows import decode

SEPARATORS = {";": "semicolons", "|": "vertical bars", "\n": "line breaks", ",": "commas", " ": "spaces"}
SEPARATOR_WORDS = {"space": " ", "none": "", "tab": "\t", "newline": "\n", "comma": ",", "semicolon": ";"}
_QUOTED = re.compile(r'"[^"]*"')


def split_tags(cell: str, separator: str) -> list[str]:
    """Split a cell. One that holds a JSON or Python list needs no separator, and quotes keep a tag together."""
    if cell.startswith("[") and (listed := _listed(cell)) is not None:
        return listed
    if not separator:
        return [cell]
    if '"' in cell:
        tags = [quoted.replace('""', '"') or bare for quoted, bare in _tag_pattern(separator).findall(cell)]
    else:
        tags = cell.split(None if separator == " " else separator)
    if separator == " " and all(tag.startswith("#") for tag in tags):
        return [tag[1:] for tag in tags]
    return tags


def choose_separator(cells: Sequence[str], one_tag_each: bool) -> str:
    """Return what stands between the tags in a column's cells, or nothing if each cell is one tag."""
    plain = [_QUOTED.sub("_", cell) for cell in cells if cell and not (cell[0] == "[" and _listed(cell) is not None)]
    counts = {separator: sum(separator in cell for cell in plain) for separator in SEPARATORS}
    spaces = counts.pop(" ")
    if one_tag_each and max(counts.values()) <= len(plain) / 2:
        return ""
    # Tags often hold commas ("man, old") and seldom the others, so commas have to be far commoner to win.
    commas = counts.pop(",")
    best, second = sorted(counts, key=lambda separator: -counts[separator])[:2]
    if commas > 4 * counts[best] and commas > spaces / 10:
        return ","
    if counts[best] > spaces / 10:
        rival = "," if commas > 2 * counts[best] else second if counts[second] > counts[best] / 2 else ""
        if not rival:
            return best
        example = next(cell for cell in plain if rival in cell)
        raise _doubt(f"{SEPARATORS[best]} or {SEPARATORS[rival]} could separate the tags in {example[:80]!r}")
    if not spaces:
        return ""
    hashtags = all(word.startswith("#") for cell in plain for word in cell.split())
    lower_case = sum(cell == cell.lower() for cell in plain) > 0.8 * len(plain)
    if hashtags or (lower_case and mean(len(cell.split()) for cell in plain) >= 3):
        return " "
    example = next(cell for cell in plain if " " in cell)
    raise _doubt(f"{example[:80]!r} could be one tag or several")


def _doubt(cause: str) -> Refused:
    return Refused(f"{cause}. Say which with --tag-separator (such as ';', ',', space or none)")


@cache
def _tag_pattern(separator: str) -> re.Pattern[str]:
    between = r"\s" if separator == " " else re.escape(separator)
    return re.compile(rf' *"((?:[^"]|"")+)" *?(?:{between}|$)|((?:(?!{between}).)+)(?:{between})?', re.S)


def _listed(cell: str) -> list[str] | None:
    if cell.endswith("]"):
        for parse in (decode, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                items = parse(cell)
                if isinstance(items, list) and all(isinstance(item, str | int) for item in items):
                    return list(map(str, items))
    return None
