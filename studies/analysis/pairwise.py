"""Compare two conditions: the difference, a two-sided test and an effect size. Signs are first minus second."""

import math
from dataclasses import dataclass, replace

import numpy as np
from scipy import optimize, special, stats

from studies.analysis.estimates import UPPER, Interval, Scale, Values, Z, clipped, is_binary, t_interval, unlogged

DECIMALS = 10  # so that 2/3 - 1/3 ties with 1/3 - 0
MOST_FOR_EXACT = 50


@dataclass(frozen=True)
class Test:
    __test__ = False

    name: str
    statistic_name: str = ""
    statistic: float | None = None
    degrees: tuple[float, ...] = ()
    p: float | None = None
    effect_name: str = ""
    effect: float | None = None
    effect_interval: Interval | None = None


@dataclass(frozen=True)
class Difference:
    sizes: tuple[int, ...]  # the pairs, or both groups
    value: float  # of the means; for logarithms, the ratio of the geometric means
    interval: Interval | None
    test: Test


def compare(first: Values, second: Values, scale: Scale, paired: bool) -> Difference | None:
    """Paired samples hold the same participants in the same order. Fewer than two on a side give nothing."""
    if min(len(first), len(second)) < 2:
        return None
    found = _paired(first, second, scale) if paired else _unpaired(first, second, scale)
    if scale is Scale.LOG:
        return replace(found, value=math.exp(found.value), interval=found.interval and unlogged(found.interval))
    return (
        replace(found, interval=found.interval and clipped(found.interval, (-1, 1))) if scale is Scale.SHARE else found
    )


def _paired(first: Values, second: Values, scale: Scale) -> Difference:
    changes = np.round(first - second, DECIMALS)
    n, mean, sd = len(changes), float(changes.mean()), float(changes.std(ddof=1)) if np.ptp(changes) else 0
    if is_binary(scale, first, second):
        return _mcnemar(changes)
    interval = t_interval(mean, sd / math.sqrt(n), n - 1) if sd else None
    if scale in (Scale.ORDINAL, Scale.SHARE):
        return Difference((n,), mean, interval, _signed_rank(changes))
    if not sd:
        return Difference((n,), mean, None, Test("Paired t-test"))
    result, effect = stats.ttest_1samp(changes, 0), mean / sd
    bounds = _effect_interval(effect, math.sqrt(n), n - 1)
    test = Test("Paired t-test", "t", float(result.statistic), (n - 1,), float(result.pvalue), "d_z", effect, bounds)
    return Difference((n,), mean, interval, test)


def _unpaired(first: Values, second: Values, scale: Scale) -> Difference:
    first, second = np.round(first, DECIMALS), np.round(second, DECIMALS)
    (n, m), mean = (len(first), len(second)), float(first.mean() - second.mean())
    if is_binary(scale, first, second):
        return _fisher(first, second)
    interval, test = None, Test("Welch’s t-test")
    if np.ptp(first) or np.ptp(second):
        variances = float(first.var(ddof=1)), float(second.var(ddof=1))
        errors = variances[0] / n, variances[1] / m
        degrees = sum(errors) ** 2 / (errors[0] ** 2 / (n - 1) + errors[1] ** 2 / (m - 1))
        interval = t_interval(mean, math.sqrt(sum(errors)), degrees)
        if scale in (Scale.INTERVAL, Scale.LOG):
            result = stats.ttest_ind_from_stats(
                mean, variances[0] ** 0.5, n, 0, variances[1] ** 0.5, m, equal_var=False
            )
            test = Test(test.name, "t", float(result.statistic), (degrees,), float(result.pvalue))
            test = _with_hedges_g(test, mean, variances, n, m)
    if scale in (Scale.ORDINAL, Scale.SHARE):
        result = stats.mannwhitneyu(first, second)
        u, p = float(result.statistic), float(result.pvalue) if mean or interval else 1
        test = Test("Mann–Whitney U test", "U", u, (), p, "rank-biserial r", 2 * u / (n * m) - 1)
    return Difference((n, m), mean, interval, test)


