"""Do three or more conditions differ at all? And is one of them preferred?"""

import math
from collections.abc import Sequence

import numpy as np
from scipy import stats

from studies.analysis.estimates import Scale, Values
from studies.analysis.pairwise import DECIMALS, Test

FEWEST_EXPECTED = 5  # below it, the chi-squared approximation is poor
MOST_TO_ENUMERATE = 4


def omnibus(samples: Sequence[Values], scale: Scale, paired: bool) -> Test | None:
    """Paired samples hold the same participants in the same order."""
    if len(samples) < 3 or min(map(len, samples)) < 2:
        return None
    samples = [np.round(sample, DECIMALS) for sample in samples]
    if scale in (Scale.ORDINAL, Scale.SHARE):
        return _friedman(np.column_stack(samples)) if paired else _kruskal(samples)
    return _repeated_measures(np.column_stack(samples)) if paired else _welch(samples)


def preference_test(votes: Sequence[int]) -> Test | None:
    """Test the votes against equal liking: exactly where they are few."""
    total, options = sum(votes), len(votes)
    if options < 2 or not total:
        return None
    result = stats.chisquare(votes)
    statistic, p, name = float(result.statistic), float(result.pvalue), "Chi-squared test"
    if options == 2:
        name, p = "Exact binomial test", float(stats.binomtest(votes[0], total).pvalue)
    elif total < FEWEST_EXPECTED * options and options <= MOST_TO_ENUMERATE:
        heads = np.indices([total + 1] * (options - 1)).reshape(options - 1, -1).T
        splits = np.column_stack([heads, total - heads.sum(axis=1)])[heads.sum(axis=1) <= total]
        as_uneven = splits[(splits**2).sum(axis=1) >= sum(each**2 for each in votes)]
        name = "Exact multinomial test"
        p = min(1, float(stats.multinomial.pmf(as_uneven, total, [1 / options] * options).sum()))
    return Test(name, "χ²", statistic, (options - 1,), p, "Cohen’s w", math.sqrt(statistic / total))


def _friedman(table: Values) -> Test | None:
    if not np.ptp(table, axis=1).any():
        return None
    (n, k), result = table.shape, stats.friedmanchisquare(*table.T)
    statistic = float(result.statistic)
    return Test(
        "Friedman test", "χ²", statistic, (k - 1,), float(result.pvalue), "Kendall’s W", statistic / (n * (k - 1))
    )


def _kruskal(samples: Sequence[Values]) -> Test | None:
    if not np.ptp(everyone := np.concatenate(samples)):
        return None
    result = stats.kruskal(*samples)
    h = float(result.statistic)
    return Test("Kruskal–Wallis test", "H", h, (len(samples) - 1,), float(result.pvalue), "ε²", h / (len(everyone) - 1))


def _repeated_measures(table: Values) -> Test | None:
    """Sphericity is never assumed: the degrees of freedom carry Greenhouse and Geisser's correction."""
    n, k = table.shape
    residuals = table - table.mean(axis=0) - table.mean(axis=1, keepdims=True) + table.mean()
    if np.allclose(residuals, 0):
        return None
    effect, error = n * float(((table.mean(axis=0) - table.mean()) ** 2).sum()), float((residuals**2).sum())
    epsilon = error**2 / ((k - 1) * float(((residuals.T @ residuals) ** 2).sum()))
    f, degrees = effect / error * (n - 1), (epsilon * (k - 1), epsilon * (k - 1) * (n - 1))
    name = "Repeated-measures ANOVA, Greenhouse–Geisser"
    return Test(name, "F", f, degrees, float(stats.f.sf(f, *degrees)), "partial η²", effect / (effect + error))


def _welch(samples: Sequence[Values]) -> Test | None:
    if not all(np.ptp(sample) for sample in samples):
        return None
    k, everyone = len(samples), np.concatenate(samples)
    sizes, means = np.array([len(each) for each in samples]), np.array([each.mean() for each in samples])
    weights = sizes / np.array([each.var(ddof=1) for each in samples])
    spread = float((weights * (means - np.average(means, weights=weights)) ** 2).sum()) / (k - 1)
    unevenness = float(((1 - weights / weights.sum()) ** 2 / (sizes - 1)).sum()) / (k**2 - 1)
    f, degrees = spread / (1 + 2 * (k - 2) * unevenness), (k - 1, 1 / (3 * unevenness))
    explained = float((sizes * (means - everyone.mean()) ** 2).sum() / ((everyone - everyone.mean()) ** 2).sum())
    return Test("Welch’s ANOVA", "F", f, degrees, float(stats.f.sf(f, *degrees)), "η²", explained)
