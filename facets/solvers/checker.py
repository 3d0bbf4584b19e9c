"""Check an answer from the definition alone. No code here is shared with a solver."""

import math
from itertools import combinations

from facets.solvers.program import Program, Solution


def faults(program: Program, solution: Solution) -> list[str]:
    """Return what is wrong with the solution: nothing if it keeps every constraint and is worth what it says."""
    chosen: list[int] = solution.chosen.tolist()
    if strangers := [tag for tag in chosen if not 0 <= tag < len(program)]:
        return [f"The program has no tag {tag}." for tag in strangers]
    found = [f"Tag {tag} is worth nothing." for tag in chosen if not program.weights[tag] > 0]
    for one, other in combinations(chosen, 2):
        if one == other:
            found.append(f"Tag {one} is chosen twice.")
        elif program.conflicts[one, other] or program.conflicts[other, one]:
            found.append(f"Tags {one} and {other} conflict.")
    value = math.fsum(program.weights[tag] for tag in chosen)
    if program.rewards is not None:
        value += math.fsum(program.rewards[one, other] for one, other in combinations(chosen, 2))
    if not math.isclose(value, solution.value, abs_tol=1e-9):
        found.append(f"The tags are worth {value}, not {solution.value}.")
    return found
