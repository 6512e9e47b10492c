"""Odds that can be worked out on paper, or that others have published."""

from collections import Counter
from dataclasses import astuple
from fractions import Fraction
from itertools import product

import pytest

import referee
from support import SAMPLES

RULES = """
die Odd = [-1, 0, 0, 5]
die Far = [1, 1000]
piece Token:
    name: text = "plain"
    size: whole = 1
record Move:
    start: 1..2
    end: 1..3
record Ledger:
    sums: map of whole to whole
state sums: map of whole to whole = {}

rule in_state() -> whole:
    for k in shuffle([1, 2]): sums[k] = 0
    give roll d1 * first(keys(sums))
rule in_a_variable() -> whole:
    let m = {k: 0 for k in shuffle([1, 2])}
    give roll d1 * first(keys(m))
rule first_key(ledger: Ledger) -> whole: give roll d1 * first(keys(ledger.sums))
rule as_an_argument() -> whole: give first_key(Ledger(sums: {k: 0 for k in shuffle([1, 2])}))
rule as_a_pick() -> whole: give first(keys(pick([{1: 0, 2: 0}, {2: 0, 1: 0}])))
rule in_a_shuffle() -> whole: give first(keys(first(shuffle([{1: 0, 2: 0}, {2: 0, 1: 0}]))))

rule label(token: Token) -> text: give if roll d1 == 1 then "{token}" else ""
rule renamed() -> list of text:
    let token = new Token()
    let old = label(token)
    token.name = "red"
    give [old, label(token)]
rule made() -> Token: give new Token(size: roll 2d2)

rule required() -> whole:
    ask host for n as 1..4: "?"
        require n != 2, "Not two."
    give n
rule declined() -> whole or nothing:
    ask host for optional n from [1, 2]: "?"
    give n
rule repeated() -> whole:
    ask host for n from [1, 1, 2]: "?"
    give n
rule taken() -> whole:
    ask host for ns from 1..3 taking 2: "?"
    give sum(ns)
rule formed() -> whole:
    ask host for move as Move: "?"
        choose end from (start + 1)..3
    give move.end
rule scripted() -> whole:
    ask host for n as 1..9: "?"
        bot max(roll d2, roll d2)
    give n
"""
D3, D4, ODD = [1, 2, 3], [1, 2, 3, 4], [-1, 0, 0, 5]
HALF, THIRD = Fraction(1, 2), Fraction(1, 3)


def test_craps():
    odds = referee.load(SAMPLES / "craps.rules").odds("pass_line()")
    assert astuple(odds) == ([(True, Fraction(244, 495)), (False, Fraction(251, 495))], 0)


def test_a_first_turn_of_pig():
    odds = dict(referee.load(SAMPLES / "pig.rules").odds("turn(first(players))", players=2).outcomes)
    assert list(odds) == [0, 20, 21, 22, 23, 24, 25]
    assert float(odds[0]) == pytest.approx(0.624541, abs=5e-7)
    assert sum(odds.values()) == 1


def test_a_whole_game_of_pig():
    odds = referee.load(SAMPLES / "pig.rules").odds("play()", players=2, exact=False)
    assert odds.outcomes[0] == ("player1", pytest.approx(0.5346983261654297, abs=1e-12))


def test_a_game_of_pig_that_any_score_wins():
    odds = referee.load(SAMPLES / "pig.rules", settings={"goal": 2}).odds("play()", players=["ann", "bob"])
    assert astuple(odds) == ([("ann", Fraction(6, 7)), ("bob", Fraction(1, 7))], 0)


