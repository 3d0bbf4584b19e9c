"""Means with 95% confidence intervals, and Holm's correction. Every value given is one participant's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray
from scipy import special

Values = NDArray[np.float64]
Interval = tuple[float, float]

UPPER = 0.975
Z = float(special.ndtri(UPPER))
UNBOUNDED = (-math.inf, math.inf)


class Scale(Enum):
    """Decides a measure's tests beforehand. Choosing them by a test of normality would distort their p-values."""

    INTERVAL = auto()
    LOG = auto()  # the values are logarithms, and results are turned back
    ORDINAL = auto()
    SHARE = auto()  # from 0 to 1; binary if each participant had one task


@dataclass(frozen=True)
class Estimate:
    n: int
    mean: float
    interval: Interval | None
    sd: float | None
    median: float


def is_binary(scale: Scale, *samples: Values) -> bool:
    return scale is Scale.SHARE and all(np.isin(sample, (0, 1)).all() for sample in samples)


def t_interval(centre: float, error: float, degrees: float) -> Interval:
    margin = float(special.stdtrit(degrees, UPPER)) * error
    return centre - margin, centre + margin


def wilson_interval(share: float, n: int) -> Interval:
    centre, margin = share + Z**2 / (2 * n), Z * math.sqrt(share * (1 - share) / n + Z**2 / (4 * n**2))
    return (centre - margin) / (1 + Z**2 / n), (centre + margin) / (1 + Z**2 / n)


def clipped(interval: Interval, bounds: Interval) -> Interval:
    return max(interval[0], bounds[0]), min(interval[1], bounds[1])


def estimate(values: Values, scale: Scale, bounds: Interval = UNBOUNDED) -> Estimate:
    """For logarithms, give the geometric mean and standard deviation. Values that are all alike give no t interval."""
    n, mean, median = len(values), float(values.mean()), float(np.median(values))
    sd = float(values.std(ddof=1)) if n > 1 else None
    interval = None
    if is_binary(scale, values):
        interval = wilson_interval(mean, n)
    elif sd and np.ptp(values):
        interval = t_interval(mean, sd / math.sqrt(n), n - 1)
    if scale is Scale.LOG:
        return Estimate(n, math.exp(mean), interval and unlogged(interval), sd and math.exp(sd), math.exp(median))
    return Estimate(n, mean, interval and clipped(interval, bounds), sd, median)


def unlogged(interval: Interval) -> Interval:
    return math.exp(interval[0]), math.exp(interval[1])


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Return Holm's step-down adjusted p-values. A test that could not be made is not counted."""
    ranked = sorted((p, place) for place, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, place) in enumerate(ranked):
        adjusted[place] = highest = min(1, max(highest, (len(ranked) - rank) * p))
    return adjusted
