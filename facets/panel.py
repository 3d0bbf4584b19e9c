"""The facets of a page, by either method, under curators' rules."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from collection.edition import Edition
from collection.index.subset import Subset
from collection.query import Query
from facets.meaning.model import NO_KIND, PART, Meanings, Stage
from facets.mining.contests import hold_contests
from facets.mining.curation import Curation
from facets.mining.explaining import explain_tag
from facets.mining.field import Field
from facets.mining.ranking import as_facets, best_contests, spellings
from facets.options import FacetOptions, Method
from facets.paper import paper_facets
from facets.results import Facet
from facets.solvers import Program

NOTICES: dict[str, str] = {
    Stage.PENDING: "What the tags mean is still being worked out, so these facets will get better.",
    Stage.UNAVAILABLE: "The language model could not be had, so these facets rest on word lists and usage alone.",
}


def mine_facets(edition: Edition, query: Query, subset: Subset, settings: Mapping[str, str]) -> tuple[Facet, ...]:
    options = _options(query, settings)
    if options.method is Method.PAPER:
        return _curation(edition).applied_by_title(paper_facets(subset, left_out_tags(edition, query), options))
    field = _field(edition, query, subset, options)
    return as_facets(field, best_contests(field))


def alternatives(edition: Edition, query: Query, position: int, settings: Mapping[str, str]) -> Facet | None:
    """Return the other values of the facet that a clause came from, counted as if the clause were not there."""
    tags, wider = edition.index.find_tags(query.clauses[position]), query.with_clause_at(position, ())
    subset, options, curation = edition.index.select(wider), _options(query, settings), _curation(edition)
    if options.method is Method.PAPER:
        mined = mine_facets(edition, wider, subset, settings)
        facets = tuple(facet for facet in mined if any(value.tags[0] in tags for value in facet.values))
    else:
        kinds = [kind for kind in curation.meanings.kind_of[tags].tolist() if kind != NO_KIND]
        field = _field(edition, wider, subset, options)
        facets = as_facets(field, hold_contests(field, only=kinds[0]) if kinds else ())
    for facet in facets:
        if others := tuple(value for value in facet.values if set(value.tags).isdisjoint(tags)):
            covered = subset.count_any([[tag for value in others for tag in value.tags]]).item()
            return replace(facet, values=others, covered=covered)
    return None


def meanings_notice(edition: Edition) -> str:
    """Return what visitors should know about the state of the meanings, if anything."""
    return NOTICES.get(edition.part(PART, Meanings).stage, "")


def explain(edition: Edition, query: Query, subset: Subset, settings: Mapping[str, str], tag: int) -> list[str]:
    """Say why the default method puts a visible tag in a facet, or leaves it out."""
    return list(explain_tag(_field(edition, query, subset, _options(query, settings)), tag))


def default_programs(
    edition: Edition, query: Query, subset: Subset, settings: Mapping[str, str]
) -> list[tuple[str, list[int], Program]]:
    """Return, for each facet of the default method, its title, the tag behind each variable, and its program."""
    field = _field(edition, query, subset, _options(query, settings))
    programs = []
    for contest in best_contests(field):
        for facet in as_facets(field, [contest]):
            tags = [tags[0] for tags in spellings(field, contest.entrants)]
            programs.append((facet.title, tags, contest.program))
    return programs


def left_out_tags(edition: Edition, query: Query) -> list[int]:
    """Return the tags that the paper's program must leave out: the query's own, and those that curators banned."""
    return _own_tags(edition, query) + _curation(edition).banned_everywhere()


def _options(query: Query, settings: Mapping[str, str]) -> FacetOptions:
    return FacetOptions.parse({**settings, "method": query.method} if query.method else settings)


@lru_cache(maxsize=1)
def _curation(edition: Edition) -> Curation:
    return Curation(edition.index, edition.part(PART, Meanings), edition.rules)


def _own_tags(edition: Edition, query: Query) -> list[int]:
    return edition.index.find_tags(chain(*query.clauses, query.excluded))


def _field(edition: Edition, query: Query, subset: Subset, options: FacetOptions) -> Field:
    return Field(_curation(edition), subset, _own_tags(edition, query), options)
