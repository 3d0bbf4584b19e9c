"""Small collections with planted dimensions, and their facets as plain text."""

from itertools import count
from random import Random

from collection.index.build import index_from_records
from collection.query import Query
from collection.records import Record
from collection.rulebook import RuleBook
from facets.meaning.build import work_out_meanings
from facets.meaning.model import NO_KIND
from facets.mining.curation import Curation
from facets.mining.explaining import explain_tag
from facets.mining.field import Field
from facets.mining.ranking import as_facets, best_contests
from facets.options import FacetOptions

COUNTRIES = ("italy", "france", "spain", "japan")
COLOURS = ("red", "blue", "green")
YEARS = ("2012", "2008", "2010")
_ids = count()


def photos(times, *dimensions, owners=20):
    """Each photo gets one tag of each dimension, a tuple; a plain text goes on them all."""
    random = Random(repr(dimensions))
    return [
        Record(
            str(next(_ids)),
            [tags if isinstance(tags, str) else random.choice(tags) for tags in dimensions],
            owner=f"owner {number % owners}" if owners else "",
        )
        for number in range(times)
    ]


def holiday(times=200, owners=20):
    return photos(times, COUNTRIES, COLOURS, YEARS, owners=owners)


def as_text(index, facets):
    return {
        facet.title: [" or ".join(index.tag_names[tag] for tag in value.tags) for value in facet.values]
        for facet in facets
    }


class Mined:
    def __init__(self, records, *entries, vectors=None):
        self.index, rules = index_from_records(records, entries), RuleBook(entries)
        self.meanings = work_out_meanings(self.index, rules, vectors)
        self.curation = Curation(self.index, self.meanings, rules)

    def field(self, *tags, **options):
        subset = self.index.select(Query(clauses=tuple((tag,) for tag in tags)))
        return Field(self.curation, subset, self.index.find_tags(tags), FacetOptions(**options))

    def facets(self, *tags, **options):
        field = self.field(*tags, **options)
        return as_facets(field, best_contests(field))

    def page(self, *tags, **options):
        return as_text(self.index, self.facets(*tags, **options))

    def kind(self, tag):
        kind = self.meanings.kind_of[self.index.find_tag(tag)]
        return None if kind == NO_KIND else self.meanings.kinds.titles[kind]

    def noise(self, tag):
        return self.meanings.noise[self.index.find_tag(tag)]

    def are_one(self, *tags):
        return len({self.meanings.head_of[self.index.find_tag(tag)] for tag in tags}) == 1

    def why(self, tag, *within, **options):
        return " ".join(explain_tag(self.field(*within, **options), self.index.find_tag(tag)))
