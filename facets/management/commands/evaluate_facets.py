from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from collection.edition import current_edition
from collection.errors import Refused
from collection.index.view import Index
from collection.management.base import FacetryCommand
from collection.progress import terminal_progress
from collection.refresh import refresh
from collection.spreadsheets import write_whole
from facets.evaluation.experiment import popular_tags, run_experiment
from facets.evaluation.key import SHAPE, read_key
from facets.evaluation.report import plot, table
from facets.options import FacetOptions

PLOT_FORMATS = ("png", "svg", "pdf")


class Command(FacetryCommand):
    help = "Score the five cost functions and the default against an answer key: Waltl's table 2 and figure 8."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("key", type=Path, metavar="KEY", help=SHAPE)
        subsets = parser.add_mutually_exclusive_group()
        subsets.add_argument("--tag", action="append", default=[], help="a tag whose photos are a subset; repeatable")
        subsets.add_argument("--top", type=int, default=40, help="take the N tags that most people use (default: 40)")
        parser.add_argument(
            "--set",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="lay a setting over the site's, as in overlap=0; repeatable",
        )
        parser.add_argument("--plot", type=Path, help="a .png, .svg or .pdf file (default: one in the data folder)")

    def handle(self, *args: Any, **options: Any) -> None:
        key = read_key(options["key"])
        target: Path = options["plot"] or settings.FACETRY_DATA / "facet-evaluation.png"
        if (file_format := target.suffix[1:].lower()) not in PLOT_FORMATS:
            raise Refused(f"--plot: the name must end in .png, .svg or .pdf, which “{target.name}” does not.")
        if options["top"] < 1:
            raise Refused("--top must be at least 1.")
        changes = dict(map(_setting, options["set"]))

        with terminal_progress() as progress:
            refresh("browse", progress=progress)
            edition = current_edition()
            chosen = FacetOptions.parse(edition.rules.settings("facets") | changes)
            tags = _subset_tags(edition.index, options["tag"], options["top"])
            scores = run_experiment(edition, tags, key, chosen, progress)

        self.stdout.write("The first facet of each subset: values of one dimension / all its values.\n\n")
        self.stdout.write(table([edition.index.tag_names[tag] for tag in tags], scores))
        write_whole(target, [plot(scores, file_format)])
        self.stdout.write(f"\nThe plot is in {target}")


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise Refused(f"--set takes NAME=VALUE, as in overlap=0, not “{text}”.")
    return name.strip(), value


def _subset_tags(index: Index, named: list[str], top: int) -> list[int]:
    if not index.everything.count:
        raise Refused("There are no photos to evaluate. Import some with import_photos.")
    if missing := [text for text in named if index.find_tag(text) is None]:
        raise Refused(f"--tag: no photo has the tag “{missing[0]}”.")
    return index.find_tags(named) or popular_tags(index, top)
