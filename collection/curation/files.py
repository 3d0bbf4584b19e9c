"""Rules as a table, to carry them between sites."""

from pathlib import Path
from typing import IO

from collection.curation.entries import tidied
from collection.curation.writing import add_rules
from collection.errors import Refused
from collection.models import Change, Rule
from collection.rulebook import Entry, in_force
from collection.spreadsheets import read_table
from collection.text import counted

COLUMNS = ("action", "tag", "target", "source", "id")
MOST_BYTES = 32 * 2**20


def rules_table() -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """Return the header and rows of the rules in force. The last two columns are there only for rules on photos."""
    entries = list(Rule.entries().values())
    holding = [entries[place] for place in in_force(entries)]
    width = len(COLUMNS) if any(entry.photo for entry in holding) else 3
    return COLUMNS[:width], [entry[:width] for entry in holding]


def import_rules(file: Path | IO[bytes], author: object) -> tuple[Change | None, str]:
    """Add all of a table's rules or, raising `Refused`, none. Return the change and a report."""
    name = Path(getattr(file, "name", "The table")).name
    size = file.stat().st_size if isinstance(file, Path) and file.is_file() else getattr(file, "size", 0)
    if size > MOST_BYTES:
        raise Refused(f"{name} is too large for a file of rules: the limit is {MOST_BYTES // 2**20} MB.")
    entries = []
    for line, cells in read_table(file, COLUMNS[:2], COLUMNS[2:]):
        try:
            entries.append(tidied(Entry._make(cells[column] for column in COLUMNS)))
        except Refused as refusal:
            raise Refused(f"{name}, line {line}: {refusal}") from None
    change = add_rules(entries, author, f"Import the rules of {name}")
    added = change.rules.count() if change else 0
    return change, f"{name}: {counted(added, 'rule')} added, {len(entries) - added:,} already there."
