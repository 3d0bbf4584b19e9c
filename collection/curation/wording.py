"""Each action in a curator's words: what it is called, what it needs, and how a rule reads."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from collection.rulebook import Action, Entry
from collection.text import counted


class Wording(NamedTuple):
    label: str
    sentence: str
    tag: str = ""  # what the field holds; empty where the action has no use for it
    target: str = ""
    on_photo: bool = False
    target_optional: bool = False


WORDING: dict[str, Wording] = {
    Action.MERGE: Wording("Merge a tag", "merge “{tag}” into “{target}”", "tag", "tag to merge into"),
    Action.RENAME: Wording("Rename a tag", "rename “{tag}” to “{target}”", "tag", "new name"),
    Action.IMPLY: Wording("Let a tag imply another", "let “{tag}” imply “{target}”", "tag", "tag to imply"),
    Action.HIDE: Wording("Hide a tag", "hide “{tag}”", "tag"),
    Action.HIDE_PATTERN: Wording("Hide tags by pattern", "hide tags like “{tag}”", "pattern"),
    Action.HIDE_USER: Wording("Hide a user", "hide the user “{tag}”", "user"),
    Action.KIND: Wording("Set a tag’s kind", "count “{tag}” among “{target}”", "tag", "kind"),
    Action.NAME_FACET: Wording("Name a facet", "name the facet “{tag}” “{target}”", "facet", "new title"),
    Action.PIN_FACET: Wording("Pin a facet", "pin the facet “{tag}”", "facet"),
    Action.BAN_FACET: Wording("Ban a facet", "ban the facet “{tag}”", "facet"),
    Action.PIN_VALUE: Wording("Pin a value", "pin “{tag}” in the facet “{target}”", "tag", "facet"),
    Action.BAN_VALUE: Wording("Ban a value", "ban “{tag}” from the facet “{target}”", "tag", "facet", False, True),
    Action.MOVE_CATEGORY: Wording("Move a category", "move “{tag}” under “{target}”", "tag", "new parent"),
    Action.PIN_CATEGORY: Wording("Pin a category", "pin “{tag}” to the directory’s top level", "tag"),
    Action.SETTING: Wording("Change a setting", "set {tag} to “{target}”", "setting", "value", False, True),
    Action.HIDE_PHOTO: Wording("Hide a photo", "hide {photo}", on_photo=True),
    Action.ADD_TAG: Wording("Tag a photo", "add “{tag}” to {photo}", "tag", on_photo=True),
    Action.REMOVE_TAG: Wording("Untag a photo", "remove “{tag}” from {photo}", "tag", on_photo=True),
    Action.EDIT_PHOTO: Wording("Edit a photo", "set the {tag} of {photo} to “{target}”", "field", "value", True, True),
}
WITHOUT_TARGET: dict[str, str] = {
    Action.BAN_VALUE: "ban “{tag}” from all facets",
    Action.SETTING: "set {tag} to its default",
    Action.EDIT_PHOTO: "clear the {tag} of {photo}",
}
FIELD_NAMES = {"taken": "date", "license": "licence"}


def phrase(entry: Entry, photos: str = "") -> str:
    """Say what a rule does, for the middle of a sentence."""
    sentence = WORDING[entry.action].sentence
    if not entry.target:
        sentence = WITHOUT_TARGET.get(entry.action, sentence)
    tag = FIELD_NAMES.get(entry.tag, entry.tag) if entry.action == Action.EDIT_PHOTO else entry.tag
    return sentence.format(tag=tag, target=entry.target, photo=photos or f"photo {entry.photo} of {entry.source}")


def sentence(entry: Entry) -> str:
    return _capitalised(phrase(entry))


def summary(entries: Sequence[Entry]) -> str:
    """Say in one line what several rules do. The same rule on many photos counts as one."""
    if len({(entry.source, entry.photo) for entry in entries}) == 1:
        phrases = [phrase(entry, "it" if place else "") for place, entry in enumerate(entries)]
    else:
        alike = Counter(entry[:3] for entry in entries)
        phrases = [phrase(Entry(*rule), counted(photos, "photo")) for rule, photos in alike.items()]
    if len(phrases) > 3:
        phrases = [*phrases[:2], f"and {len(phrases) - 2:,} more"]
    return _capitalised(", ".join(phrases))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
