"""Work out the meanings of an index's tags from every signal there is."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from collection.index.arrays import Flags, Numbers
from collection.index.store import read_only
from collection.index.view import Index
from collection.rulebook import Action, RuleBook
from facets.meaning.catalogue import Kind, load_catalogue
from facets.meaning.discovery import discover_kinds, stated_kinds
from facets.meaning.gazetteer import Gazetteer, gather_gazetteer
from facets.meaning.kinds import Entry, Register, first_listed
from facets.meaning.known import settle_kinds
from facets.meaning.lexicon import LONGEST, Lexicon
from facets.meaning.lineup import line_up
from facets.meaning.model import NO_KIND, Meanings, Noise, Stage, Vectors
from facets.meaning.noise import noise_by_spelling
from facets.meaning.resemblance import example_words, measure_resemblance
from facets.meaning.senses import Sense, Source
from facets.meaning.spelling import squash
from facets.meaning.usage import study_usage, unit
from facets.meaning.variants import Groups, group_variants
from facets.meaning.vectors import WordVectors

RULES = (Action.KIND, Action.PIN_VALUE)  # those that bear on meanings
MOST_EMBEDDED = 8_000
SMALL = 2_000  # a vocabulary in which even a tag on one photo is worth embedding
NEARLY_ALL = 0.95
WORD_SHARE = 0.9  # of the likeness of two tags; the rest is the company that they keep

Embed = Callable[[Sequence[str]], Vectors]


def no_vectors(words: Sequence[str]) -> Vectors:
    return np.zeros((len(words), 0), np.float32)


def work_out_meanings(index: Index, rules: RuleBook | None = None, vectors: WordVectors | None = None) -> Meanings:
    """Do all the work in one call, for experiments and tests. Raises ModelError."""
    reading = Reading(index, rules or RuleBook(), gather_gazetteer())
    if vectors is None:
        return read_only(reading.meanings(no_vectors, Stage.OFF))
    vectors.learn(reading.words)
    return read_only(reading.meanings(vectors.of, Stage.COMPLETE))


class Reading:
    """All that can be learnt of the tags without the language model. Rows number the studied tags."""

    def __init__(self, index: Index, rules: RuleBook, gazetteer: Gazetteer) -> None:
        self.index, self.rules = index, rules
        taught = [(rule.tag, rule.target) for rule in rules.of(Action.KIND) if not first_listed(rule.target)]
        self.catalogue = load_catalogue().extended(taught)
        self.usage = usage = study_usage(index, index.find_tags(rule.tag for rule in rules.of(*RULES)))
        self.row_of = self._by_tag(np.arange(len(usage.tags), dtype=np.int32), -1)
        self.forms = [squash(key) for key in usage.keys]
        lexicon = Lexicon(self.catalogue, gazetteer, usage.keys, self.forms)
        self.proposals = [lexicon.senses(key, form) for key, form in zip(usage.keys, self.forms, strict=True)]
        self.stated = stated_kinds(usage.keys)
        self.unstated = np.ones(len(usage.tags), np.bool_)
        for row in (row for kind in self.stated for row in kind.rows.tolist()):
            self.proposals[row] = [sense for sense in self.proposals[row] if sense.source is Source.CURATOR]
            self.unstated[row] = False
        self.noise = noise_by_spelling(self.forms)
        self.private: Flags = (usage.users == 1) & usage.crowd

        matters = (usage.counts > 1) & ~self.private if len(usage.tags) > SMALL else np.ones(len(usage.tags), np.bool_)
        matters &= np.array([len(key) <= LONGEST for key in usage.keys], np.bool_)
        self.to_embed: Flags = matters & (matters.cumsum() <= MOST_EMBEDDED)

    @property
    def words(self) -> list[str]:
        """The words whose vectors the meanings depend on."""
        return example_words(self.catalogue) + [self.usage.keys[row] for row in np.flatnonzero(self.to_embed)]

    def meanings(self, embed: Embed, stage: Stage) -> Meanings:
        index, usage = self.index, self.usage
        unsure = np.array([any(map(_is_unsure, senses)) or not senses for senses in self.proposals], np.bool_)
        words = measure_resemblance(usage.keys, self.to_embed, unsure, self.catalogue, embed)
        senses = settle_kinds(self.proposals, usage, words, self.catalogue, self.unstated & (self.noise == Noise.NONE))
        noise = self._noise(senses)
        senses = [None if flag else sense for flag, sense in zip(noise.tolist(), senses, strict=True)]
        groups = group_variants(usage, self.forms, senses, words)

        described = np.flatnonzero(self.to_embed)
        vectors = np.zeros((len(usage.tags), words.vectors.shape[1] + usage.contexts.shape[1]), np.float32)
        parts = words.vectors[described] * WORD_SHARE**0.5, usage.contexts[described] * (1 - WORD_SHARE) ** 0.5
        vectors[described] = unit(np.hstack(parts))

        register = Register(len(usage.tags))
        register.add_known(senses, groups.heads, self.catalogue)
        # A variant that one person uses is still a variant.
        noise[(noise == Noise.PRIVATE) & (noise[groups.heads] == Noise.NONE)] = Noise.NONE
        self._discover(register, groups, vectors, noise)
        pinned = self._place(register, groups.heads)
        noise[register.source[groups.heads] == Source.CURATOR] = Noise.NONE

        all_noise = np.where((index.tag_users == 1) & (index.tag_counts > 0) & usage.crowd, Noise.PRIVATE, Noise.NONE)
        all_noise[usage.tags] = noise
        head_of = np.arange(index.tag_count, dtype=np.int32)
        head_of[usage.tags] = usage.tags[groups.heads]
        kind_of = np.where(noise == Noise.NONE, register.kind_of[groups.heads], NO_KIND).astype(np.int32)
        return Meanings(
            kinds=register.kinds(),
            kind_of=self._by_tag(kind_of, NO_KIND),
            fit=self._by_tag(register.fit[groups.heads], 0),
            source=self._by_tag(register.source[groups.heads], 0),
            position=self._by_tag(register.position[groups.heads], 0),
            noise=all_noise.astype(np.uint8),
            variants=groups.variants,
            head_of=head_of,
            vector_of=self._by_tag(np.where(self.to_embed, self.to_embed.cumsum() - 1, -1).astype(np.int32), -1),
            vectors=vectors[described],
            lineup=line_up(usage, kind_of, register.fit, groups, pinned, index.tag_count),
            stage=str(stage),
        )

    def _by_tag(self, by_row: NDArray[Any], default: int) -> NDArray[Any]:
        spread = np.full(self.index.tag_count, default, by_row.dtype)
        spread[self.usage.tags] = by_row
        return spread

    def _noise(self, senses: Sequence[Sense | None]) -> NDArray[np.uint8]:
        sources = np.array([sense.source if sense else Source.NONE for sense in senses], np.uint8)
        noise = self.noise.copy()
        # A word such as "nice" or "c" is no noise where usage bears out a listed sense.
        noise[np.isin(sources, (Source.CURATOR, Source.CATALOGUE, Source.PATTERN))] = Noise.NONE
        noise[(noise == Noise.NONE) & self.private & (sources == Source.NONE)] = Noise.PRIVATE
        if (photos := self.index.everything.count) >= 20:
            noise[(self.usage.counts >= NEARLY_ALL * photos) & (sources != Source.CURATOR)] = Noise.EVERYWHERE
        return noise

    def _discover(self, register: Register, groups: Groups, vectors: Vectors, noise: NDArray[np.uint8]) -> None:
        usage = self.usage
        sound = (noise == Noise.NONE) & (groups.heads == np.arange(len(noise)))
        free = sound & (register.kind_of == NO_KIND)
        # Where the catalogue explains most of a vocabulary, what is left is odds and ends.
        unexplained = usage.support[free].sum() / max(usage.support[sound].sum(), 1)
        leftovers = float(np.clip(2.5 * unexplained - 0.75, 0.15, 1))
        stated = (
            replace(kind, rows=kind.rows[free[kind.rows]], fits=kind.fits[free[kind.rows]]) for kind in self.stated
        )
        alike = discover_kinds(usage, np.flatnonzero(free & self.unstated & self.to_embed), vectors)
        for found, trust in [*((kind, 1.0) for kind in stated if len(kind.rows)), *zip(alike, repeat(leftovers))]:
            names = [self.index.tag_names[tag] for tag in usage.tags[found.rows[:2]]]
            title_tag = self.index.tag_number(found.name) if found.name else None
            register.add_discovered(found, names, -1 if title_tag is None else title_tag, trust)

    def _place(self, register: Register, heads: Numbers) -> list[int]:
        """Move tags into the kinds that rules name by their mined titles, and return the heads of the pinned ones."""
        pinned = []
        for rule in self.rules.of(*RULES):
            tag, listed = self.index.find_tag(rule.tag), self.index.find_tags(first_listed(rule.target))
            if tag is None or not (listed or rule.action == Action.PIN_VALUE):
                continue
            kinds = register.kind_of[[heads[row] for row in self.row_of[listed] if row >= 0]].tolist()
            if not kinds or kinds[0] == NO_KIND:
                kinds = [register.number(Entry(self.catalogue.kinds.get(rule.target, Kind(rule.target))))]
            head = heads.item(self.row_of[tag])
            register.place(head, kinds[0])
            if rule.action == Action.PIN_VALUE:
                pinned.append(head)
        return pinned


def _is_unsure(sense: Sense) -> bool:
    return sense.source is not Source.CATALOGUE or sense.belief < 0.6
