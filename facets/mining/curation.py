"""Curators' rules about facets, looked up once for an index and its meanings."""

import numpy as np

from collection.index.view import Index
from collection.rulebook import Action, RuleBook
from collection.text import tag_key
from facets.meaning.kinds import first_listed
from facets.meaning.model import NO_KIND, Meanings
from facets.results import Facet


class Curation:
    def __init__(self, index: Index, meanings: Meanings, rules: RuleBook) -> None:
        self.index, self.meanings, self.rules = index, meanings, rules
        self._numbers = {tag_key(title): kind for kind, title in enumerate(meanings.kinds.titles)}
        self.names = {self.kind_titled(rule.tag): rule.target for rule in rules.of(Action.NAME_FACET)}
        self.banned_kinds, self.pinned_kinds = self._kinds(Action.BAN_FACET), self._kinds(Action.PIN_FACET)
        self.banned_tags = [
            tag
            for rule in rules.of(Action.BAN_VALUE)
            for tag in index.find_tags([rule.tag])
            if not rule.target or self.kind_titled(rule.target) == meanings.kind_of[tag]
        ]
        lineup = meanings.lineup
        self.allowed = ~np.isin(lineup.kinds, self.banned_kinds)
        self.allowed[lineup.values_of(self.banned_tags)] = False

    def kind_titled(self, title: str) -> int:
        """Return the kind with this mined title. A title that lists tags stands for the kind of its first."""
        if (kind := self._numbers.get(tag_key(title))) is not None:
            return kind
        tags = [tag for text in first_listed(title) if (tag := self.index.tag_number(text)) is not None]
        return int(self.meanings.kind_of[tags[0]]) if tags else NO_KIND

    def _kinds(self, action: Action) -> list[int]:
        kinds = (self.kind_titled(rule.tag) for rule in self.rules.of(action))
        return [kind for kind in dict.fromkeys(kinds) if kind != NO_KIND]

    def banned_everywhere(self) -> list[int]:
        return self.index.find_tags(rule.tag for rule in self.rules.of(Action.BAN_VALUE) if not rule.target)

    def applied_by_title(self, facets: tuple[Facet, ...]) -> tuple[Facet, ...]:
        """Name, pin and ban facets that have a title but no kind, as the paper's do."""
        names = {tag_key(rule.tag): rule.target for rule in self.rules.of(Action.NAME_FACET)}
        banned = {tag_key(rule.tag) for rule in self.rules.of(Action.BAN_FACET)}
        pinned = {tag_key(rule.tag) for rule in self.rules.of(Action.PIN_FACET)}
        return tuple(
            Facet(names.get(key, facet.title), facet.values, facet.covered, facet.proven)
            for facet in sorted(facets, key=lambda facet: tag_key(facet.title) not in pinned)
            if (key := tag_key(facet.title)) not in banned
        )
