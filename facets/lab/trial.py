"""One subset under one set of options, with all that the lab can ask about it."""

from dataclasses import dataclass
from functools import cached_property

from collection.edition import Edition
from collection.errors import Refused
from collection.index.arrays import Numbers
from collection.index.subset import Subset
from collection.query import Query
from facets import panel
from facets.options import FacetOptions, Method
from facets.paper import reasons
from facets.paper.partitioning import Round, Statement, as_facets, solve_rounds, state_program
from facets.results import Facet
from facets.solvers import Program


@dataclass(frozen=True)
class Trial:
    edition: Edition
    query: Query
    subset: Subset
    options: FacetOptions

    @property
    def by_paper(self) -> bool:
        return self.options.method is Method.PAPER

    @cached_property
    def statement(self) -> Statement:
        return state_program(self.subset, panel.left_out_tags(self.edition, self.query), self.options)

    @cached_property
    def frequencies(self) -> Numbers:
        """The counts of the tags that are on some of the subset's photos, but not on all."""
        counts = self.statement.counts if self.by_paper else self.subset.tag_counts()
        return counts[(counts > 0) & (counts < self.subset.count)]

    @cached_property
    def rounds(self) -> list[Round]:
        return solve_rounds(self.statement)

    @cached_property
    def facets(self) -> tuple[Facet, ...]:
        if self.by_paper:
            return as_facets(self.statement, self.rounds)
        return panel.mine_facets(self.edition, self.query, self.subset, self.options.settings())

    def program(self, title: str) -> tuple[Program, list[str]]:
        """Return the program behind the facet of this title, and the name of each variable's tag."""
        if self.by_paper:
            tags = self.statement.tags.tolist()
            programs = [(facet.title, tags, each.program) for facet, each in zip(self.facets, self.rounds, strict=True)]
        else:
            programs = panel.default_programs(self.edition, self.query, self.subset, self.options.settings())
        for its_title, tags, program in programs:
            if its_title == title:
                return program, [self.edition.index.tag_names[tag] for tag in tags]
        raise Refused(f"These settings give no facet “{title}”. The collection or its rules may have changed.")

    def explain(self, text: str) -> list[str]:
        index = self.edition.index
        if (tag := index.find_tag(text)) is None:
            return ["The collection has no such tag." if index.tag_number(text) is None else "A rule hides it."]
        if self.by_paper:
            return reasons.explain(self.statement, self.rounds, tag)
        return panel.explain(self.edition, self.query, self.subset, self.options.settings(), tag)
