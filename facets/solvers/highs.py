"""The program stated in PuLP as the paper states it, a row for each pair, and solved by HiGHS.

On dense programs HiGHS runs far past its own time limit, so it works in a child process that can be killed.
"""

import pickle
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from facets.solvers.program import Program, Solution

GRACE = 3.0  # seconds for the child to start, and for HiGHS to notice its limit


@dataclass(frozen=True, slots=True)
class Attempt:
    solution: Solution | None  # None if the time ran out before any was found
    seconds: float  # processor time to state and solve, without start-up; the limit, if the child was killed


def prove(program: Program, seconds: float) -> Attempt:
    """Give HiGHS about `seconds`, and return within GRACE more, whatever it does."""
    try:
        child = subprocess.run(
            [sys.executable, "-c", f"from {__name__} import answer_parent; answer_parent()"],
            input=pickle.dumps((program, seconds)),
            stdout=subprocess.PIPE,
            timeout=seconds + GRACE,
            cwd=Path(__file__).parents[2],
            check=True,
        )
    except subprocess.TimeoutExpired:
        return Attempt(None, seconds)
    attempt: Attempt = pickle.loads(child.stdout)
    return attempt


def answer_parent() -> None:
    sys.stdout.buffer.write(pickle.dumps(solve_with_highs(*pickle.load(sys.stdin.buffer))))


def solve_with_highs(program: Program, seconds: float) -> Attempt:
    """Solve in this process, where the time limit is only a request."""
    import pulp

    started, wall = time.process_time(), time.monotonic()
    tags: list[int] = np.flatnonzero(program.weights > 0).tolist()
    if not tags:
        return Attempt(Solution(np.empty(0, np.intp), 0.0, proven=True), 0.0)
    problem = pulp.LpProblem("partitioning", pulp.LpMaximize)
    inside = {tag: problem.add_variable(f"x{tag}", cat="Binary") for tag in tags}
    terms = [float(program.weights[tag]) * inside[tag] for tag in tags]
    for one, other, reward in program.rewarded_pairs():
        # Maximizing pushes `both` against the bounds on its reward's side, so that it equals the pair's product.
        both = problem.add_variable(f"y{one}_{other}", lowBound=0)
        terms.append(reward * both)
        if reward > 0:
            problem += both <= inside[one]
            problem += both <= inside[other]
        else:
            problem += both >= inside[one] + inside[other] - 1
    problem += pulp.lpSum(terms)
    for tag, rivals in program.constraints():
        for rival in rivals:
            problem += inside[tag] + inside[rival] <= 1

    left = max(seconds - (time.monotonic() - wall), 0.01)
    # By default HiGHS stops within 0.01% of the optimum, which is no proof.
    problem.solve(pulp.HiGHS(msg=False, timeLimit=left, gapRel=0, threads=1))
    solution = None
    # PuLP's `status` says "Optimal" after a time-out too; only `sol_status` tells them apart.
    if problem.sol_status in (pulp.LpSolutionOptimal, pulp.LpSolutionIntegerFeasible):
        chosen = np.array([tag for tag in tags if inside[tag].value() > 0.5], np.intp)
        solution = Solution(chosen, program.value_of(chosen), problem.sol_status == pulp.LpSolutionOptimal)
    return Attempt(solution, time.process_time() - started)
