"""Helic and Strohmaier's experiments, on this collection."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from collection.edition import current_edition
from collection.management.base import FacetryCommand
from collection.progress import terminal_progress
from collection.refresh import refresh
from directory.building.methods import build_directory, network_of
from directory.navigation import report
from directory.navigation.experiment import paper_trials, site_trial
from directory.navigation.files import write_results
from directory.navigation.interface import Limits, Related
from directory.navigation.pairs import MOST_PAIRS, PAPER_DEGREE, PAPER_PAIRS, search_pairs
from directory.options import Variant
from directory.published import site_options
from facets.meaning.model import PART, Meanings
from facets.options import Method


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isascii() and text.isdigit() and least <= int(text) <= most):
            raise ArgumentTypeError(f"give a whole number from {least:,} to {most:,}, not “{text}”")
        return int(text)

    return read


class Command(FacetryCommand):
    help = "Send a greedy navigator through the paper's hierarchies and the default directory, and report how it fares."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add, positive = parser.add_argument, whole_number(1, MOST_PAIRS)
        add("--output", type=Path, metavar="FOLDER", help="write CSV files and plots there")
        add("--pairs", type=positive, default=PAPER_PAIRS, help="the most search pairs (default: %(default)s)")
        add("--degree", type=positive, help=f"the most links of a pair's tags (default: {PAPER_DEGREE})")
        add("-b", "--branching", default="", help="the most children of a bounded tree's node (default: the site's)")
        add("-n", "--subcategories", type=positive, help="the subcategories that a page shows (default: b)")
        add("-m", "--related", default="", help="the related categories that a page shows (default: the site's)")
        add("--variant", choices=list(map(str, Variant)), default="", help="the paper's similarity and centrality")
        add("--reading", choices=list(map(str, Related)), default="siblings", help="what counts as a related category")
        add("--seed", type=whole_number(0, 2**32), default=0, help="for the pairs and the links that are shown")

    def handle(self, *args: Any, **given: Any) -> None:
        with terminal_progress() as progress:
            refresh("browse", progress=progress)
            edition = current_edition()
            asked = {name: str(given[name]) for name in ("branching", "related", "variant")}
            options = replace(site_options(edition.rules).overridden(asked), method=Method.DEFAULT)
            limits = Limits(given["subcategories"] or options.branching, options.related, Related(given["reading"]))

            progress("Drawing search pairs")
            network = network_of(edition.index)
            pairs = search_pairs(network, given["pairs"], given["degree"], given["seed"])
            trials = paper_trials(network, pairs, options, limits, given["seed"], progress)
            progress("Navigating the default directory")
            default = build_directory(edition.index, network, edition.part(PART, Meanings), edition.rules, options)
            trials.append(site_trial("default", default.tree, default.related, network, pairs))

        self.stdout.write(
            f"{len(network.tags):,} tags, {len(network.links.items) // 2:,} links. {len(pairs.origins):,} simulated "
            f"searches among the {pairs.candidates:,} connected tags of degree {pairs.degree} or less."
        )
        for table in (report.summary(trials), report.by_shortest_path(trials)):
            self.stdout.write(f"\n{report.aligned(table)}")
        if given["output"]:
            write_results(given["output"], trials, network)
            self.stdout.write(f"\nWrote CSV files and plots to {given['output']}.")
