"""An index straight from records, with no database: for experiments, benchmarks and tests."""

import secrets
from array import array
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import count

import numpy as np

from collection.index.facts import PhotoRow, SourceInfo, Tables, build_facts
from collection.index.snapshot import build_snapshot
from collection.index.store import read_only
from collection.index.view import Index
from collection.records import Record
from collection.rulebook import Action, Entry, RuleBook
from collection.text import tag_key, tidy

SOURCE = "records"


def index_from_records(records: Iterable[Record], entries: Iterable[Entry] = ()) -> Index:
    rules = RuleBook(entries)
    facts = read_only(build_facts(_tables(records), rules.of(Action.EDIT_PHOTO)))
    return Index(secrets.token_hex(), facts, read_only(build_snapshot(facts, rules)), rules)


def _tables(records: Iterable[Record]) -> Tables:
    tags, users, spellings = (defaultdict[str, int](count(1).__next__) for _ in range(3))

    @cache
    def rows_of(text: str) -> tuple[int, int]:
        return tags[tag_key(text)], spellings[tidy(text)]

    photos, taggings = [], array("i")
    for row, record in enumerate(records, 1):
        taken = record.taken.isoformat(timespec="seconds") if record.taken else ""
        links = (record.image, record.page, record.license, record.width, record.height)
        photos.append(PhotoRow(row, SOURCE, record.id, record.title, record.owner, taken, *links))
        for text in filter(str.strip, record.tags):
            tag, spelling = rows_of(text)
            for user in (record.taggers or {}).get(text) or [record.owner]:
                taggings.extend((row, tag, users[user] if user else 0, spelling))
    names = ({row: text for text, row in table.items()} for table in (tags, users, spellings))
    return Tables([SourceInfo(SOURCE)], photos, np.array(taggings, np.int32).reshape(-1, 4), *names)
