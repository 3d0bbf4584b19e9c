"""The five cost functions (Waltl, section 3.3), and parameters that fit a subset.

The paper publishes no parameter values. docs/partitioning.md gives the reasons for those derived here.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from facets.options import Cost, FacetOptions

OVERLAP = 0.1  # that of the paper's figure 7
FACETS = 5
CAP_RANK, RISE_RANK, LAST_RANK = 20, 100, 400

COST_NAMES = {
    Cost.OCCURRENCES: "Number of occurrences",
    Cost.UNIFORM: "Uniformly",
    Cost.CAPPED: "Capped",
    Cost.LOGISTIC: "Logistic",
    Cost.LOGISTIC_CUTOFF: "Logistic with cutoff",
}


@dataclass(frozen=True, slots=True)
class Parameters:
    """The paper's options with nothing left open."""

    cost: Cost
    cap: float
    alpha: float
    beta: float
    cutoff_alpha: float
    cutoff_beta: float
    overlap: float
    min_appearance: int
    facets: int


def derive_parameters(options: FacetOptions, counts: NDArray[Any], photo_count: int) -> Parameters:
    """Fill in what the options leave open, from how often each eligible tag occurs in the subset."""
    if len(counts) > LAST_RANK:
        counts = np.partition(counts, -LAST_RANK)[-LAST_RANK:]
    ranked: list[int] = np.sort(counts)[::-1].tolist() + [1] * LAST_RANK
    rise = max(1, min(ranked[RISE_RANK - 1], photo_count // 12))
    beta = _either(options.beta, rise)
    cutoff_beta = _either(options.cutoff_beta, max(3, photo_count // 2))
    return Parameters(
        cost=options.cost,
        cap=_either(options.cap, max(2, ranked[max(0, min(CAP_RANK, len(counts) // 2) - 1)])),
        alpha=_either(options.alpha, _steepness(beta)),
        beta=beta,
        cutoff_alpha=_either(options.cutoff_alpha, _steepness(cutoff_beta)),
        cutoff_beta=cutoff_beta,
        overlap=_either(options.overlap, OVERLAP),
        min_appearance=options.min_appearance or max(2, math.ceil(rise / 2), ranked[LAST_RANK - 1]),
        facets=options.facets or FACETS,
    )


def costs(counts: NDArray[Any], parameters: Parameters) -> NDArray[np.float64]:
    """Return what tags with these numbers of occurrences are worth: to three decimals, and never below zero."""
    occurrences = counts.astype(np.float64)
    match parameters.cost:
        case Cost.OCCURRENCES:
            worth = occurrences
        case Cost.UNIFORM:
            worth = np.ones_like(occurrences)
        case Cost.CAPPED:
            worth = np.minimum(occurrences, parameters.cap)
        case Cost.LOGISTIC:
            worth = _logistic(occurrences, parameters.alpha, parameters.beta)
        case Cost.LOGISTIC_CUTOFF:
            worth = _logistic(occurrences, parameters.alpha, parameters.beta)
            worth -= _logistic(occurrences, parameters.cutoff_alpha, parameters.cutoff_beta)
    worth[worth < 0] = 0
    return worth.round(3)


def _logistic(occurrences: NDArray[np.float64], alpha: float, beta: float) -> NDArray[np.float64]:
    # Equal to the paper's occ / (1 + exp(-alpha (occ - beta))), whose exponential overflows.
    rise: NDArray[np.float64] = (1 + np.tanh(alpha * (occurrences - beta) / 2)) / 2
    return occurrences * rise


def _steepness(beta: float) -> float:
    """Rise from 2% at half of beta to 98% at one and a half times it. Three digits, so the lab shows what is used."""
    return float(f"{8 / max(beta, 1):.3g}")


def _either(given: float | None, derived: float) -> float:
    return derived if given is None else given
