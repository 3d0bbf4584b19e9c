"""Worked examples. The data are Student's sleep data and R's PlantGrowth, and the figures those that R prints."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from studies.analysis.estimates import Scale, estimate, holm
from studies.analysis.omnibus import omnibus, preference_test
from studies.analysis.pairwise import compare
from studies.design.questionnaires import sus_score

DRUG_1 = np.array([0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0])
DRUG_2 = np.array([1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4])
PLANTS = [
    np.array([4.17, 5.58, 5.18, 6.11, 4.50, 4.61, 5.17, 4.53, 5.33, 5.14]),
    np.array([4.81, 4.17, 4.41, 3.59, 5.87, 3.83, 6.03, 4.89, 4.32, 4.69]),
    np.array([6.31, 5.12, 5.54, 5.50, 5.37, 5.29, 4.92, 6.15, 5.80, 5.26]),
]


def values(*numbers):
    return np.array(numbers, float)


@pytest.mark.parametrize(
    ("ratings", "score"),
    [([5, 1] * 5, 100), ([1, 5] * 5, 0), ([3] * 10, 50), ([5, 4, 2, 1, 2, 3, 2, 4, 5, 2], 55)],
)
def test_sus(ratings, score):
    assert sus_score(ratings) == score


def test_a_mean_has_a_t_interval():
    found = estimate(DRUG_1, Scale.INTERVAL)
    assert (found.n, found.mean, found.sd, *found.interval) == approx((10, 0.75, 1.78901, -0.52978, 2.02978), abs=1e-5)


def test_times_have_a_geometric_mean():
    found = estimate(np.log([10, 100, 1000]), Scale.LOG)
    margin = 10 ** (4.302653 / math.sqrt(3))
    assert (found.mean, found.sd, *found.interval) == approx((100, 10, 100 / margin, 100 * margin), rel=1e-5)


@pytest.mark.parametrize(("hits", "n", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))])
def test_one_task_each_gives_wilsons_interval(hits, n, interval):
    assert estimate(values(*[1] * hits, *[0] * (n - hits)), Scale.SHARE, (0, 1)).interval == approx(interval, abs=1e-4)


def test_paired_t_test():
    found = compare(DRUG_1, DRUG_2, Scale.INTERVAL, paired=True)
    assert (found.value, *found.interval) == approx((-1.58, -2.4598858, -0.7001142))
    test = found.test
    assert (test.statistic, *test.degrees, test.p, test.effect) == approx((-4.0621, 9, 0.002833, -1.2846), rel=1e-4)
    assert test.effect_interval == approx((-2.12, -0.41), abs=0.005)


def test_welchs_t_test():
    found = compare(DRUG_1, DRUG_2, Scale.INTERVAL, paired=False)
    assert found.interval == approx((-3.3654832, 0.2054832))
    test = found.test
    assert (test.statistic, *test.degrees, test.p, test.effect) == approx((-1.8608, 17.776, 0.07939, -0.7969), rel=1e-4)
    assert test.effect_interval == approx((-1.67, 0.09), abs=0.005)


def test_times_are_compared_as_a_ratio():
    slow = values(10, 20, 40, 80)
    found = compare(np.log(slow * [1, 2, 2, 4]), np.log(slow), Scale.LOG, paired=True)
    assert found.value == approx(2)
    assert found.interval[0] * found.interval[1] == approx(4)


def test_signed_rank_test():
    # Hollander and Wolfe's depression scores: V = 40 of 45.
    before = values(1.83, 0.50, 1.62, 2.48, 1.68, 1.88, 1.55, 3.06, 1.30)
    after = values(0.878, 0.647, 0.598, 2.05, 1.06, 1.29, 1.06, 3.14, 1.29)
    test = compare(before, after, Scale.ORDINAL, paired=True).test
    assert (test.statistic, test.p, test.effect) == approx((5, 0.0390625, 35 / 45))


@given(st.lists(st.integers(-3, 3), min_size=2, max_size=9).filter(any))
def test_signed_ranks_with_ties_and_zeros_match_all_sign_flips(changes):
    moved = np.array([each for each in changes if each])
    ranks = stats.rankdata(abs(moved))
    sums = (np.indices([2] * len(moved)).reshape(len(moved), -1).T * ranks).sum(axis=1)
    as_extreme = abs(sums - ranks.sum() / 2) >= abs(ranks[moved > 0].sum() - ranks.sum() / 2)
    assert compare(values(*changes), np.zeros(len(changes)), Scale.ORDINAL, True).test.p == approx(as_extreme.mean())


def test_thirds_tie_in_spite_of_rounding():
    assert compare(values(1, 1 / 3), values(2 / 3, 2 / 3), Scale.SHARE, paired=True).test.effect == 0


def test_mann_whitney_test():
    # Hollander and Wolfe's permeability constants: W = 35, and one-sided p = 0.1272.
    term = values(0.80, 0.83, 1.89, 1.04, 1.45, 1.38, 1.91, 1.64, 0.73, 1.46)
    test = compare(term, values(1.15, 0.88, 0.90, 0.74, 1.21), Scale.ORDINAL, paired=False).test
    assert (test.statistic, test.p, test.effect) == approx((35, 0.2544, 0.4), abs=1e-4)


def test_one_task_each_is_tested_exactly():
    tea = compare(values(1, 1, 1, 0), values(1, 0, 0, 0), Scale.SHARE, paired=False)
    assert (tea.test.name, tea.value, tea.test.p) == ("Fisher’s exact test", 0.5, approx(34 / 70))
    assert tea.test.effect == approx(math.pi / 3)
    assert tea.interval == approx((1 / 3 - 0.53343, 1 / 3 + 0.53343), abs=1e-5)
    changed = compare(values(*[1] * 7, 0, 1, 1), values(*[0] * 7, 1, 1, 1), Scale.SHARE, paired=True)
    assert (changed.test.name, changed.value, changed.test.p) == ("McNemar’s exact test", 0.6, approx(18 / 256))
    assert changed.interval == approx((0.5 - 0.43213, 0.5 + 0.43213), abs=1e-5)


def test_tests_of_three_groups():
    welch, kruskal = omnibus(PLANTS, Scale.INTERVAL, False), omnibus(PLANTS, Scale.ORDINAL, False)
    assert (welch.statistic, *welch.degrees, welch.p, welch.effect) == approx(
        (5.181, 2, 17.128, 0.01739, 0.2641), rel=3e-4
    )
    assert (kruskal.statistic, kruskal.p, kruskal.effect) == approx((7.9882, 0.01842, 7.9882 / 29), rel=3e-4)


def test_repeated_measures_anova():
    # The sums of squares are 143.444 for conditions and 57.222 for error. Epsilon comes here from eigenvalues.
    table = np.array([[45, 50, 55], [42, 42, 45], [36, 41, 43], [39, 35, 40], [51, 55, 59], [44, 49, 56]], float)
    test = omnibus(list(table.T), Scale.INTERVAL, paired=True)
    contrasts = np.array([[1, -1, 0] / np.sqrt(2), [1, 1, -2] / np.sqrt(6)])
    roots = np.linalg.eigvalsh(np.cov(contrasts @ table.T))
    epsilon = roots.sum() ** 2 / (2 * (roots**2).sum())
    assert (test.statistic, test.effect) == approx((71.722 / 5.722, 143.444 / (143.444 + 57.222)), rel=1e-4)
    assert test.degrees == approx((2 * epsilon, 10 * epsilon))
    assert test.p == approx(stats.f.sf(12.534, 2 * epsilon, 10 * epsilon), rel=1e-3)


def test_friedman_test():
    # Four people who agree: the rank sums are 4, 8 and 12.
    test = omnibus([values(1, 2, 1, 3), values(2, 4, 5, 4), values(3, 7, 6, 5)], Scale.ORDINAL, paired=True)
    assert (test.statistic, test.p, test.effect) == approx((8, math.exp(-4), 1))


def test_preference():
    assert preference_test([9, 1]).p == approx(22 / 1024)
    assert preference_test([4, 0, 0]).p == approx(3 / 81)
    assert preference_test([20, 5, 5]).p == approx(math.exp(-7.5))
    assert preference_test([0, 0, 0]) is None


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005]) == approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, None, 0.7]) == [1, None, 1]


@given(
    st.lists(st.tuples(*[st.sampled_from([0, 1 / 3, 0.1, 1])] * 3), min_size=1, max_size=5),
    st.sampled_from(Scale),
    st.booleans(),
)
@pytest.mark.filterwarnings("error")
def test_few_or_equal_values_give_a_sound_figure_or_none(rows, scale, paired):
    samples = list(np.array(rows, float).T)
    difference = compare(samples[0], samples[1], scale, paired)
    for test in filter(None, (difference and difference.test, omnibus(samples, scale, paired))):
        assert test.p is None or (0 <= test.p <= 1 and math.isfinite(test.effect))
    found = estimate(samples[0], scale)
    assert found.interval is None or found.interval[0] - 1e-9 <= found.mean <= found.interval[1] + 1e-9
