"""Every sense that a tag's spelling allows. Which of them holds is for its usage to settle."""

import re
from collections.abc import Sequence

from facets.meaning.catalogue import MINOR, Catalogue
from facets.meaning.gazetteer import Gazetteer
from facets.meaning.patterns import pattern_senses
from facets.meaning.senses import CITIES, DIRECTIONS, FIRST_NAMES, LANDMARKS, NAMED_PEOPLE, Sense, Source
from facets.meaning.spelling import singulars, squash

LONGEST = 80  # characters; a longer tag is a sentence
OVERSHADOWED = 0.5
_QUALIFIER = re.compile(r" [-–/] .*| ?\(.*\)$|(?<=[a-z]{3})/[a-z]+")
_DIGIT = re.compile(r"[0-9]")
_SPACES = re.compile(r"[ _-]+")
_LINKS = re.compile(r"^(?:ofthe|of|de[il]?|dell[aeo]|dela|d[aiou]s?|the)")


class Lexicon:
    def __init__(self, catalogue: Catalogue, gazetteer: Gazetteer, keys: Sequence[str], forms: Sequence[str]) -> None:
        self.catalogue, self.forms = catalogue, set(forms)
        parts = {squash(part) for key in keys if not key.isalnum() for part in _main_part(key).split(", ")}
        self.places = gazetteer.look_up([*forms, *sorted(parts)])
        self._marker_lengths = sorted({len(marker) for marker in catalogue.markers}, reverse=True)

    def senses(self, key: str, form: str) -> list[Sense]:
        if len(key) > LONGEST:
            return []
        whole = self._of_word(form)
        if any(sense.belief > 0.5 for sense in whole):
            return whole
        if (main := _main_part(key)) != key and main:
            # "boat (small)" is a boat, but not another spelling of it.
            near = self.senses(main, squash(main))
            near = [sense for sense in near if sense.kind != FIRST_NAMES]
            return [sense._replace(concept="", family=sense.family or sense.concept) for sense in near]
        if ", " in key:
            return self._of_heading(*key.split(", ")[:2])
        words = _SPACES.split(key)
        return whole + (self._of_phrase(words) if len(words) > 1 else self._of_squashed(form))

    def _of_word(self, form: str) -> list[Sense]:
        listed = self.catalogue.senses.get(form, [])
        if listed and listed[0].source is Source.CURATOR:
            return listed
        share = 0.65 if any(sense.belief > MINOR for sense in listed) else 0.95
        senses = listed + [
            sense._replace(belief=sense.belief * share)
            for singular in singulars(form)
            for sense in self.catalogue.senses.get(singular, ())
            if not self.catalogue.kinds[sense.kind].closed
        ]
        for place in sorted(self.places.get(form, ()), key=lambda place: -place.belief):
            self._add_place(senses, place)
        return senses + pattern_senses(form) if _DIGIT.search(form) else senses

    def _add_place(self, senses: list[Sense], place: Sense) -> None:
        """Add a gazetteer's sense, under the catalogue's name for that place if it has one."""
        for known in self.catalogue.senses.get(place.concept, ()):
            if known.kind == place.kind and known.country in ("", place.country):
                place = place._replace(concept=known.concept, family=known.family)
        for number, sense in enumerate(senses):
            if sense.kind == place.kind and sense.concept == place.concept and sense.country in ("", place.country):
                senses[number] = sense._replace(country=place.country)
                return
        # Some town is named after nearly every common word, and "island" is German for Iceland.
        overshadowed = place.belief < 1 and any(sense.belief > max(0.8, place.belief) for sense in senses)
        senses.append(place._replace(belief=place.belief - OVERSHADOWED) if overshadowed else place)

    def _kinds_of(self, text: str, share: float) -> list[Sense]:
        """Return the kinds that a common noun passes on to a phrase."""
        senses = self._of_word(squash(text))
        kinds = self.catalogue.kinds
        return [
            Sense(sense.kind, min(sense.belief, 1) * share, Source.PHRASE)
            for sense in senses
            if not kinds[sense.kind].closed
        ]

    def _is(self, text: str, kind: str) -> bool:
        return any(sense.kind == kind for sense in self.catalogue.senses.get(squash(text), ()))

    def _of_heading(self, head: str, rest: str) -> list[Sense]:
        """Read a librarian's inverted heading: "boat, sailing", "turner, joseph", "venice, grand canal"."""
        if natural := self.catalogue.senses.get(squash(rest + head)):
            return natural
        if self._is(rest.partition(" ")[0], FIRST_NAMES):
            return [Sense(NAMED_PEOPLE, 0.8, Source.PHRASE)]
        if common := self._kinds_of(head, 0.85):
            # In "bird, eagle" the rest is the more exact word, but in "boat, sailing" it is not.
            kinds, exact = self.catalogue.kinds, self._kinds_of(rest, 0.85)
            if not all(kinds[sense.kind].vague for sense in common):
                themes = {kinds[sense.kind].theme for sense in common}
                exact = [sense for sense in exact if kinds[sense.kind].theme in themes]
            return exact or common
        places = [sense for sense in self._of_word(squash(head)) if sense.country]
        if self._is(rest, DIRECTIONS):
            return [sense._replace(concept="", family="") for sense in places]
        if any(sense.kind == CITIES for sense in places):
            return [Sense(LANDMARKS, 0.4, Source.NAME)]
        return self._kinds_of(rest, 0.5) + self._of_phrase(_SPACES.split(rest))

    def _of_phrase(self, words: list[str]) -> list[Sense]:
        senses = self._kinds_of(words[-1], 0.45)
        if len(words) in (2, 3) and self._is(words[0], FIRST_NAMES):
            senses.append(Sense(NAMED_PEOPLE, 0.45, Source.PHRASE))
        for marker, rest in ((words[:2], words[2:]), (words[:1], words[1:]), (words[-1:], words[:-1])):
            if rest and (kind := self.catalogue.markers.get(squash("".join(marker)))):
                return [*senses, self._name(kind, squash("".join(rest)), 0.4 if kind == LANDMARKS else 0.7)]
        return senses

    def _of_squashed(self, form: str) -> list[Sense]:
        """Find a marker at either end of a tag such as `windsorcastle`, where no space shows that it is a word."""
        markers = self.catalogue.markers
        splits = [(form[-n:], form[:-n]) for n in self._marker_lengths if len(form) > n + 2 and form[-n:] in markers]
        if found := self.catalogue.marker_pattern.match(form):
            splits.append((found[0], form[found.end() :]))
        for marker, rest in splits:
            bare = _LINKS.sub("", rest)
            if (len(marker) > 4 and len(rest) > 4) or (len(bare) > 3 and (bare in self.forms or rest in self.forms)):
                return [self._name(markers[marker], rest, 0.3)]
        return []

    def _name(self, kind: str, rest: str, belief: float) -> Sense:
        # "stone bridge" is less likely a name than "charles bridge".
        plain = any(not sense.country and sense.kind != FIRST_NAMES for sense in self.catalogue.senses.get(rest, ()))
        return Sense(kind, 0.15 if plain else belief, Source.NAME)


def _main_part(key: str) -> str:
    return key if key.isalnum() else _QUALIFIER.sub("", key)
