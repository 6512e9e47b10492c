"""Times random games of the plainly written games in tools/games: `python tools/benchmark_games.py [GAME]...`.

Each game is a lone rule file, with the same algorithm by hand in Python beside it. Neither is tuned, and the rule files
must not be edited to suit the compiler. Each figure is the CPU time of a game, from the best of several tries taken
turn about. OpenSpiel, from `pip install ".[benchmark]"`, plays the games that it has, driven from Python.
"""

import argparse
import gc
import math
import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from benchmark import best_times, report
from games import deck_builder, four_in_a_row, goofspiel, hearts, kuhn_poker

import referee

FOLDER = Path(__file__).resolve().parent / "games"
TARGET = 2

# The winner's seat from 0, or None for a draw; and one more figure, since the winner of a fair game shows little.
Result = tuple[int | None, int]


@dataclass(frozen=True)
class Benchmark:
    by_hand: Callable[[], Result]
    players: int
    games: int  # in one try
    figure: str  # rule text for the second part of a Result
    open_spiel: str | None = None
    open_spiel_figure: Callable[[Any], float] | None = None


BENCHMARKS = {
    "four_in_a_row": Benchmark(four_in_a_row.play, 2, 2_000, "moves", "connect_four", lambda end: len(end.history())),
    "hearts": Benchmark(
        hearts.play,
        4,
        2_000,
        "player1.points",
        "hearts(pass_cards=false,no_pts_on_first_trick=false,can_lead_any_club=true,must_break_hearts=false)",
        lambda end: 26 - end.returns()[0],
    ),
    "goofspiel": Benchmark(
        goofspiel.play, 2, 4_000, "player1.score", "goofspiel(returns_type=total_points)", lambda end: end.returns()[0]
    ),
    "deck_builder": Benchmark(deck_builder.play, 2, 2_000, "turns"),
    "kuhn_poker": Benchmark(
        kuhn_poker.play, 2, 30_000, "min(p.stake for p in players)", "kuhn_poker", lambda end: max(end.returns())
    ),
}


def same_distribution(one: Counter[Result], other: Counter[Result]) -> bool:
    """A chi-squared test of two samples of one size, which refuses a true match about once in a million times."""
    common = [result for result in one + other if one[result] + other[result] >= 10]
    pairs = [(one[result], other[result]) for result in common]
    pairs.append((one.total() - sum(a for a, _ in pairs), other.total() - sum(b for _, b in pairs)))
    terms = [(a - b) ** 2 / (a + b) for a, b in pairs if a + b]
    freedom = max(len(terms) - 1, 1)
    # By Wilson and Hilferty, the cube root of chi-squared over its degrees of freedom is close to normal.
    variance = 2 / (9 * freedom)
    return (sum(terms) / freedom) ** (1 / 3) < 1 - variance + 4.75 * math.sqrt(variance)


def results_of_rules(rules: referee.Ruleset, benchmark: Benchmark, games: int) -> Counter[Result]:
    expression = f'["{{play()}}", "{{{benchmark.figure}}}"]'
    played = rules.simulate(expression, games=games, players=benchmark.players, seed=1, jobs=1)
    if played.faults:
        sys.exit(str(played.faults[0].diagnostic))
    seats = {f"player{seat + 1}": seat for seat in range(benchmark.players)}
    return Counter({(seats.get(winner), int(figure)): count for (winner, figure), count in played.outcomes})


def results_by_hand(benchmark: Benchmark, games: int) -> Counter[Result]:
    return Counter(benchmark.by_hand() for _ in range(games))


def open_spiel_game(game: Any) -> Any:
    """Plays to the end at random. Every chance outcome in these games is equally likely."""
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
    return state


def open_spiel_result(benchmark: Benchmark, end: Any) -> Result:
    assert benchmark.open_spiel_figure
    returns = end.returns()
    drawn = len(returns) == 2 and returns[0] == returns[1]
    return None if drawn else returns.index(max(returns)), int(benchmark.open_spiel_figure(end))


def measure(name: str, tries: int) -> bool:
    benchmark = BENCHMARKS[name]
    rules, games = referee.load(FOLDER / f"{name}.rules"), benchmark.games
    ours = results_of_rules(rules, benchmark, games)
    if not same_distribution(ours, results_by_hand(benchmark, games)):
        sys.exit(f"The rules of {name} and the Python give different results, so they are not the same game.")
    jobs: list[Callable[[], object]] = [
        partial(rules.simulate, games=games, players=benchmark.players, jobs=1),
        partial(results_by_hand, benchmark, games),
    ]
    if benchmark.open_spiel:
        import pyspiel  # here, so that the tests need no OpenSpiel

        game = pyspiel.load_game(benchmark.open_spiel)
        theirs = Counter(open_spiel_result(benchmark, open_spiel_game(game)) for _ in range(games))
        if not same_distribution(ours, theirs):
            sys.exit(f"The rules of {name} and OpenSpiel give different results, so they are not the same game.")
        jobs.append(lambda: Counter(open_spiel_game(game).returns()[0] for _ in range(games)))
    gc.freeze()  # or each side would pay for searching the objects that the imports left
    simulated, by_hand, *peers = (each / games for each in best_times(*jobs, tries=tries, clock=time.process_time))
    met = report(f"{name}, a game / the same by hand", simulated, by_hand, TARGET, "µs")
    for peer in peers:
        print(f"    OpenSpiel takes {peer * 1e6:.1f} µs, so referee has {peer / simulated:.2f} times its speed")
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"any of {', '.join(BENCHMARKS)}; all by default")
    parser.add_argument("--tries", type=int, default=5, help="how many times each side is timed")
    options = parser.parse_args()
    if unknown := [name for name in options.games if name not in BENCHMARKS]:
        parser.error(f"there is no game called {unknown[0]}; choose from {', '.join(BENCHMARKS)}")
    random.seed(1)
    met = [measure(name, options.tries) for name in options.games or BENCHMARKS]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