def test_noughts_from_the_middle_of_a_game(load):
    lines = [{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {1, 4, 7}, {2, 5, 8}, {3, 6, 9}, {1, 5, 9}, {3, 5, 7}]

    def endings(mover, other, names, chance):
        free = set(range(1, 10)) - mover - other
        if any(line <= other for line in lines) or not free:
            return Counter({names[1] if any(line <= other for line in lines) else "draw": chance})
        return sum((endings(other, mover | {square}, names[::-1], chance / len(free)) for square in free), Counter())

    position = """
rule resume() -> Ending:
    players[1].squares = [1, 6]
    players[2].squares = [5, 2]
    free -= [1, 6, 5, 2]
    give play()
"""
    odds = load((SAMPLES / "noughts.rules").read_text() + position).odds("resume()", players=2)
    assert dict(odds.outcomes) == endings({1, 6}, {5, 2}, ("first_wins", "second_wins"), Fraction(1))


@pytest.mark.parametrize(
    ("expression", "dice", "result"),
    [
        ("roll 4d4", [D4] * 4, sum),
        ("roll 5d3kh2", [D3] * 5, lambda faces: sum(sorted(faces)[3:])),
        ("roll 4d4kl3", [D4] * 4, lambda faces: sum(sorted(faces)[:3])),
        ("roll 3dOdd", [ODD] * 3, sum),
        ("roll 4dOddkl2", [ODD] * 4, lambda faces: sum(sorted(faces)[:2])),
        ("roll 3dFar", [[1, 1000]] * 3, sum),
        ("roll 4dF", [[-1, 0, 1]] * 4, sum),
        ("roll (d4 * 10 - 2d3kh1 + 1)", [D4, D3, D3], lambda faces: faces[0] * 10 - max(faces[1:]) + 1),
        ("roll (0)d6", [], sum),
        ("roll_each(4d3kl2)", [D3] * 4, lambda faces: sorted(faces)[1::-1]),
        ("roll_each(2d3 + 1dOdd)", [D3, D3, ODD], lambda faces: sorted(faces, reverse=True)),
        ("pick([1, 1, 2]) / 2", [[1, 1, 2]], lambda faces: Fraction(1, 2) if faces == (1,) else 1),
    ],
)
def test_dice_equal_the_list_of_every_roll(rules, expression, dice, result):
    rolls = Counter(repr(result(faces)) for faces in product(*dice))
    expected = {value: Fraction(ways, rolls.total()) for value, ways in rolls.items()}
    assert {repr(value): chance for value, chance in rules.odds(expression).outcomes} == expected


def test_pools_too_big_to_list(rules):
    hundred, kept = dict(rules.odds("roll 100d6").outcomes), dict(rules.odds("roll 20d10kh5").outcomes)
    assert hundred[101] == Fraction(100, 6**100)
    assert sum(value * chance for value, chance in hundred.items()) == 350
    assert kept[6] == Fraction(20, 10**20)
    assert sum(kept.values()) == 1


def test_a_shuffle_of_equal_items(rules):
    assert rules.odds("shuffle([1, 2, 1])").outcomes == [([1, 1, 2], THIRD), ([1, 2, 1], THIRD), ([2, 1, 1], THIRD)]


@pytest.mark.parametrize("rule", ["in_state", "in_a_variable", "as_an_argument", "as_a_pick", "in_a_shuffle"])
def test_maps_in_different_orders_are_different_states(rules, rule):
    assert rules.odds(f"{rule}()").outcomes == [(1, HALF), (2, HALF)]


def test_a_remembered_call_sees_a_piece_renamed(rules):
    assert rules.odds("renamed()").outcomes == [(["plain", "red"], 1)]


def test_a_piece_is_told_apart_by_its_fields(rules):
    sizes = [(piece["size"], chance) for piece, chance in rules.odds("made()").outcomes]
    assert sizes == [(2, HALF / 2), (3, HALF), (4, HALF / 2)]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("required", {1: THIRD, 3: THIRD, 4: THIRD}),
        ("declined", {1: THIRD, 2: THIRD, None: THIRD}),
        ("repeated", {1: HALF, 2: HALF}),
        ("taken", {3: THIRD, 4: THIRD, 5: THIRD}),
        ("formed", {2: THIRD, 3: 2 * THIRD}),
        ("scripted", {1: HALF / 2, 2: 3 * HALF / 2}),
    ],
)
def test_questions_are_answered_as_a_bot_would(rules, rule, expected):
    assert dict(rules.odds(f"{rule}()").outcomes) == expected
