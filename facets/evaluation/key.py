"""An answer key: which dimensions a tag is a value of, and which tags mean the same."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from collection.errors import Refused
from collection.sources.files import InputFile

LARGEST_KEY = 32_000_000  # bytes
SHAPE = 'A key looks like {"dimensions": {"Years": ["2008", "2009"]}, "synonyms": [["italy", "italia"]]}.'


@dataclass(frozen=True)
class Key:
    by_spelling: Mapping[str, set[str]]
    meanings: Mapping[str, str]

    def dimensions(self, tag: str) -> set[str]:
        return self.by_spelling.get(_spelling(tag), set())

    def meaning(self, tag: str) -> str:
        spelling = _spelling(tag)
        return self.meanings.get(spelling, spelling)


def read_key(path: Path) -> Key:
    content = InputFile(path, str(path)).head(LARGEST_KEY + 1)
    if len(content) > LARGEST_KEY:
        raise Refused(f"{path}: a key may be at most {LARGEST_KEY // 10**6} MB.")
    try:
        return parse_key(content)
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None


def parse_key(content: bytes) -> Key:
    try:
        document = json.loads(content, object_pairs_hook=_object, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise Refused(f"line {error.lineno}, column {error.colno} is not JSON ({error.msg}). {SHAPE}") from None
    except UnicodeDecodeError:
        raise Refused("the text is not UTF-8. Save it in that encoding.") from None
    except RecursionError:
        raise Refused(f"it is nested too deeply. {SHAPE}") from None
    dimensions = document.get("dimensions") if isinstance(document, dict) else None
    if not (dimensions and isinstance(dimensions, dict)):
        raise Refused(f'it names no "dimensions". {SHAPE}')
    synonyms = document.get("synonyms") or []
    if not isinstance(synonyms, list):
        raise Refused(f'"synonyms" is not a list of lists. {SHAPE}')

    by_spelling = defaultdict(set)
    for dimension, tags in dimensions.items():
        for spelling in _spellings(tags, f"the dimension “{dimension}”"):
            by_spelling[spelling].add(dimension)
    groups = [_spellings(group, f"group {number} of the synonyms") for number, group in enumerate(synonyms, 1)]
    return Key(dict(by_spelling), {spelling: group[0] for group in groups for spelling in group})


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members: dict[str, object] = {}
    for name, value in pairs:
        if name in members:
            raise Refused(f"“{name}” is named twice. Join the two.")
        members[name] = value
    return members


def _spellings(tags: object, place: str) -> list[str]:
    if not (isinstance(tags, list) and all(isinstance(tag, str) for tag in tags)):
        raise Refused(f"{place} is not a list of tags. {SHAPE}")
    return [spelling for tag in tags if (spelling := _spelling(tag))]


def _spelling(tag: str) -> str:
    # Flickr squashes tags, so a key's "new york" must find "newyork".
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", tag).casefold())
