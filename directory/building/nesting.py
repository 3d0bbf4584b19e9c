"""Which tag stands under which: only where its photos bear out every breadcrumb, and where that is worth a click."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from collection.index.arrays import Numbers, Offsets
from directory.building.evidence import LEAST_SHARE, Evidence, Shares
from directory.building.standing import Standing
from directory.tree import NONE
from facets.meaning.model import Meanings

# What speaks for a parent. The name's and the words' likeness each weigh 1.
LIFT_WEIGHT, HABIT_WEIGHT, VARIANT_WEIGHT = 0.5, 5.0, 10.0
# What speaks against: being nested at all, leaving a sure kind, being widely used, and each level above the parent.
NESTING_COST, KIND_COST, FAME_COST, LEVEL_COST = 0.2, 0.5, 0.25, 0.3

USUAL = 0.25  # the habit from which one kind counts as narrower than another
CLEAR_LIFT = 1.6
HABIT_DOUBT = 10  # the weight of a few tags, which keeps a tiny kind from having habits
KIND_LEVELS = 4
# Sparse tagging gives weaker evidence throughout, so the costs are eased if that gives the tree its usual depth.
EASINGS, WELL_NESTED, ESTABLISHED = (1, 0.6, 0.3), 0.65, 5


def nest(evidence: Evidence, standing: Standing, meanings: Meanings) -> Numbers:
    """Return each tag's parent tag, or NONE."""
    kinds, counts, upper = standing.kinds, standing.counts, evidence.above.items
    habits = _habits(evidence, standing, len(meanings.kinds.titles) + 1)
    habit = habits[kinds[evidence.below], kinds[upper]]
    # A tag without a kind is best off under a kind that many others look up to, as places are.
    hosts = np.bincount(kinds % len(habits), counts > 0, len(habits)) @ habits
    host = (hosts / max(hosts.max(), 1)).astype(np.float32)[kinds[upper]]
    # A habit counts in full only for a parent that is the commoner, and that is not simply on most photos.
    habitual = (
        habit * np.clip(evidence.lifts / CLEAR_LIFT, 0, 1) * np.minimum(counts[upper] / counts[evidence.below], 1)
    )
    fitting = (
        np.where(kinds[evidence.below] == NONE, host, HABIT_WEIGHT * habitual) + evidence.named + evidence.likeness
    )
    root = np.sqrt(evidence.shares)
    is_variant = meanings.head_of[evidence.below] == upper
    gains = root * standing.trust[upper] * (LIFT_WEIGHT * root * evidence.lifts + fitting).astype(np.float32)
    gains[(counts[upper] < counts[evidence.below]) & (habit < USUAL)] = 0
    gains[is_variant] = VARIANT_WEIGHT

    costs = (
        NESTING_COST + KIND_COST * meanings.fit * (kinds != NONE) + FAME_COST * np.log(np.maximum(standing.users, 1))
    )
    order = standing.order[np.argsort(_kind_levels(habits)[kinds[standing.order]], kind="stable")]
    established = counts >= ESTABLISHED
    attempts = []
    for easing in EASINGS:
        parents: Numbers = _choose(order, evidence.above.starts, upper, gains, easing * costs)
        if np.count_nonzero(parents[established] != NONE) >= WELL_NESTED * established.sum():
            return parents
        attempts.append(parents)
    return attempts[0]


def _habits(evidence: Evidence, standing: Standing, size: int) -> Shares:
    """Return, as [kind, broader kind of the same theme], the share of the one's tags that lie within the other's.

    Most cities lie within a country, and most camera models within a maker. The last kind stands for none.
    """
    below, upper, themes = evidence.below, evidence.above.items, standing.themes
    within = (evidence.shares >= LEAST_SHARE) & (themes[below] != NONE) & (themes[below] == themes[upper])
    within &= standing.counts[upper] >= standing.counts[below]
    kinds, weights = standing.kinds % size, np.sqrt(standing.support) * standing.trust
    tags, upper_kinds = np.divmod(np.unique(below[within].astype(np.int64) * size + kinds[upper[within]]), size)
    lying = np.bincount(kinds[tags] * size + upper_kinds, weights[tags], size * size).reshape(size, size)
    shares = lying / (np.bincount(kinds, weights, size) + HABIT_DOUBT)[:, None]
    breadth = np.bincount(kinds, standing.support, size) / np.maximum(np.bincount(kinds, standing.counts > 0, size), 1)
    return np.where((shares > shares.T) & (breadth > breadth[:, None]), shares, 0).astype(np.float32)


def _kind_levels(habits: Shares) -> NDArray[np.intp]:
    """Order the kinds from broad to narrow, so that a country is placed before its cities and never under one."""
    levels = np.zeros(len(habits), np.intp)
    for _ in range(KIND_LEVELS):
        levels = np.where(habits >= USUAL, levels + 1, 0).max(axis=1)
    # The kinds that none lies within come last, together, and so do the tags without a kind.
    levels[habits.max(axis=0) < USUAL] = KIND_LEVELS + 1
    return levels


@njit(cache=True, nogil=True)
def _choose(order: Numbers, starts: Offsets, upper: Numbers, gains: Shares, costs: NDArray[np.float64]) -> Numbers:
    """Put each tag in turn under the best of those already placed whose whole path is true of it, if one pays."""
    parents = np.full(len(costs), NONE, np.int32)
    levels = np.full(len(costs), NONE, np.int32)
    true_of = np.full(len(costs), NONE, np.int32)
    for tag in order:
        for link in range(starts[tag], starts[tag + 1]):
            true_of[upper[link]] = tag
        most, level = costs[tag], 0
        for link in range(starts[tag], starts[tag + 1]):
            crumb = upper[link]
            gain = gains[link] - LEVEL_COST * levels[crumb]
            if levels[crumb] != NONE and gain > most:
                while crumb != NONE and true_of[crumb] == tag:
                    crumb = parents[crumb]
                if crumb == NONE:
                    most, parents[tag], level = gain, upper[link], levels[upper[link]] + 1
        levels[tag] = level
    return parents
