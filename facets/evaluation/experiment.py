"""Mine each subset with the five cost functions and the default, and score the first facet of each."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from collection.edition import Edition
from collection.errors import Refused
from collection.index.view import Index
from collection.progress import Progress
from collection.query import Query
from facets.evaluation.key import Key
from facets.evaluation.scores import Score, meanings_by_dimension, score_facet
from facets.options import FacetOptions, Method
from facets.panel import mine_facets
from facets.paper.costs import COST_NAMES
from facets.paper.partitioning import state_program


def contenders(options: FacetOptions) -> dict[str, FacetOptions]:
    """Return the options under each cost function and under the default method, by name."""
    published = {name: replace(options, method=Method.PAPER, cost=cost) for cost, name in COST_NAMES.items()}
    return published | {"Default": replace(options, method=Method.DEFAULT)}


def popular_tags(index: Index, count: int) -> list[int]:
    """Return the tags that most people use, leaving out any that is on every photo."""
    tags = np.flatnonzero((index.tag_counts > 0) & (index.tag_counts < index.everything.count))
    popular: list[int] = tags[np.argsort(-index.tag_users[tags], kind="stable")[:count]].tolist()
    return popular


def run_experiment(
    edition: Edition, tags: Sequence[int], key: Key, options: FacetOptions, progress: Progress
) -> dict[str, list[Score]]:
    """Return, for each contender, a score for the photos of each tag."""
    index, names = edition.index, edition.index.tag_names
    methods = contenders(options)
    scores: dict[str, list[Score]] = {name: [] for name in methods}
    key_fits = False
    for done, tag in enumerate(tags):
        progress("Mining", done, len(tags))
        query, subset = Query(((names[tag],),)), index.with_any([tag])
        # What reaches the minimum appearance could be chosen under every cost function, so all are held to it.
        counted = state_program(subset, [tag], methods["Uniformly"]).tags.tolist()
        relevant = meanings_by_dimension((names[other] for other in counted), key)
        key_fits |= bool(relevant)
        for name, chosen in methods.items():
            first = mine_facets(edition, query, subset, chosen.settings())[:1]
            values = [[names[each] for each in value.tags] for facet in first for value in facet.values]
            scores[name].append(score_facet(values, relevant, key))
    if not key_fits:
        raise Refused("The key labels none of the common tags in these subsets. Was it made for another collection?")
    return scores
