"""Why a tag is in or out of each of the paper's facets, in sentences."""

import numpy as np

from collection.text import counted
from facets.paper.costs import costs
from facets.paper.partitioning import MOST_TAGS, Round, Statement
from facets.solvers import Program, solve

RIVALS_NAMED = 4


def explain(statement: Statement, rounds: list[Round], tag: int) -> list[str]:
    if barred := _why_barred(statement, tag):
        return [barred]
    place = statement.tags.tolist().index(tag)
    worth = _amount(statement.program.weights[place])
    sentences = [f"It is on {counted(statement.counts[tag], 'photo')} here, which makes it worth {worth}."]
    for number, solved in enumerate(rounds, 1):
        if place in solved.solution.chosen:
            return [*sentences, f"It is in facet {number}: {_why_in(solved, place)}"]
        sentences.append(f"It is out of facet {number}: {_why_out(statement, solved, place)}")
    return [*sentences, "Ask for more facets, and it will be in a later one."]


def _why_barred(statement: Statement, tag: int) -> str:
    count, least = statement.counts[tag], statement.parameters.min_appearance
    if tag in statement.own:
        return "It is left out beforehand: it defines the subset, or a curator has banned it."
    if tag in statement.excluded:
        return "It is among the excluded tags."
    if not count:
        return "None of these photos has it."
    if count == statement.subset.count:
        return "All of these photos have it, so it would narrow nothing."
    if count < least:
        return f"It is on {counted(count, 'photo')} here, and the minimum appearance is {least:,}."
    if not costs(statement.counts[[tag]], statement.parameters)[0]:
        return f"It is on {counted(count, 'photo')} here, and the cost function gives such a tag no value."
    if tag not in statement.tags:
        return f"The program takes the {MOST_TAGS:,} most valuable tags, and it is not among them."
    return ""


def _why_in(solved: Round, place: int) -> str:
    without = solve(solved.program.without(np.array([place]))).value
    return (
        f"it conflicts with no other value there. The facet is worth {_amount(solved.solution.value)}; "
        f"the best found without it is worth {_amount(without)}."
    )


def _why_out(statement: Statement, solved: Round, place: int) -> str:
    program, chosen = solved.program, solved.solution.chosen
    shared, names = statement.overlaps.shared[place], statement.subset.index.tag_names
    rivals = sorted(chosen[program.conflicts[place, chosen]].tolist(), key=lambda rival: -int(shared[rival]))
    named = [f"{shared[rival]:,} with “{names[statement.tags[rival]]}”" for rival in rivals[:RIVALS_NAMED]]
    if len(rivals) > RIVALS_NAMED:
        named.append(f"too many with {len(rivals) - RIVALS_NAMED} more")
    photos = f"its {shared[place]:,} photos{' in the sample' * statement.sampled}"
    return (
        f"of {photos} it shares {', '.join(named)}; the allowed overlap is {statement.parameters.overlap * 100:g}%. "
        f"The facet is worth {_amount(solved.solution.value)}; "
        f"the best found with it is worth {_amount(_best_with(program, place))}."
    )


def _best_with(program: Program, place: int) -> float:
    rest = program.without(np.append(np.flatnonzero(program.conflicts[place]), place))
    return float(program.weights[place]) + solve(rest).value


def _amount(value: float) -> str:
    return f"{value:,.3f}".rstrip("0").removesuffix(".")
