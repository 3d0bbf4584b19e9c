"""Build a directory that nobody sees yet and navigate it, as a background job."""

from dataclasses import asdict
from typing import Any

import numpy as np

from collection.edition import current_edition
from collection.errors import Refused
from collection.index.view import Index
from collection.progress import Progress
from collection.refresh import refresh
from directory.building.methods import build_directory, network_of
from directory.finished import Directory
from directory.lab.trials import described
from directory.navigation.experiment import site_trial
from directory.navigation.pairs import search_pairs
from directory.options import DirectoryOptions
from directory.published import LANE, directory_of, site_options
from directory.shape import shape_of
from directory.tree import ROOT
from facets.meaning.model import PART, Meanings

PAIRS = 100_000
EXAMPLES = 8
LONGEST_EXAMPLE = 10


def run_trial(progress: Progress, settings: dict[str, str]) -> dict[str, Any]:
    """Measure the directory with these settings and then the site's, on the same search pairs."""
    refresh(progress=progress)
    edition = current_edition(LANE)
    index, tried, saved = edition.index, DirectoryOptions().overridden(settings), site_options(edition.rules)
    progress("Building the directory", 0, 3)
    network = network_of(index)
    directories = {tried: build_directory(index, network, edition.part(PART, Meanings), edition.rules, tried)}
    directories.setdefault(saved, directory_of(edition, saved))

    progress("Drawing search pairs", 1, 3)
    try:
        pairs, notice = search_pairs(network, PAIRS), ""
    except Refused as refusal:
        pairs, notice = None, str(refusal)
    progress("Navigating", 2, 3)
    columns = []
    for options, directory in directories.items():
        column = {"title": described(options), "shape": asdict(shape_of(directory.tree, network))}
        if pairs:
            column["outcome"] = asdict(site_trial("", directory.tree, directory.related, network, pairs).outcome)
        columns.append(column | _glimpse(directory, index))
    return {"revision": edition.revision, "columns": columns, "notice": notice}


def _glimpse(directory: Directory, index: Index) -> dict[str, Any]:
    """Return the top page, and the paths to some tags from the most used to the rarest."""
    tree, tags = directory.tree, np.flatnonzero(index.tag_counts)
    ranks = np.unique(np.geomspace(1, len(tags), EXAMPLES).astype(np.intp) - 1) if len(tags) else tags
    paths = [[directory.label(node, index) for node in tree.path(tree.node_of.item(tag))] for tag in tags[ranks]]
    half = LONGEST_EXAMPLE // 2
    return {
        "top": [(directory.label(node, index), len(tree.tags_below(node))) for node in tree.children[ROOT].tolist()],
        "paths": [path if len(path) <= LONGEST_EXAMPLE else [*path[:half], "…", *path[-half:]] for path in paths],
    }
