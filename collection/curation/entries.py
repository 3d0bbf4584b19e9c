"""One rule by itself: its tidy form, and when two rules say the same."""

from collection.curation.wording import WORDING
from collection.errors import Refused
from collection.importing.cleaning import checked
from collection.index.facts import EDITABLE_FIELDS
from collection.rulebook import Action, Entry
from collection.sources import limits
from collection.sources.dates import parse_date
from collection.text import tag_key, tidy

# The other actions' targets are shown as they are written, so their case matters.
TARGET_BY_KEY = (Action.MERGE, Action.IMPLY, Action.KIND, Action.PIN_VALUE, Action.BAN_VALUE)


def tidied(entry: Entry) -> Entry:
    """Return the rule as it is stored, or refuse it."""
    action = tidy(entry.action).lower().replace(" ", "_").replace("-", "_")
    if action not in WORDING:
        raise Refused(f"“{entry.action[:40]}” is not an action. Choose from: {', '.join(Action)}.")
    target_limit = limits.TEXT_LENGTH if action in (Action.EDIT_PHOTO, Action.SETTING) else limits.TAG_LENGTH
    entry = Entry(
        action,
        checked(tidy(entry.tag), "The tag", limits.TAG_LENGTH),
        checked(tidy(entry.target), "The target", target_limit),
        checked(tidy(entry.source), "The source", limits.NAME_LENGTH),
        checked(entry.photo, "The photo's id", limits.TEXT_LENGTH),
    )
    _check_fields(entry)
    return _tidied_edit(entry) if action == Action.EDIT_PHOTO else entry


def identity(entry: Entry) -> Entry:
    """Return a value that is equal for two rules exactly if they say the same."""
    tag = entry.tag if entry.action == Action.HIDE_USER else tag_key(entry.tag)
    target = tag_key(entry.target) if entry.action in TARGET_BY_KEY else entry.target
    return Entry(entry.action, tag, target, entry.source, entry.photo)


def _check_fields(entry: Entry) -> None:
    wording = WORDING[entry.action]
    needs = (wording.tag, wording.target, "photo's source" * wording.on_photo, "photo's id" * wording.on_photo)
    for column, need, text in zip(("tag", "target", "source", "id"), needs, entry[1:], strict=True):
        if text and not need:
            raise Refused(f"A {entry.action} rule has no {column}, but this one has “{text[:40]}”.")
        if need and not text and not (column == "target" and wording.target_optional):
            raise Refused(f"A {entry.action} rule needs the {need}.")


def _tidied_edit(entry: Entry) -> Entry:
    field = entry.tag.lower()
    if field not in EDITABLE_FIELDS:
        raise Refused(f"A photo has no field “{entry.tag}” to edit. It has: {', '.join(EDITABLE_FIELDS)}.")
    if field != "taken":
        return entry._replace(tag=field)
    try:
        taken = parse_date(entry.target)
    except ValueError:
        raise Refused(f"“{entry.target[:40]}” is not a date. Write it like 2010-08-14 18:23.") from None
    return entry._replace(tag=field, target=taken.isoformat(timespec="seconds") if taken else "")
