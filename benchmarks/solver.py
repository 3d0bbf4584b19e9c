"""The compiled solver, on the budget that pages give it, against PuLP with HiGHS on real subsets.

A subset is the photos of one common tag. The programs take turns through the five cost functions, no overlap and 10%,
and four sizes. The solver was tuned on the tags of odd rank; this takes those of even rank.
"""

import argparse
import hashlib
import math
import pickle
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from benchmarks.report import duration, median, print_table, ratio, timed
from benchmarks.workspace import collection_file, work_folder
from collection.index.build import index_from_records
from collection.index.view import Index
from collection.sources.opening import open_source
from collection.sources.options import ImportOptions
from collection.sources.reading import Scan
from facets.options import Cost, FacetOptions
from facets.paper.partitioning import state_program
from facets.solvers import Program, Solution, solve, warm_up
from facets.solvers.checker import faults
from facets.solvers.highs import Attempt, prove

FILES = {"Div400": "flickr-div400.jsonl.gz", "Tate": "tate.jsonl.gz", "Last.fm": "lastfm-taggings.tsv.gz"}
SUBSETS = {"Div400": 18, "Tate": 18, "Last.fm": 10}  # on most of Last.fm's, HiGHS only runs into its limit
FEWEST_TAGS = 300
SIZES = (3000, 500, 1500, 800)  # the minimum appearance is the lowest that leaves at most so many tags


@dataclass(frozen=True)
class Race:
    collection: str
    label: str
    tags: int
    ours: Solution
    seconds: float
    highs: Attempt

    @property
    def has_optimum(self) -> bool:
        return self.highs.solution is not None and self.highs.solution.proven

    @property
    def shortfall(self) -> float:
        """How far ours is below HiGHS's value; negative if it is above."""
        theirs = self.highs.solution.value if self.highs.solution else 0
        return 0 if math.isclose(self.ours.value, theirs) else 1 - self.ours.value / theirs if theirs else -math.inf


def programs(index: Index, first_rank: int) -> Iterator[tuple[str, Program]]:
    made = 0
    for tag in range(first_rank, index.tag_count, 2):
        subset = index.with_any([tag])
        counts = np.sort(subset.tag_counts())[::-1]
        least = int(counts[SIZES[made % len(SIZES)]]) + 1
        options = FacetOptions(cost=list(Cost)[made % len(Cost)], overlap=(0, 0.1)[made // 2 % 2])
        program = state_program(subset, [tag], replace(options, min_appearance=least, beta=2 * least)).program
        if len(program) >= FEWEST_TAGS:
            made += 1
            yield f"{index.tag_names[tag]}, {options.cost}, {options.overlap:.0%}", program


def ask_highs(program: Program, limit: float, reuse: bool) -> Attempt:
    name = hashlib.blake2b(program.weights.tobytes() + program.conflicts.tobytes(), digest_size=12).hexdigest()
    kept = work_folder("solver") / f"{name}-{limit:g}"
    if not (reuse and kept.exists()):
        kept.write_bytes(pickle.dumps(prove(program, limit)))
    attempt: Attempt = pickle.loads(kept.read_bytes())
    return attempt


def races(arguments: argparse.Namespace) -> Iterator[Race]:
    for collection, file in FILES.items():
        reading = open_source(str(collection_file("tate").with_name(file)), ImportOptions())
        index = index_from_records(reading.records(Scan()))
        for label, program in islice(programs(index, arguments.first_rank), SUBSETS[collection]):
            ours, highs = solve(program), ask_highs(program, arguments.limit, arguments.reuse)
            for solution in filter(None, (ours, highs.solution)):
                if found := faults(program, solution):
                    raise SystemExit(f"{collection}, {label}: {found[0]}")
            seconds = median([timed(lambda: solve(program), time.process_time) for _ in range(3)])  # noqa: B023
            yield Race(collection, label, len(program), ours, seconds, highs)


def detail(race: Race) -> list[object]:
    theirs = race.highs.solution
    answers = [f"{each.value:,.2f}{'*' * each.proven}" if each else "none" for each in (race.ours, theirs)]
    return [race.collection, race.label, race.tags, *answers, duration(race.seconds), duration(race.highs.seconds)]


def summary(name: str, group: list[Race]) -> list[object]:
    known = [race for race in group if race.has_optimum]
    others = [race for race in group if not race.has_optimum]
    return [
        name,
        len(group),
        duration(median([race.seconds for race in group])),
        duration(median([race.highs.seconds for race in group])),
        ratio(median([race.highs.seconds / race.seconds for race in group]), 1),
        f"{sum(race.shortfall == 0 for race in known)} of {len(known)}",
        f"{max((race.shortfall for race in known), default=0):.2%}",
        f"{sum(race.shortfall <= 0 for race in others)} of {len(others)}",
        sum(race.ours.proven for race in group),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-rank", type=int, default=0, help="of the tags, counted from 0")
    parser.add_argument("--limit", type=float, default=20, help="seconds for HiGHS; a time-out counts as this long")
    parser.add_argument("--reuse", action="store_true", help="take HiGHS's answers and times from an earlier run")
    parser.add_argument("--details", action="store_true", help="list every program; * marks a proof")
    arguments = parser.parse_args()
    warm_up()
    run = list(races(arguments))
    if arguments.details:
        header = ["Collection", "Subset, cost, overlap", "Tags", "Ours", "HiGHS", "Our time", "HiGHS's time"]
        print_table(header, map(detail, run))
    groups = {name: [race for race in run if race.collection == name] for name in FILES} | {"All": run}
    header = ["Collection", "Programs", "Our median", "HiGHS's median", "Median speed-up", "Equal to its optimum"]
    header += ["Worst shortfall", "As good or better where it timed out", "Proven by us"]
    print_table(header, (summary(*group) for group in groups.items()), "The compiled solver against PuLP with HiGHS")


if __name__ == "__main__":
    main()
