import math
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.index.build import index_from_records
from collection.records import Record
from collection.rulebook import Action, Entry
from collection.sample import generate_records
from facets.options import Cost, FacetOptions
from facets.paper import overlaps, paper_facets, partitioning
from facets.paper.costs import Parameters, costs, derive_parameters
from facets.paper.partitioning import solve_rounds, state_program
from facets.paper.reasons import explain

# After the text on the paper's figure 1: three years split twelve photos; the others miss some, and two share R12.
FIGURE_1 = {
    "2010": [1, 2, 3, 4],
    "2011": [5, 6, 7, 8],
    "2012": [9, 10, 11, 12],
    "t4": [1, 2, 5],
    "t5": [6, 9, 12],
    "t6": [3, 10, 12],
    "t7": [4, 7, 11],
}
FIGURE_2 = FIGURE_1 | {"2012": [8, 9, 10, 11, 12]}
YEARS = {"2010", "2011", "2012"}
NAIVE = FacetOptions(cost=Cost.OCCURRENCES, overlap=0, min_appearance=1)


def collection(extensions, rules=()):
    photos = sorted(set().union(*extensions.values()))
    records = [Record(str(photo), [tag for tag in extensions if photo in extensions[tag]]) for photo in photos]
    return index_from_records(records, rules)


def mined(index, options, subset=None, own=()):
    facets = paper_facets(subset or index.everything, index.find_tags(own), options)
    return [{index.tag_names[value.tags[0]] for value in facet.values} for facet in facets]


@pytest.mark.parametrize("options", [NAIVE, FacetOptions()])
def test_disjoint_years_win(options):
    first = paper_facets((index := collection(FIGURE_1)).everything, [], options)[0]
    assert [(index.tag_names[value.tags[0]], value.count) for value in first.values] == [
        (year, 4) for year in sorted(YEARS)
    ]
    assert (first.covered, first.proven) == (12, True)


def test_a_small_overlap_is_let_in():
    index = collection(FIGURE_2)
    assert mined(index, NAIVE)[0] != YEARS
    assert mined(index, replace(NAIVE, overlap=0.3))[0] == YEARS


@pytest.mark.parametrize(
    ("shared", "allowed", "free"), [(6, 0.07, True), (7, 0.07, False), (1, 0, False), (0, 0, True)]
)
def test_an_overlap_must_stay_under_the_allowed_share_of_the_rarer_tag(shared, allowed, free):
    index = collection({"rare": range(100), "common": range(100 - shared, 500)})
    assert mined(index, replace(NAIVE, overlap=allowed))[0] == ({"rare", "common"} if free else {"common"})


def test_each_round_leaves_out_the_tags_of_those_before():
    first, second, third = mined(collection(FIGURE_1), NAIVE)
    assert (first, len(second), second | third) == (YEARS, 3, {"t4", "t5", "t6", "t7"})
    assert mined(collection(FIGURE_1), replace(NAIVE, facets=1)) == [YEARS]


def test_rare_excluded_and_hidden_tags_stay_out():
    assert mined(collection(FIGURE_1), replace(NAIVE, min_appearance=4)) == [YEARS]
    assert "2011" not in set().union(*mined(collection(FIGURE_1), replace(NAIVE, excluded=("2011", "unknown"))))
    assert "2011" not in set().union(*mined(collection(FIGURE_1, [Entry(Action.HIDE, "2011")]), NAIVE))


def test_the_subsets_own_tags_do_not_win():
    index = collection(FIGURE_1 | {"canon": range(1, 9), "nikon": range(9, 14), "camera": range(1, 14), "x": [14]})
    subset = index.with_any(index.find_tags(["canon", "nikon"]))
    assert mined(index, NAIVE, subset, own=["canon", "nikon"])[0] == YEARS


@pytest.mark.parametrize("cost", Cost)
def test_a_subset_with_nothing_to_split_has_no_facets(cost):
    index = collection({"a": [1], "b": [1], "c": [2]})
    assert mined(index, FacetOptions(cost=cost), index.with_any([])) == []
    assert mined(index, FacetOptions(cost=cost), index.with_any([0])) == []


def logistic(count, alpha, beta):
    return count / (1 + math.exp(-alpha * (count - beta)))


