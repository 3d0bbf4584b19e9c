"""Give tags their known kinds, letting the collection's own usage choose among a word's senses."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from collection.index.arrays import Flags, pair_counts
from facets.meaning.catalogue import Catalogue
from facets.meaning.resemblance import Resemblance
from facets.meaning.senses import CITIES, Sense, Source
from facets.meaning.usage import Usage, unit

ACCEPTED = 0.6
ANCHOR = 0.75  # the belief from which a sense is evidence for others
RIVAL = 0.45  # the belief from which another sense makes a word ambiguous
RESEMBLES, MARGIN = 0.55, 0.1
CHANCE = 0.1  # the agreement of contexts that comes about by itself
DOMINANT = 0.25  # of all sure words, by their support
ESTABLISHED = 3  # the sure words that a kind needs in a collection before others are guessed to be of it
Floats = NDArray[np.float64]


class Candidates:
    """All senses of all tags, side by side, with what usage says of each."""

    def __init__(
        self, proposals: Sequence[list[Sense]], usage: Usage, words: Resemblance, catalogue: Catalogue
    ) -> None:
        self.senses = senses = [sense for each in proposals for sense in each]
        self.usage, self.words = usage, words
        self.rows = np.repeat(np.arange(len(proposals)), np.array([len(each) for each in proposals], np.intp))
        self.kinds = np.array([words.columns[sense.kind] for sense in senses], np.intp)
        self.sources = np.array([sense.source for sense in senses], np.intp)
        self.priors: Floats = np.array([sense.belief for sense in senses])
        codes = {code: number for number, code in enumerate(sorted({"", *(sense.country for sense in senses)}))}
        self.countries = np.array([codes[sense.country] for sense in senses], np.int32)

        rivals = np.bincount(self.rows[self.priors >= RIVAL], minlength=len(proposals))
        self.anchors = (self.priors >= ANCHOR) & (rivals[self.rows] == 1)
        weights = np.sqrt(usage.support)[self.rows] * self.anchors
        self.presence = np.bincount(self.kinds, weights, len(words.columns))
        self.established = np.bincount(self.kinds[self.anchors], minlength=len(words.columns)) >= ESTABLISHED
        self.established[self.kinds[self.sources == Source.CURATOR]] = True
        themes = np.unique([catalogue.kinds[title].theme for title in words.columns], return_inverse=True)[1]
        self.theme_presence = np.bincount(themes, self.presence)[themes]
        self.established |= (self.theme_presence > DOMINANT * self.presence.sum()) & (self.presence > 0)
        self.profiles, self.agreement = self._company(weights)
        self.home, self.abroad = self._geography(len(codes))

    def _company(self, weights: Floats) -> tuple[Floats, Floats]:
        """Return each kind's typical context, and how like it each tag's is, the tag's own part left out."""
        from scipy.sparse import csr_array

        contexts = self.usage.contexts
        shape = len(self.words.columns), len(contexts)
        profiles = csr_array((weights.astype(np.float32), (self.kinds, self.rows)), shape) @ contexts
        products = (contexts @ profiles.T)[self.rows, self.kinds]
        squares = (profiles**2).sum(axis=1)[self.kinds] - 2 * weights * products + weights**2
        return profiles, np.clip((products - weights) / np.sqrt(np.maximum(squares, 0.5)), 0, 1)

    def _geography(self, width: int) -> tuple[Floats, Floats]:
        """Return how often a tag stands with sure places of its sense's country, and at most with another's."""
        sure = (self.priors >= ANCHOR) & (self.countries > 0)
        places = pair_counts(
            self.rows[sure].astype(np.int32), self.countries[sure], (len(self.usage.tags), width)
        ).minimum(1)
        beside = (self.usage.shares @ places - places).toarray().clip(0, 1)
        home = np.where(self.countries > 0, beside[self.rows, self.countries], 0)
        return home, beside.max(axis=1)[self.rows]

    def beliefs(self) -> Floats:
        scores = self.words.scores
        embedded = self.words.embedded[self.rows]
        own, best = scores[self.rows, self.kinds], scores.max(axis=1)[self.rows]
        # "hope" and "mission" are towns too, but the model knows them as something else.
        plain_word = np.clip(best - scores[self.rows, self.words.columns[CITIES]] - 0.15, 0, 0.3)
        as_place = 0.7 * self.home - 0.4 * (self.abroad - self.home) - 1.5 * plain_word
        as_word = (0.1 + 0.5 * (own - 0.3) + 0.5 * self.agreement - 2 * (best - own)).clip(0, 0.35)
        alike = (self.agreement - CHANCE).clip(0)
        as_phrase = np.where(embedded, as_word, alike) * self.established[self.kinds]
        # Where genres are what a collection is about, anything that ends in "rock" is one.
        dominant = self.presence[self.kinds] > DOMINANT * self.presence.sum()
        # Among many story genres "horror" is one too, and among programming tools so is "flask".
        expected = (2 * self.presence + 0.3 * self.theme_presence) * self.established / max(self.presence.sum(), 1)
        evidence = {
            Source.CATALOGUE: np.where(self.countries > 0, self.home, alike + expected.clip(0, 0.4)[self.kinds]),
            Source.GAZETTEER: np.where(self.priors > ANCHOR, 0, as_place),
            Source.PATTERN: self.agreement,
            Source.PHRASE: np.maximum(as_phrase, 0.3 * dominant * self.established[self.kinds]),
            Source.NAME: 0.5 * self.abroad,
        }
        gains: Floats = np.select([self.sources == source for source in evidence], list(evidence.values()))
        return self.priors + gains


