"""The admin's page on which facets and their values are named, pinned and banned by clicking."""

from typing import Any, NamedTuple

import numpy as np
from django.http import HttpRequest, HttpResponse

from collection.admin.pages import asked, looks, show
from collection.admin.rules import rule_rows
from collection.admin.start import Step
from collection.edition import Edition, current_edition
from collection.models import Rule
from collection.query import Query
from collection.rulebook import Action
from collection.text import tag_key
from facets.meaning.catalogue import load_catalogue
from facets.meaning.model import NO_KIND, PART, Meanings
from facets.mining.curation import Curation
from facets.panel import meanings_notice, mine_facets
from facets.results import Facet

ACTIONS = (Action.NAME_FACET, Action.PIN_FACET, Action.BAN_FACET, Action.PIN_VALUE, Action.BAN_VALUE, Action.KIND)
MOST_RULES_SHOWN = 100
MOST_OTHERS, EXAMPLES = 40, 4


class Card(NamedTuple):
    title: str
    mined_title: str  # what rules know it by
    coverage: int
    pins: list[int]  # the rules that pin it
    values: list[tuple[str, list[str], int, bool]]  # name, variants, count, pinned


def naming_step(edition: Edition) -> Step:
    advice = "Give facets your own titles, pin the good and ban the useless."
    return Step.by_rules("Name the facets", advice, edition.rules.of(*ACTIONS))


def mined_titles(edition: Edition) -> list[str]:
    return edition.part(PART, Meanings).kinds.titles


def kind_titles(edition: Edition) -> list[str]:
    return [*load_catalogue().kinds, *(rule.target for rule in edition.rules.of(Action.KIND))]


@looks("collection.view_rule")
def facets(request: HttpRequest) -> HttpResponse:
    edition, within = current_edition(), asked(request, "tag")
    query = Query(((within,),) if within else ())
    subset = edition.index.select(query)
    curation = Curation(edition.index, edition.part(PART, Meanings), edition.rules)
    mined = mine_facets(edition, query, subset, edition.rules.settings("facets"))
    pins = list(Rule.objects.filter(action=Action.PIN_FACET).values_list("pk", "tag"))
    cards = [_card(curation, facet, subset.count, pins) for facet in mined]
    context: dict[str, Any] = {
        "within": within,
        "count": subset.count,
        "cards": cards,
        "others": _others(curation, {curation.kind_titled(card.mined_title) for card in cards}),
        "rules": rule_rows(Rule.objects.filter(action__in=ACTIONS).order_by("-pk")[:MOST_RULES_SHOWN]),
        "notice": meanings_notice(edition),
    }
    return show(request, "facets", "Facets", live=True, **context)


def _card(curation: Curation, facet: Facet, photos: int, pins: list[tuple[int, str]]) -> Card:
    index, rules = curation.index, curation.rules
    mined = next((rule.tag for rule in rules.of(Action.NAME_FACET) if rule.target == facet.title), facet.title)

    def meant(title: str) -> int | str:
        return tag_key(title) if (kind := curation.kind_titled(title)) == NO_KIND else kind

    pinned = set(index.find_tags(rule.tag for rule in rules.of(Action.PIN_VALUE)))
    values = []
    for value in facet.values + facet.overlapping:
        name, *variants = (index.tag_names[tag] for tag in value.tags)
        values.append((name, variants, value.count, not pinned.isdisjoint(value.tags)))
    own_pins = [row for row, title in pins if meant(title) == meant(mined)]
    return Card(facet.title, mined, round(100 * facet.covered / photos), own_pins, values)


def _others(curation: Curation, shown: set[int]) -> list[tuple[str, str, str]]:
    """Return the largest kinds that are not on the page: the title to show, the mined one, and a few values."""
    index, meanings = curation.index, curation.meanings
    tags = np.flatnonzero((meanings.kind_of != NO_KIND) & (index.tag_counts > 0))
    tags = tags[meanings.head_of[tags] == tags]
    kinds = meanings.kind_of[tags]
    ranked = np.argsort(-np.bincount(kinds, index.tag_counts[tags]), kind="stable").tolist()
    others: list[tuple[str, str, str]] = []
    for kind in ranked[:MOST_OTHERS]:
        examples = [index.tag_names[tag] for tag in tags[kinds == kind][:EXAMPLES]]
        if len(examples) > 1 and kind not in shown and kind not in curation.banned_kinds:
            title = meanings.kinds.titles[kind]
            others.append((curation.names.get(kind, title), title, ", ".join(examples)))
    return others