@pytest.mark.parametrize(
    ("cost", "formula"),
    [
        (Cost.OCCURRENCES, lambda count: count),
        (Cost.UNIFORM, lambda count: 1),
        (Cost.CAPPED, lambda count: min(count, 50)),
        (Cost.LOGISTIC, lambda count: logistic(count, 0.3, 20)),
        (Cost.LOGISTIC_CUTOFF, lambda count: max(0, logistic(count, 0.3, 20) - logistic(count, 0.02, 150))),
    ],
)
def test_costs_follow_the_papers_formulas(cost, formula):
    counts = [1, 5, 20, 50, 51, 150, 900]
    parameters = Parameters(cost, 50, 0.3, 20, 0.02, 150, overlap=0, min_appearance=1, facets=1)
    assert costs(np.array(counts), parameters).tolist() == pytest.approx(list(map(formula, counts)), abs=0.001)


def test_steep_costs_do_not_overflow():
    parameters = Parameters(Cost.LOGISTIC_CUTOFF, 1, 1000, 5000, 1000, 90_000, overlap=0, min_appearance=1, facets=1)
    with np.errstate(all="raise"):
        assert costs(np.array([1, 6000, 10**6]), parameters).tolist() == [0, 6000, 0]


def test_derived_parameters_grow_with_the_subset_and_yield_to_given_ones():
    counts = 3000 // np.arange(2, 1000)
    small, large = (derive_parameters(FacetOptions(), counts * size, 3000 * size) for size in (1, 100))
    assert (small.min_appearance, small.beta, small.cap, small.cutoff_beta) == (15, 29, 142, 1500)
    assert (large.beta, large.cap, large.cutoff_beta) == (2900, 14_200, 150_000)
    given_beta = derive_parameters(FacetOptions(beta=80, overlap=0), counts, 3000)
    assert (given_beta.beta, given_beta.alpha, given_beta.overlap) == (80, 0.1, 0)


@given(
    st.dictionaries(st.sampled_from("abcdefgh"), st.sets(st.integers(0, 15), min_size=1), min_size=1),
    st.sampled_from(Cost),
    st.sampled_from([0, 0.25, 0.5, 1]),
)
def test_facets_keep_the_papers_constraints_and_count_exactly(extensions, cost, allowed):
    index = collection(extensions)
    for facet in paper_facets(index.everything, [], FacetOptions(cost=cost, overlap=allowed, min_appearance=1)):
        parts = [extensions[index.tag_names[value.tags[0]]] for value in facet.values]
        assert [value.count for value in facet.values] == sorted(map(len, parts), reverse=True)
        assert facet.covered == len(set().union(*parts))
        for one, other in combinations(parts, 2):
            assert not one & other or len(one & other) < allowed * min(len(one), len(other))


@pytest.mark.parametrize(("limit", "value"), [("MOST_PHOTOS", 500), ("MOST_PAIRS", 20_000)])
def test_past_a_limit_of_work_counts_stay_exact_and_nothing_is_called_proven(monkeypatch, limit, value):
    index = index_from_records(generate_records(2000))
    monkeypatch.setattr(overlaps, limit, value)
    assert 0 < state_program(index.everything, [], FacetOptions()).overlaps.photos <= 500
    facets = paper_facets(index.everything, [], FacetOptions())
    assert [facet.proven for facet in facets] == [False] * 5
    assert all(value.count == index.tag_counts[value.tags[0]] for facet in facets for value in facet.values)


@pytest.mark.parametrize(
    ("tag", "options", "reason"),
    [
        ("2010", NAIVE, "It is in facet 1: it conflicts with no other value there. The facet is worth 12; the best"),
        ("t4", NAIVE, "It is out of facet 1: of its 3 photos it shares 2 with “2010”, 1 with “2011”"),
        ("t4", NAIVE, "The facet is worth 12; the best found with it is worth 9."),
        ("t4", replace(NAIVE, facets=1), "Ask for more facets"),
        ("t4", replace(NAIVE, min_appearance=4), "It is on 3 photos here, and the minimum appearance is 4."),
        ("t4", replace(NAIVE, excluded=("t4",)), "among the excluded"),
        ("t4", FacetOptions(alpha=100, beta=3.5), "gives such a tag no value"),
        ("all", NAIVE, "would narrow nothing"),
        ("own", NAIVE, "defines the subset"),
        ("elsewhere", NAIVE, "None of these photos"),
    ],
)
def test_a_tag_is_told_why_it_is_in_or_out(tag, options, reason):
    index = collection(FIGURE_1 | {"own": range(1, 13), "all": range(1, 14), "elsewhere": [13]})
    own = index.find_tags(["own"])
    statement = state_program(index.with_any(own), own, options)
    assert reason in " ".join(explain(statement, solve_rounds(statement), index.find_tag(tag)))


def test_only_the_most_valuable_tags_enter_a_full_program(monkeypatch):
    monkeypatch.setattr(partitioning, "MOST_TAGS", 3)
    assert mined(collection(FIGURE_1), NAIVE) == [YEARS]
