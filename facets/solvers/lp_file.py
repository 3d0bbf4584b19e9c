"""The program as an .lp file, which HiGHS, CBC, Gurobi and CPLEX read."""

import json
from collections.abc import Iterator, Sequence

import numpy as np

from facets.solvers.program import Program

LONGEST_NAME = 40  # readers limit the length of a line


def lp_lines(program: Program, names: Sequence[str]) -> Iterator[str]:
    """Yield the file, a line or a few at a time: PuLP's writer would first build an object for every constraint."""
    tags: list[int] = np.flatnonzero(program.weights > 0).tolist()
    yield "\\ A partitioning program. An x is 1 if its tag is in the facet, a y if both of its tags are.\n"
    # As JSON in ASCII, no tag can end its comment.
    yield from (f"\\ x{tag} = {json.dumps(names[tag][:LONGEST_NAME])}\n" for tag in tags)
    yield "Maximize\n value:\n"
    yield from (f" + {float(program.weights[tag])!r} x{tag}\n" for tag in tags)
    pairs = program.rewarded_pairs()
    yield from (f" {'+' if reward > 0 else '-'} {abs(reward)!r} y{one}_{other}\n" for one, other, reward in pairs)
    yield "Subject To\n"
    for one, other, reward in pairs:
        both = f"y{one}_{other}"
        if reward > 0:
            yield f" {both} - x{one} <= 0\n {both} - x{other} <= 0\n"
        else:
            yield f" x{one} + x{other} - {both} <= 1\n"
    for tag, rivals in program.constraints():
        yield "".join(f" x{tag} + x{rival} <= 1\n" for rival in rivals)
    yield "Binary\n"
    yield from (f" x{tag}\n" for tag in tags)
    yield "End\n"
