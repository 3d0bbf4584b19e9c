"""Why a rule is suggested, in words and figures that a curator can check."""

from dataclasses import dataclass

import numpy as np

from collection.index.subset import Subset
from collection.index.view import Index
from collection.text import counted
from facets.meaning.model import NO_KIND, Meanings, Noise, Reason
from facets.suggestions.queue import HIDE

MERGE_REASONS = {
    Reason.SPELLING: ("Spelling", "Two ways to write one word."),
    Reason.PLURAL: ("Plural", "The singular and the plural of one word."),
    Reason.TRANSLATION: ("Translation", "One name in two languages, or two words for one thing."),
    Reason.SYNONYM: ("Synonym", "They mean much the same."),
}
HIDE_REASONS = {
    Noise.PRIVATE: ("Private", "Only one person uses it."),
    Noise.AWARD: ("Award", "It reads like an award or a group."),
    Noise.MACHINE: ("Machine", "It reads as if a program wrote it."),
    Noise.EMPTY: ("Says little", "It is an opinion, or true of any picture."),
    Noise.FRAGMENT: ("Fragment", "It is a piece of a phrase."),
    Noise.EVERYWHERE: ("Everywhere", "Nearly every photo has it, so it tells none apart."),
}
PHOTOS_READ, COMPANIONS = 60, 4


@dataclass(frozen=True)
class Evidence:
    label: str
    sentences: list[str]


def evidence_for(index: Index, meanings: Meanings, tag: int, head: int, reason: int) -> Evidence:
    photos = index.with_any([tag])
    company = _company(photos, tag)
    if head == HIDE:
        label, why = HIDE_REASONS[Noise(reason)]
        return Evidence(label, [why, *_listing("Often beside", index, company)])
    label, why = MERGE_REASONS[Reason(reason)]
    sentences = [why]
    kind = meanings.kind_of.item(head)
    if kind != NO_KIND and kind == meanings.kind_of[tag] and meanings.kinds.named[kind]:
        sentences.append(f"Both are among {meanings.kinds.titles[kind]}.")
    if both := photos.count_any([[head]]).item():
        sentences.append(f"{counted(both, 'photo')} {'has' if both == 1 else 'have'} both.")
    others = set(_company(index.with_any([head]), head))
    return Evidence(
        label, sentences + _listing("Both stand beside", index, [each for each in company if each in others])
    )


def _company(photos: Subset, tag: int) -> list[int]:
    """Return the visible tags on a sample of the photos, those that are most their own first."""
    index = photos.index
    tags, counts = np.unique(index.photo_tags.take(photos.sample(PHOTOS_READ)).items, return_counts=True)
    kept = (tags != tag) & (index.tag_counts[tags] > 0) & (counts >= min(2, photos.count))
    tags, counts = tags[kept], counts[kept]
    weights = counts * np.log1p(index.photo_count / index.tag_counts[tags])
    company: list[int] = tags[np.argsort(-weights, kind="stable")].tolist()
    return company


def _listing(words: str, index: Index, tags: list[int]) -> list[str]:
    return [f"{words} {', '.join(index.tag_names[tag] for tag in tags[:COMPANIONS])}."] if tags else []
