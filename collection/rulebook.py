"""Curators' rules as plain values, for the code that applies them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, TypeVar

from collection.text import tag_key

Tag = TypeVar("Tag")


class Action(StrEnum):
    """What a rule does. The comments say what its `tag` and `target` hold."""

    MERGE = "merge"  # a tag; the tag that it becomes
    RENAME = "rename"  # a tag; its new name
    IMPLY = "imply"  # a tag; the tag that its photos also get
    HIDE = "hide"  # a tag
    HIDE_PATTERN = "hide_pattern"  # a pattern, in which * is any text and ? any one character
    HIDE_USER = "hide_user"  # a user, whose photos are hidden
    KIND = "kind"  # a word; the title of its kind, known or new
    NAME_FACET = "name_facet"  # a facet's mined title; the title to show
    PIN_FACET = "pin_facet"  # a facet's mined title
    BAN_FACET = "ban_facet"  # a facet's mined title
    PIN_VALUE = "pin_value"  # a tag; the mined title of the facet that it must be in
    BAN_VALUE = "ban_value"  # a tag; the mined title of the facet that it must stay out of, or nothing for all
    MOVE_CATEGORY = "move_category"  # a tag; the tag or top-level group that it goes under
    PIN_CATEGORY = "pin_category"  # a tag, which goes to the directory's top level
    SETTING = "setting"  # a setting's name, such as facets.overlap; its value, or nothing for the default
    # These name a photo in `source` and `photo`.
    HIDE_PHOTO = "hide_photo"
    ADD_TAG = "add_tag"  # a tag
    REMOVE_TAG = "remove_tag"  # a tag
    EDIT_PHOTO = "edit_photo"  # a field: title, owner, taken or license; its value


HIDING = (Action.HIDE, Action.HIDE_PATTERN, Action.HIDE_USER, Action.HIDE_PHOTO)
ALIASING = (Action.MERGE, Action.RENAME)
SETTING_AREAS = ("facets", "directory")
# Rules that answer one question about their tag, so that a later answer replaces an earlier one.
QUESTIONS: dict[str, str] = {
    Action.KIND: "kind",
    Action.NAME_FACET: "title",
    Action.PIN_VALUE: "facet",
    Action.MOVE_CATEGORY: "place",
    Action.PIN_CATEGORY: "place",
    Action.SETTING: "value",
    Action.ADD_TAG: "tagged",
    Action.REMOVE_TAG: "tagged",
    Action.EDIT_PHOTO: "field",
}


class Entry(NamedTuple):
    """One rule, without its author and date."""

    action: str
    tag: str = ""
    target: str = ""
    source: str = ""
    photo: str = ""


class RuleBook:
    """All rules, in the order in which they were made."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._by_action: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            self._by_action[entry.action].append(entry)

    def of(self, *actions: Action) -> list[Entry]:
        return [entry for action in actions for entry in self._by_action.get(action, ())]

    @cached_property
    def aliases(self) -> dict[str, str]:
        """The key that each merged or renamed key ends up as."""
        pairs = ((tag_key(entry.tag), tag_key(entry.target)) for entry in self.of(*ALIASING))
        steps = {key: target for key, target in pairs if key != target}
        ends = {}
        for key in steps:
            path = {key}
            end = key
            while end in steps and steps[end] not in path:
                end = steps[end]
                path.add(end)
            if end != key:
                ends[key] = end
        return ends

    def resolved(self, text: str) -> str:
        """Return the key of the tag that a text names, after all merging and renaming."""
        key = tag_key(text)
        return self.aliases.get(key, key)

    def question(self, entry: Entry) -> Hashable | None:
        """Return what a rule decides, if it is one that a later rule can replace."""
        if entry.action == Action.RENAME and tag_key(entry.tag) == tag_key(entry.target):
            return "spelling", tag_key(entry.tag)
        if (question := QUESTIONS.get(entry.action)) is None:
            return None
        subject = self.resolved(entry.tag) if question in ("tagged", "place", "facet") else tag_key(entry.tag)
        return question, subject, entry.source, entry.photo

    def settings(self, area: str) -> dict[str, str]:
        """Return the saved settings of `facets` or `directory`, by their names without the area."""
        prefix = f"{area}."
        saved = (entry for entry in self.of(Action.SETTING) if entry.target)
        return {entry.tag.removeprefix(prefix): entry.target for entry in saved if entry.tag.startswith(prefix)}


def in_force(entries: Sequence[Entry]) -> list[int]:
    """Return the positions of the rules that no later one replaces. Deleting the later one brings the earlier back."""
    names = RuleBook(entry for entry in entries if entry.action in ALIASING)
    return sorted({names.question(entry) or place: place for place, entry in enumerate(entries)}.values())


def book_of(entries: Sequence[Entry]) -> RuleBook:
    return RuleBook(entries[place] for place in in_force(entries))


def reachable(steps: Mapping[Tag, Iterable[Tag]], starts: Iterable[Tag]) -> set[Tag]:
    """Return these tags and all that the steps lead to, directly or through others."""
    reached = frontier = set(starts)
    while frontier := {further for near in frontier for further in steps.get(near, ())} - reached:
        reached = reached | frontier
    return reached
