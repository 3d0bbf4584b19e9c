"""Contradictions among curators' rules about facets. `collection.curation` asks before it writes any."""

from collections.abc import Iterator

from collection.curation.checks import clash, refusal_of
from collection.rulebook import Action, Entry, RuleBook
from collection.text import tag_key
from facets.options import FacetOptions


def faults(book: RuleBook) -> Iterator[str]:
    yield from refusal_of(FacetOptions.parse, book.settings("facets"))
    banned_facets = {tag_key(rule.tag): rule for rule in book.of(Action.BAN_FACET)}
    for pin in book.of(Action.PIN_FACET):
        if ban := banned_facets.get(tag_key(pin.tag)):
            yield clash(pin, ban)
    banned_values = {(book.resolved(rule.tag), tag_key(rule.target)): rule for rule in book.of(Action.BAN_VALUE)}
    for pin in book.of(Action.PIN_VALUE):
        tag = book.resolved(pin.tag)
        if ban := banned_values.get((tag, tag_key(pin.target))) or banned_values.get((tag, "")):
            yield clash(pin, ban)
    named: dict[str, Entry] = {}
    for rule in book.of(Action.NAME_FACET):
        if (other := named.setdefault(tag_key(rule.target), rule)) is not rule:
            yield f"The facets “{other.tag}” and “{rule.tag}” cannot both be named “{rule.target}”."
