"""Four small games, each a lone file."""

import pytest

import referee
from support import SAMPLES, fails


def sample(name, **options):
    return referee.load(SAMPLES / f"{name}.rules", **options)


@pytest.mark.parametrize("name", ["auction", "craps", "noughts", "pig"])
def test_it_checks_without_a_warning(name):
    assert sample(name).check() == []


@pytest.mark.parametrize(
    ("dice", "wins"),
    [([3, 4], True), ([5, 6], True), ([1, 1], False), ([2, 2, 5, 6, 1, 3], True), ([2, 2, 3, 4], False)],
)
def test_craps(dice, wins):
    assert sample("craps").run("pass_line()", dice=dice) is wins


@pytest.mark.parametrize(
    ("squares", "ending"),
    [([1, 4, 2, 5, 3], "first_wins"), ([1, 3, 2, 5, 9, 7], "second_wins"), ([1, 2, 3, 5, 4, 6, 8, 7, 9], "draw")],
)
def test_noughts(squares, ending):
    game = sample("noughts").start(["x", "o"])
    for turn, square in enumerate(squares):
        game.answer("xo"[turn % 2], square)
    assert game.result == ending


def test_auction():
    game = sample("auction").start(["ann", "bob", "cy"])
    with fails("refused"):
        game.answer("ann", 11)
    for seat, bid in (("cy", 4), ("ann", 2), ("bob", 9)):
        game.answer(seat, bid)
    assert (game.result, game.evaluate("bob.purse"), game.log("ann")) == ("bob", 6, ["bob wins and pays 4."])


def test_a_turn_of_pig():
    assert sample("pig").run("turn(player1)", dice=[6, 6, 6, 2]) == 20
    assert sample("pig").run("turn(player1)", dice=[6, 6, 1]) == 0
    assert sample("pig", settings={"hold_at": 5}).run("turn(player1)", dice=[6]) == 6


@pytest.mark.parametrize("seed", range(3))
def test_bots_play_pig_to_its_goal_and_a_seed_replays(seed):
    game, again = (sample("pig").start(seed=seed, bots="all") for _ in range(2))
    scores = game.view("player1")["Scores"]
    assert scores.pop(game.result) >= 100 > max(scores.values())
    assert again.log("host") == game.log("host")