def settle_kinds(
    proposals: Sequence[list[Sense]], usage: Usage, words: Resemblance, catalogue: Catalogue, open_to_guess: Flags
) -> list[Sense | None]:
    """Return each studied tag's sense, if any is believable, with its belief after the evidence."""
    candidates = Candidates(proposals, usage, words, catalogue)
    beliefs = candidates.beliefs()
    fitting = 0.15 + np.maximum(candidates.agreement, candidates.home)
    usual = (1 + candidates.presence + 0.03 * candidates.theme_presence) ** 0.4
    merits = np.minimum(beliefs, 1) ** 2 * fitting * usual[candidates.kinds]
    # "harlech castle" is a landmark before it is a sort of castle.
    merits[candidates.sources == Source.PHRASE] /= 3
    settled: list[Sense | None] = [None] * len(proposals)
    ranked = np.argsort(merits, kind="stable")
    for number in ranked[beliefs[ranked] >= ACCEPTED].tolist():
        settled[candidates.rows[number]] = candidates.senses[number]._replace(belief=min(1, beliefs.item(number)))

    unsettled = np.array([sense is None for sense in settled], np.bool_)
    for row, sense in _guesses(candidates, catalogue, np.flatnonzero(words.embedded & open_to_guess & unsettled)):
        settled[row] = sense
    return settled


def _guesses(candidates: Candidates, catalogue: Catalogue, rows: NDArray[np.intp]) -> Iterator[tuple[int, Sense]]:
    """Yield the tags that clearly resemble the words of one kind, and are used as they are."""
    words = candidates.words
    titles = list(words.columns)
    scores = words.scores[rows] + 0.2 * candidates.usage.contexts[rows] @ unit(candidates.profiles).T
    second, best = np.partition(scores, -2, axis=1)[:, -2:].T
    for place in np.flatnonzero((best >= RESEMBLES) & (best - second >= MARGIN)).tolist():
        column = scores[place].argmax()
        if candidates.established[column] and not catalogue.kinds[titles[column]].closed:
            yield rows.item(place), Sense(titles[column], min(0.75, best.item(place)), Source.MODEL)
