from collections import Counter
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studies.design.orders import Schedule, balanced_latin_square


@pytest.mark.parametrize(("size", "orders"), [(1, 1), (2, 2), (3, 6), (4, 4), (5, 10), (6, 6), (7, 14)])
def test_a_square_balances_positions_and_carry_over(size, orders):
    rows = balanced_latin_square(size)
    assert len({tuple(row) for row in rows}) == len(rows) == orders
    positions = Counter(pair for row in rows for pair in enumerate(row))
    assert positions == dict.fromkeys(product(range(size), repeat=2), orders // size)
    followers = Counter(pair for row in rows for pair in pairwise(row))
    assert followers == {(a, b): orders // size for a, b in product(range(size), repeat=2) if a != b}


@given(st.integers(2, 6), st.integers(0, 1000), st.integers(0, 5))
def test_every_round_gives_each_condition_each_set_equally_often(size, seed, turn):
    schedule = Schedule(size, size, within=True, seed=seed)
    places = range(turn * schedule.round + 1, (turn + 1) * schedule.round + 1)
    met = Counter(block for place in places for block in schedule.blocks(place))
    assert len(met) == size * size
    assert len(set(met.values())) == 1


@given(st.integers(2, 5), st.integers(0, 1000))
def test_a_cycle_crosses_conditions_sets_and_positions(size, seed):
    schedule = Schedule(size, size, within=True, seed=seed)
    met = Counter(pair for place in range(1, schedule.cycle + 1) for pair in enumerate(schedule.blocks(place)))
    assert len(met) == size**3
    assert len(set(met.values())) == 1


@given(st.integers(1, 5), st.integers(1, 60), st.integers(0, 1000))
def test_groups_between_subjects_never_differ_by_more_than_one(size, arrivals, seed):
    schedule = Schedule(size, 2, within=False, seed=seed)
    blocks = [block for place in range(1, arrivals + 1) for block in schedule.blocks(place)]
    groups = [sum(block.condition == each for block in blocks) for each in range(size)]
    assert len(blocks) == arrivals
    assert max(groups) - min(groups) <= 1
    assert {tuple(sorted(block.sets)) for block in blocks} == {(0, 1)}


def test_the_seed_decides_who_gets_which_order():
    first, second = ([Schedule(3, 3, True, seed).blocks(place) for place in range(1, 7)] for seed in (1, 2))
    assert first != second
    assert sorted(first) == sorted(second)
