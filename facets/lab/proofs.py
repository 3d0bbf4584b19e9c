"""Put a facet's program before PuLP and HiGHS, as a background job."""

import math
import time
from typing import Any

from collection.edition import current_edition
from collection.jobs import enqueue
from collection.models import Job
from collection.progress import Progress
from facets.lab.forms import LabForm
from facets.solvers import Solution, solve
from facets.solvers.checker import faults
from facets.solvers.highs import prove

FUNCTION = f"{__name__}.prove_facet"


def request_proof(form: LabForm, title: str) -> Job:
    """Return the job for this proof: a new one, unless a click before this one has asked for it already."""
    form.trial().program(title)
    arguments = {"state": form.state(why=""), "title": title}
    unfinished = Job.objects.filter(function=FUNCTION, finished=None)
    twin = next((job for job in unfinished if job.arguments == arguments), None)
    return twin or enqueue(FUNCTION, f"Prove the facet “{title}”", **arguments)


def prove_facet(progress: Progress, state: dict[str, str], title: str) -> dict[str, Any]:
    form = LabForm(state, current_edition())
    program, names = form.trial().program(title)
    limit = form.cleaned_data["seconds"]
    started = time.process_time()
    ours = solve(program)
    our_seconds = time.process_time() - started
    progress(f"HiGHS has up to {limit} s")
    attempt = prove(program, limit)
    theirs = attempt.solution
    if found := [fault for solution in (ours, theirs) if solution for fault in faults(program, solution)]:
        raise ArithmeticError(found[0])
    outcome, verdict = judge(ours, theirs, limit)
    result = {"outcome": outcome, "verdict": verdict, "ours": ours.value, "our_milliseconds": our_seconds * 1000}
    result |= {"theirs": theirs.value if theirs else None, "their_milliseconds": attempt.seconds * 1000}
    if theirs and outcome == "beaten":
        result["adds"] = [names[tag] for tag in theirs.chosen if tag not in ours.chosen]
        result["drops"] = [names[tag] for tag in ours.chosen if tag not in theirs.chosen]
    return result


def judge(ours: Solution, theirs: Solution | None, limit: int) -> tuple[str, str]:
    """Return `proven`, `beaten` or `open`, and a sentence that says so."""
    if theirs and theirs.value > ours.value and not math.isclose(theirs.value, ours.value):
        better = "The optimum is" if theirs.proven else f"In {limit} s HiGHS proved nothing, but found a facet"
        return "beaten", f"{better} worth {theirs.value / ours.value - 1:.2%} more than this one."
    if theirs and theirs.proven:
        return "proven", "Proven by HiGHS: no choice of tags is worth more."
    found = "no better facet" if theirs else "no facet at all"
    return (
        "open",
        f"In {limit} s HiGHS found {found}, and proved nothing. Allow more time, or raise the minimum appearance.",
    )
