"""Which tags mean the same: spellings, plurals, translations and near synonyms, each with a confidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain
from typing import NamedTuple

import numpy as np

from collection.index.arrays import Numbers
from collection.text import fold
from facets.meaning.catalogue import load_catalogue
from facets.meaning.model import SURE, Reason, Variants
from facets.meaning.resemblance import Resemblance
from facets.meaning.senses import LANDMARKS, Sense, Source
from facets.meaning.spelling import singulars
from facets.meaning.usage import Usage

CERTAIN, LIKELY, POSSIBLE = 0.97, 0.75, 0.55
MOST_COMPARED = 3_000
NEAREST = 3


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
    found = chain(evidence.spellings(), evidence.plurals(), evidence.listed(), evidence.twins(), evidence.aliases())
    links = sorted(found, key=lambda link: (-link.confidence, link.one, link.other))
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
                yield Link(LIKELY, families.setdefault((sense.kind, family), row), row, Reason.SYNONYM)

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
        """Link tags that are used alike and spelt nearly alike: slips, and translations that no list has."""
        usage, senses = self.usage, self.senses
        shared = usage.users != 1 if usage.crowd else usage.counts > 1
        rows = [row for row in np.flatnonzero(shared)[:MOST_COMPARED].tolist() if self.forms[row].isalpha()]
        for first, row in self._used_alike(rows, 0.4):
            one, other = senses[first], senses[row]
            if one and other and (one.kind != other.kind or (one.concept and other.concept)):
                continue
            matcher = SequenceMatcher(None, self.forms[first], self.forms[row])
            if len(self.forms[row]) > 4 and matcher.real_quick_ratio() >= 0.8 and matcher.ratio() >= 0.8:
                yield Link(POSSIBLE, first, row, Reason.SPELLING)

    def aliases(self) -> Iterator[Link]:
        """Link the names of one landmark: they are used alike, and have the same thing besides their marker."""
        rows = [row for row, sense in enumerate(self.senses) if sense and sense.kind == LANDMARKS][:MOST_COMPARED]
        marker = load_catalogue().marker_pattern
        for first, row in self._used_alike(rows, 0.25):
            if all(sense and sense.concept for sense in (self.senses[first], self.senses[row])):
                continue
            one, other = (_letter_runs(marker.sub("", self.forms[each])) for each in (first, row))
            common = len(one & other) / max(1, min(len(one), len(other)))
            if common + self._company(first, row) >= 0.85:
                yield Link(LIKELY if common > 0.5 else POSSIBLE, first, row, Reason.SYNONYM)

    def _used_alike(self, rows: list[int], least: float) -> Iterator[tuple[int, int]]:
        """Yield each row after the few better supported ones whose contexts are most like its own."""
        contexts = self.usage.contexts[rows]
        company = np.tril(contexts @ contexts.T, -1)
        for _ in range(NEAREST if rows else 0):
            later, earlier = np.arange(len(rows)), company.argmax(axis=1)
            for place in np.flatnonzero(company[later, earlier] >= least).tolist():
                yield rows[earlier[place]], rows[place]
            company[later, earlier] = 0

    def _company(self, one: int, other: int) -> float:
        """Return how alike the tags' contexts are, or how often the rarer stands beside the other."""
        shares, rarer = self.usage.shares, max(one, other)
        span = slice(shares.indptr[rarer], shares.indptr[rarer + 1])
        beside = shares.data[span][shares.indices[span] == min(one, other)].sum()
        return float(max(beside, self.usage.contexts[one] @ self.usage.contexts[other]))


def _letter_runs(name: str) -> set[str]:
    return {name[start : start + 3] for start in range(len(name) - 2)}


def _accents(key: str) -> set[str]:
    return set() if key.isascii() else {letter for letter in key if letter.isalpha() and fold(letter) != letter}
