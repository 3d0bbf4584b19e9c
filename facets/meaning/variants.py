"""Which tags mean the same: spellings, plurals, translations and near synonyms, each with a confidence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from collection.index.arrays import Numbers
from collection.text import fold
from facets.meaning.model import SURE, Reason, Variants
from facets.meaning.resemblance import Resemblance
from facets.meaning.senses import LANDMARKS, Sense, Source
from facets.meaning.spelling import singulars
from facets.meaning.usage import Usage

CERTAIN, LIKELY, POSSIBLE = 0.97, 0.75, 0.55
MOST_COMPARED = 3_000


class Link(NamedTuple):
    confidence: float
    one: int
    other: int
    reason: Reason


@dataclass(frozen=True)
class Groups:
    """Numbered as the studied tags are."""

    heads: Numbers  # the best supported of a tag's sure variants
    families: Numbers  # the same, with doubtful ones counted in
    variants: Variants


def group_variants(usage: Usage, forms: Sequence[str], senses: Sequence[Sense | None], words: Resemblance) -> Groups:
    """Join tags by their surest links first, so that no doubtful link lies inside a sure group."""
    evidence = Evidence(usage, forms, senses, words)
    links = sorted({*evidence.spellings(), *evidence.plurals(), *evidence.listed(), *evidence.twins()}, reverse=True)
    parents = list(range(len(forms)))
    joined: dict[int, Link] = {}

    def root(row: int) -> int:
        while parents[row] != row:
            row = parents[row]
        return row

    def join(some: list[Link]) -> Numbers:
        for link in some:
            head, row = sorted((root(link.one), root(link.other)))
            # Doubtful links do not chain: what is like a variant need not be like its head.
            if head != row and (link.confidence >= LIKELY or {head, row} == {heads[link.one], heads[link.other]}):
                parents[row] = head
                joined[row] = link
        return np.array([root(row) for row in range(len(parents))], np.int32)

    heads = join([link for link in links if link.confidence >= SURE])
    families = join([link for link in links if link.confidence < SURE])
    rows = sorted(joined)
    targets = [heads[row] if heads[row] != row else parents[row] for row in rows]
    confidence = np.array([joined[row].confidence for row in rows], np.float32)
    reasons = np.array([joined[row].reason for row in rows], np.uint8)
    return Groups(heads, families, Variants(usage.tags[rows], usage.tags[targets], confidence, reasons))


class Evidence:
    def __init__(self, usage: Usage, forms: Sequence[str], senses: Sequence[Sense | None], words: Resemblance) -> None:
        self.usage, self.forms, self.senses, self.words = usage, forms, senses, words
        self.first: dict[str, int] = {}
        for row, form in enumerate(forms):
            self.first.setdefault(form, row)

    def spellings(self) -> Iterator[Link]:
        keys = self.usage.keys
        for row, form in enumerate(self.forms):
            if (first := self.first[form]) != row and any(map(str.isalnum, form)):
                # An accent can make another word: Ísland is not an island.
                sure = _accents(keys[row]) == _accents(keys[first]) or self._company(row, first) > 0.2
                yield Link(CERTAIN if sure else LIKELY, first, row, Reason.SPELLING)

    def plurals(self) -> Iterator[Link]:
        for form, row in self.first.items():
            singular = next((self.first[each] for each in singulars(form) if each in self.first), None)
            if singular is None:
                continue
            one, other = self.senses[singular], self.senses[row]
            if one and other and one.kind != other.kind:
                continue
            if one and other and one.concept and other.concept:
                continue
            alike = float(self.words.vectors[singular] @ self.words.vectors[row])
            used_alike = self._company(singular, row) > 0.2
            sure = bool(one) == bool(other) and len(form) > 4 and (alike > 0.75 or (used_alike and not alike))
            if sure or used_alike or alike > 0.6:
                yield Link(SURE + 0.02 if sure else LIKELY, singular, row, Reason.PLURAL)

    def listed(self) -> Iterator[Link]:
        """Link the words that the catalogue or the gazetteer gives for one thing."""
        concepts: dict[tuple[str, str], int] = {}
        families: dict[tuple[str, str], int] = {}
        for row, sense in enumerate(self.senses):
            if sense and sense.concept and (first := concepts.setdefault((sense.kind, sense.concept), row)) != row:
                yield self._listed_link(first, row)
            elif sense and (family := sense.family or sense.concept):
                if (first := families.setdefault((sense.kind, family), row)) != row:
                    yield Link(LIKELY, first, row, Reason.SYNONYM)

    def _listed_link(self, first: int, row: int) -> Link:
        one, other = self.forms[first], self.forms[row]
        reason = Reason.TRANSLATION
        if one in singulars(other) or other in singulars(one):
            reason = Reason.PLURAL
        elif one in other or other in one:
            reason = Reason.SPELLING
        sure = (self._is_as_listed(first) and self._is_as_listed(row)) or self._company(first, row) > 0.2
        return Link(CERTAIN if sure else LIKELY, first, row, reason)

    def _is_as_listed(self, row: int) -> bool:
        sense = self.senses[row]
        assert sense
        if sense.source is Source.GAZETTEER:
            return sense.belief >= 0.8
        return _accents(self.usage.keys[row]) <= _accents(sense.spelling) and sense.belief >= 0.8

    def twins(self) -> Iterator[Link]:
        """Link tags that are used alike, and are spelt alike or are two names for one landmark."""
        usage, senses = self.usage, self.senses
        by_kind = defaultdict(list)
        for row in np.flatnonzero(
            usage.users[:MOST_COMPARED] != 1 if usage.crowd else usage.counts[:MOST_COMPARED] > 1
        ):
            sense = senses[row]
            if self.forms[row].isalpha() and len(self.forms[row]) > 4:
                by_kind[sense.kind if sense and sense.kind == LANDMARKS else ""].append(row)
        for kind, listed in by_kind.items():
            rows = np.array(listed)
            contexts = usage.contexts[rows]
            company = np.tril(contexts @ contexts.T, -1)
            for later, earlier in enumerate(company.argmax(axis=1).tolist()):
                row, first, likeness = rows.item(later), rows.item(earlier), company[later, earlier]
                if likeness < 0.5:
                    continue
                one, other = senses[first], senses[row]
                if one and other and (one.kind != other.kind or (one.concept and other.concept)):
                    continue
                if kind and likeness > 0.7:
                    yield Link(POSSIBLE, first, row, Reason.SYNONYM)
                elif SequenceMatcher(None, self.forms[first], self.forms[row]).ratio() >= 0.8:
                    yield Link(POSSIBLE, first, row, Reason.SPELLING)

    def _company(self, one: int, other: int) -> float:
        return float(self.usage.contexts[one] @ self.usage.contexts[other])


def _accents(key: str) -> set[str]:
    return set() if key.isascii() else {letter for letter in key if letter.isalpha() and fold(letter) != letter}
