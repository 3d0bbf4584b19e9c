"""Waltl's algorithm: state the program for a subset, solve it, leave out the tags chosen, and solve it again."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from collection.index.subset import Subset
from facets.options import FacetOptions
from facets.paper.costs import Parameters, costs, derive_parameters
from facets.paper.overlaps import Overlaps, count_overlaps
from facets.results import Facet, Value
from facets.solvers import Program, Solution, solve

MOST_TAGS = 3_000


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    """A subset's first program, with all that went into it."""

    subset: Subset
    parameters: Parameters
    counts: NDArray[np.int32]  # by tag, in the subset
    own: list[int]  # the tags that define the subset
    excluded: list[int]  # by the options
    tags: NDArray[np.intp]  # the tag behind each of the program's variables, the most valuable first
    overlaps: Overlaps
    program: Program

    @property
    def sampled(self) -> bool:
        """Whether the constraints are estimates from a part of the photos."""
        return self.overlaps.photos < self.subset.count


@dataclass(frozen=True, slots=True, eq=False)
class Round:
    """One facet's program, in which the tags of earlier facets are worth nothing, and its answer."""

    program: Program
    solution: Solution


def paper_facets(subset: Subset, excluded_tags: Iterable[int], options: FacetOptions) -> tuple[Facet, ...]:
    """Return the subset's facets as published. Exclude the tags that define the subset, or they win."""
    statement = state_program(subset, excluded_tags, options)
    return as_facets(statement, solve_rounds(statement))


def state_program(subset: Subset, excluded_tags: Iterable[int], options: FacetOptions) -> Statement:
    own, excluded = list(excluded_tags), subset.index.find_tags(options.excluded)
    counts = subset.tag_counts()
    # A tag on every photo is as much the subset's own as the one that was clicked.
    eligible = (counts > 0) & (counts < subset.count)
    eligible[own + excluded] = False
    tags = np.flatnonzero(eligible)
    parameters = derive_parameters(options, counts[tags], subset.count)

    tags = tags[counts[tags] >= parameters.min_appearance]
    weights = costs(counts[tags], parameters)
    kept = np.lexsort((-counts[tags], -weights))[: min(MOST_TAGS, np.count_nonzero(weights))]
    overlaps = count_overlaps(subset, tags[kept])
    program = Program(weights[kept], overlaps.conflicts(parameters.overlap))
    return Statement(subset, parameters, counts, own, excluded, tags[kept], overlaps, program)


def solve_rounds(statement: Statement) -> list[Round]:
    rounds: list[Round] = []
    program = statement.program
    while len(rounds) < statement.parameters.facets and program.weights.any():
        solution = solve(program)
        rounds.append(Round(program, solution))
        program = program.without(solution.chosen)
    return rounds


def as_facets(statement: Statement, rounds: list[Round]) -> tuple[Facet, ...]:
    facets = []
    for number, solved in enumerate(rounds, 1):
        tags = statement.tags[solved.solution.chosen].tolist()
        values = [Value((tag,), int(statement.counts[tag])) for tag in tags]
        values.sort(key=lambda value: (-value.count, value.tags))
        covered = int(statement.subset.count_any([tags])[0])
        proven = solved.solution.proven and not statement.sampled
        # The paper has no titles: this is its figures' heading.
        facets.append(Facet(f"Partitioning facet {number}", tuple(values), covered, proven))
    return tuple(facets)
