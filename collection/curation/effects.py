"""What rules affect: shown before they are made, and afterwards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from collection.curation.outlook import Outlook
from collection.curation.wording import WORDING
from collection.index.bitmaps import packed
from collection.index.mask import keys_matching
from collection.index.subset import Subset
from collection.rulebook import Action, Entry
from collection.text import counted, tag_key

MOST_LISTED = 60
CONSEQUENCES: dict[str, str] = {
    Action.MERGE: "Old links keep working, and lead to the merged tag.",
    Action.RENAME: "Old links keep working, and lead to the new name.",
    Action.IMPLY: "This also holds for photos that are imported later.",
    Action.HIDE: "The photos stay. The tag leaves every page, count and download.",
    Action.HIDE_PATTERN: "The photos stay. Tags that are imported later are hidden too, if they match.",
    Action.HIDE_USER: "Their photos and their name leave every page, count and download.",
    Action.HIDE_PHOTO: "A hidden photo leaves every page, count and download, and so does its picture.",
    Action.KIND: "The tag stands in that kind's facet, and similar tags may follow it. A new title adds a kind.",
    Action.NAME_FACET: "The facet has this title wherever it appears.",
    Action.PIN_FACET: "The facet comes first wherever it has values.",
    Action.BAN_FACET: "The facet appears nowhere. Its tags can still be searched for.",
    Action.PIN_VALUE: "The value is in that facet wherever the facet appears and the tag has photos.",
    Action.BAN_VALUE: "The tag stays on its photos, and can still be searched for.",
    Action.MOVE_CATEGORY: "The category takes its subcategories with it.",
    Action.PIN_CATEGORY: "The category takes its subcategories with it.",
    Action.SETTING: "This holds for the whole site.",
}


@dataclass(frozen=True)
class Effect:
    photos: Subset | None  # None for a rule that is not about particular photos
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)  # the keys of the commonest that a pattern matches


def effect_of(outlook: Outlook, rules: Sequence[Entry], made: bool = False) -> Effect:
    """Describe rules that share their action and target. Once they are `made`, their tags are no longer apart."""
    action, index = rules[0].action, outlook.index
    general = [CONSEQUENCES[action]] if action in CONSEQUENCES else []
    if WORDING[action].on_photo:
        photos = Subset(index, outlook.photos_named(rules))
        return Effect(photos, general, [] if photos.count else [_resting("The photo is not in the collection")])
    if action == Action.HIDE_PATTERN:
        matching = np.zeros(index.tag_count, np.bool_)
        for rule in rules:
            matching[keys_matching(index.tag_keys, rule.tag)] = True
        tags = np.flatnonzero(matching & (index.tag_counts > 0)).astype(np.int32)
        notes = [f"This matches {counted(len(tags), 'tag')}.", *general]
        return Effect(Subset(index, index.tagged(tags)), notes, tags=index.tag_keys.take(tags[:MOST_LISTED]).tolist())
    if action == Action.HIDE_USER:
        users = {rule.tag: index.owner_names.find(rule.tag) for rule in rules}
        photos = Subset(index, packed(np.isin(index.owners, [user for user in users.values() if user is not None])))
        unknown = [_resting(f"There is no user “{name}”") for name, user in users.items() if user is None]
        return Effect(photos, general, unknown)
    if WORDING[action].tag != "tag":
        return Effect(None, general)

    keys = list(dict.fromkeys(outlook.rules.resolved(rule.tag) for rule in rules))
    photos = Subset(index, outlook.with_any(keys))
    warnings = [_resting(f"No photo has “{outlook.name(key)}”") for key in keys if not outlook.count(key)]
    if made or action not in (Action.MERGE, Action.RENAME, Action.IMPLY):
        return Effect(photos, general, warnings)
    target = outlook.rules.resolved(rules[0].target)
    if keys == [target]:
        return Effect(photos, general, warnings)
    had = outlook.photos_with(target)
    gaining = Subset(index, photos.bits & ~had.bits)
    name = outlook.name(target) if had.count else rules[0].target
    growth = f"“{name}” goes from {had.count:,} to {counted(had.count + gaining.count, 'photo')}."
    if action != Action.IMPLY and not outlook.hidden_by(target):
        patterned = (key for key in keys if (hider := outlook.hidden_by(key)) and hider.action == Action.HIDE_PATTERN)
        warnings += [f"A pattern hides “{outlook.name(key)}”, but will not hide “{name}”." for key in patterned]
    warnings += _about_target(outlook, rules[0], had.count)
    return Effect(gaining if action == Action.IMPLY else photos, [growth] * bool(had.count) + general, warnings)


def _about_target(outlook: Outlook, rule: Entry, photos: int) -> Iterator[str]:
    target = outlook.rules.resolved(rule.target)
    if target != tag_key(rule.target):
        yield f"“{rule.target}” has itself become “{outlook.name(target)}”."
    if photos and rule.action == Action.RENAME:
        yield f"There is already a tag “{outlook.name(target)}”, so the two become one."
    if not photos and rule.action != Action.RENAME:
        yield f"“{rule.target}” is a new tag. Check its spelling."
    if outlook.hidden_by(target):
        result = "visitors will not see it" if rule.action == Action.IMPLY else "what joins it is hidden too"
        yield f"“{outlook.name(target)}” is hidden, so {result}."


def _resting(reason: str) -> str:
    return f"{reason} just now. The rule waits until an import brings it."
