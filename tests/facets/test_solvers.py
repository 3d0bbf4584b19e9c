from itertools import combinations

import highspy
import networkx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facets.solvers import Budget, Program, Solution, highs, solve
from facets.solvers.checker import faults
from facets.solvers.lp_file import lp_lines

NO_PROOF = Budget(proof=0)


def symmetric(cells):
    upper = np.triu(cells, 1)
    return upper + upper.T


def random_program(size, density, seed=0, rewarded=False):
    chance = np.random.default_rng(seed)
    weights = (chance.pareto(2, size) * 3 + 2).round(seed % 3)
    rewards = symmetric(chance.normal(0, 2, (size, size)).round(1)) if rewarded else None
    return Program(weights, symmetric(chance.random((size, size)) < density), rewards)


@st.composite
def programs(draw, rewarded=False):
    size = draw(st.integers(0, 10))
    worth = st.integers(-1, 5) | st.floats(0.001, 1000)
    weights = np.array(draw(st.lists(worth, min_size=size, max_size=size)), float)
    drawn = random_program(size, draw(st.sampled_from([0.15, 0.3, 0.5, 0.8])), draw(st.integers(0, 999)), rewarded)
    # The diagonal must not matter.
    return Program(weights, drawn.conflicts | np.eye(size, dtype=bool) & draw(st.booleans()), drawn.rewards)


def brute_force(program):
    tags = np.flatnonzero(program.weights > 0)
    return max(
        program.value_of(np.array(chosen, int))
        for size in range(len(tags) + 1)
        for chosen in combinations(tags, size)
        if not any(program.conflicts[pair] for pair in combinations(chosen, 2))
    )


@settings(max_examples=300)
@given(programs() | programs(rewarded=True))
def test_small_programs_are_solved_and_proven(program):
    solution = solve(program)
    assert faults(program, solution) == []
    assert solution.proven
    assert solution.value == pytest.approx(brute_force(program))


@settings(max_examples=150)
@given(programs())
def test_local_search_alone_matches_brute_force(program):
    solution = solve(program, NO_PROOF)
    assert faults(program, solution) == []
    assert solution.value == pytest.approx(brute_force(program))


@settings(max_examples=30)
@given(programs() | programs(rewarded=True))
def test_highs_matches_brute_force(program):
    solution = highs.solve_with_highs(program, 30).solution
    assert faults(program, solution) == []
    assert solution.proven
    assert solution.value == pytest.approx(brute_force(program))


@pytest.mark.parametrize("size", [63, 64, 65, 130])
def test_both_halves_agree_with_networkx_across_word_boundaries(size):
    program = random_program(size, 0.5, seed=3 * size)
    free = networkx.complement(networkx.from_numpy_array(program.conflicts))
    networkx.set_node_attributes(free, dict(enumerate(map(int, program.weights))), "weight")
    optimum = networkx.max_weight_clique(free)[1]
    exact, searched = solve(program), solve(program, NO_PROOF)
    assert (exact.value, exact.proven) == (optimum, True)
    assert (searched.value, searched.proven) == (optimum, False)


def test_a_large_program_gets_one_valid_answer_that_is_not_called_proven():
    program = random_program(1200, 0.02)
    first, second = solve(program), solve(program)
    assert faults(program, first) == []
    assert not first.proven
    assert first.chosen.tolist() == second.chosen.tolist()
    outside = np.setdiff1d(np.arange(len(program)), first.chosen)
    assert program.conflicts[np.ix_(outside, first.chosen)].any(axis=1).all()


@pytest.mark.parametrize("rewarded", [False, True])
def test_no_budget_still_gives_a_facet(rewarded):
    program = random_program(80, 0.2, rewarded=rewarded)
    solution = solve(program, Budget(0, 0, 0))
    assert faults(program, solution) == []
    assert solution.value > 0
    assert not solution.proven


def test_a_reward_can_outweigh_a_heavier_rival():
    conflicts = symmetric(np.array([[0, 1, 1], [0, 0, 0], [0, 0, 0]], bool))
    rewards = symmetric(np.array([[0, 0, 0], [0, 0, 2.0], [0, 0, 0]]))
    assert solve(Program(np.array([5.0, 2, 2]), conflicts)).chosen.tolist() == [0]
    assert solve(Program(np.array([5.0, 2, 2]), conflicts, rewards)).chosen.tolist() == [1, 2]


def test_arrays_that_do_not_fit_are_no_program():
    with pytest.raises(ValueError, match="shape"):
        Program(np.ones(3), np.zeros((2, 2), bool))


@pytest.mark.parametrize(
    ("chosen", "value", "fault"),
    [
        ([0, 1], 3, "Tags 0 and 1 conflict."),
        ([0, 0], 2, "Tag 0 is chosen twice."),
        ([2], 0, "Tag 2 is worth nothing."),
        ([-1], 0, "The program has no tag -1."),
        ([1], 3, "The tags are worth 2.0, not 3."),
    ],
)
def test_the_checker_names_each_fault(chosen, value, fault):
    program = Program(np.array([1.0, 2, 0]), symmetric(np.array([[0, 1, 0], [0, 0, 0], [0, 0, 0]], bool)))
    assert faults(program, Solution(np.array(chosen), value, proven=True)) == [fault]


def test_a_child_process_proves_the_optimum(monkeypatch):
    monkeypatch.setattr(highs, "GRACE", 60)
    program = random_program(30, 0.2)
    solution = highs.prove(program, 30).solution
    assert (solution.value, solution.proven) == (solve(program).value, True)


def test_a_time_out_is_not_taken_for_a_proof():
    solution = highs.solve_with_highs(random_program(300, 0.1), 0.2).solution
    assert solution is None or not solution.proven


def test_a_child_that_overruns_is_killed(monkeypatch):
    monkeypatch.setattr(highs, "GRACE", 0.2)
    assert highs.prove(random_program(1500, 0.5), 0.1) == highs.Attempt(None, 0.1)


@pytest.mark.parametrize("rewarded", [False, True])
def test_highs_reads_the_lp_file_whatever_the_tags(tmp_path, rewarded):
    program = random_program(14, 0.3, seed=1, rewarded=rewarded).without(np.array([3]))
    names = ["a\nEnd", "\\", "東京", "x0 <= 0", "long" * 500, *"abcdefghi"]
    (path := tmp_path / "facet.lp").write_text("".join(lp_lines(program, names)), encoding="ascii")
    reader = highspy.Highs()
    reader.silent()
    assert reader.readModel(str(path)) == highspy.HighsStatus.kOk
    reader.run()
    assert reader.getObjectiveValue() == pytest.approx(solve(program).value)
    assert max(map(len, path.read_text().splitlines())) < 255