def _with_hedges_g(test: Test, difference: float, variances: tuple[float, float], n: int, m: int) -> Test:
    degrees = n + m - 2
    d = difference / math.sqrt(((n - 1) * variances[0] + (m - 1) * variances[1]) / degrees)
    unbiasing = math.exp(math.lgamma(degrees / 2) - math.lgamma((degrees - 1) / 2)) / math.sqrt(degrees / 2)
    bounds = _effect_interval(d, math.sqrt(n * m / (n + m)), degrees)
    interval = bounds and (bounds[0] * unbiasing, bounds[1] * unbiasing)
    return replace(test, effect_name="Hedges’ g", effect=d * unbiasing, effect_interval=interval)


def _effect_interval(effect: float, to_t: float, degrees: int) -> Interval | None:
    """Find the noncentral t distributions of which the observed t is the 97.5th and the 2.5th percentile."""
    t = effect * to_t
    reach = 5 * math.sqrt(1 + t**2 / (2 * degrees))

    def excess(shift: float, level: float) -> float:
        # Far out in a tail the function gives NaN.
        return float(np.nan_to_num(special.nctdtr(degrees, shift, t), nan=float(shift < t))) - level

    try:
        low, high = (optimize.brentq(excess, t - reach, t + reach, (level,)) for level in (UPPER, 1 - UPPER))
    except ValueError:
        return None
    return low / to_t, high / to_t


def _signed_rank(changes: Values) -> Test:
    """Participants with no change are left out, as Wilcoxon does."""
    changes, name = changes[changes != 0], "Wilcoxon signed-rank test"
    ranks = stats.rankdata(np.abs(changes))
    above, below = float(ranks[changes > 0].sum()), float(ranks[changes < 0].sum())
    if len(changes) > MOST_FOR_EXACT:
        p = float(stats.wilcoxon(changes).pvalue)
    else:
        # Ratings and counts tie. scipy is then exact only up to 13 pairs, and slow, so count the sums of ranks here.
        chances = np.ones(1)
        for doubled in np.rint(2 * ranks).astype(int):
            chances = (np.pad(chances, (0, doubled)) + np.pad(chances, (doubled, 0))) / 2
        p = min(1, 2 * float(chances[: round(2 * min(above, below)) + 1].sum()))
    return Test(name, "W", min(above, below), (), p, "rank-biserial r", (above - below) / ((above + below) or 1))


def _mcnemar(changes: Values) -> Difference:
    n, gains, losses = len(changes), int((changes > 0).sum()), int((changes < 0).sum())
    # Bonett and Price's interval.
    gained, lost = (gains + 1) / (n + 2), (losses + 1) / (n + 2)
    margin = Z * math.sqrt((gained + lost - (gained - lost) ** 2) / (n + 2))
    p, effect = 1.0, 0.0
    if gains + losses:
        p, effect = float(stats.binomtest(gains, gains + losses).pvalue), gains / (gains + losses) - 0.5
    test = Test("McNemar’s exact test", p=p, effect_name="Cohen’s g", effect=effect)
    return Difference((n,), (gains - losses) / n, (gained - lost - margin, gained - lost + margin), test)


def _fisher(first: Values, second: Values) -> Difference:
    sizes, hits = np.array([len(first), len(second)]), np.array([first.sum(), second.sum()], int)
    # Agresti and Caffo's interval.
    shares, adjusted = hits / sizes, (hits + 1) / (sizes + 2)
    centre, margin = float(adjusted[0] - adjusted[1]), Z * math.sqrt((adjusted * (1 - adjusted) / (sizes + 2)).sum())
    effect = 2 * (math.asin(math.sqrt(shares[0])) - math.asin(math.sqrt(shares[1])))
    p = float(stats.fisher_exact([hits, sizes - hits]).pvalue)
    test = Test("Fisher’s exact test", p=p, effect_name="Cohen’s h", effect=effect)
    return Difference((len(first), len(second)), float(shares[0] - shares[1]), (centre - margin, centre + margin), test)
