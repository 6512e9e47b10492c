"""The games in tools/games are sound, and each is the same game as the Python that it is timed against."""

import random
from collections import Counter

import benchmark_games as tool
import pytest

import referee


@pytest.mark.parametrize("name", sorted(path.stem for path in tool.FOLDER.glob("*.rules")))
def test_a_game_checks_clean_and_ends_as_its_python_does(name):
    rules, benchmark = referee.load(tool.FOLDER / f"{name}.rules"), tool.BENCHMARKS[name]
    assert rules.check() == []
    random.seed(1)
    assert tool.same_distribution(tool.results_of_rules(rules, benchmark, 300), tool.results_by_hand(benchmark, 300))


def test_different_distributions_are_told_apart():
    even = Counter({(0, 1): 1000, (1, 1): 1000})
    assert tool.same_distribution(even, Counter({(0, 1): 1030, (1, 1): 970}))
    assert not tool.same_distribution(even, Counter({(0, 1): 1200, (1, 1): 800}))
    assert not tool.same_distribution(even, Counter({(0, figure): 1 for figure in range(2000)}))
