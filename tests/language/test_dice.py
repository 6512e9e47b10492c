from collections import Counter

import pytest

from support import assert_fails, assert_gives, fails

RULES = """
die RPS = [-1, 0, 1]
die Hit = [0, 0, 1, 5]

rule throw(what: dice) -> whole:
    give roll what

rule pair(left: whole, right: whole) -> list of whole:
    give [left, right]
"""


@pytest.mark.parametrize(
    ("code", "faces", "expected"),
    [
        ("roll 2d6", [3, 4], 7),
        ("roll d100", [100], 100),
        ("roll d%", [100], 100),
        ("roll 4dF", [-1, 0, 1, 1], 1),
        ("roll 4dRPS", [-1, -1, 0, 1], -1),
        ("roll 2dHit", [5, 0], 5),
        ("roll 4d6kh3", [1, 6, 3, 4], 13),
        ("roll 2d20kl1", [17, 4], 4),
        ("roll 2d6kh5", [2, 3], 5),
        ("roll d6!", [6, 6, 2], 14),
        ("roll_each(2d6!)", [6, 1, 3], [7, 3]),
        ("roll 2d6!kh1", [6, 1, 5], 7),
        ("roll (1 + 2)d6", [1, 2, 3], 6),
        ("roll (3)d6kh1", [1, 5, 3], 5),
        ("roll (2)dRPS", [1, 1], 2),
        ("roll (roll d4)d6", [2, 5, 6], 11),
        ("roll (0)d6", [], 0),
        ("roll 2d6 + 9", [1, 1], 11),
        ("roll d6 * 2", [4], 8),
        ("-roll d6", [4], -4),
        ("roll d6!=3", [6], True),
        ("roll d6! == 7", [6, 1], True),
        ("throw(2d6 + 1)", [1, 2], 4),
        ("throw(d6 * 10 + d4)", [3, 2], 32),
        ("throw(d8 - d4)", [1, 4], -3),
        ("throw(10 - d6)", [4], 6),
        ("throw(5)", [], 5),
        ("2d6 + 1", [], "2d6+1"),
        ("d6 == 1d6", [], True),
        ("roll_each(4d6)", [2, 6, 1, 4], [6, 4, 2, 1]),
        ("roll_each(4d6kl2)", [2, 6, 1, 4], [2, 1]),
        ("roll d6 - roll d6", [1, 6], -5),
        ("pair(right: roll d6, left: roll d6)", [1, 2], [2, 1]),
        ("pair(roll d6, sum(roll d6 for n in 1..2))", [1, 2, 3], [1, 5]),
        ("roll d6 + (if roll d6 > 3 then sum(roll d4 for n in 1..1) else 0)", [1, 6, 2], 3),
        ("{roll d6: roll d6, roll d6: roll d6}", [1, 2, 3, 4], {1: 2, 3: 4}),
        ("roll d6 / roll d6 rounded down", [6, 2], 3),
        ("roll d6 in roll d6..roll d6", [3, 1, 4], True),
        ("clamp(roll d6, 2, 5)", [6], 5),
        ("max(roll d6, roll d6)", [2, 5], 5),
        ("no and roll d6 > 3", [], False),
        ('"{roll d6} then {roll d6}"', [1, 2], "1 then 2"),
    ],
)
def test_scripted_faces(rules, code, faces, expected):
    assert_gives(rules, code, expected, dice=faces)


@pytest.mark.parametrize(
    ("code", "faces", "words"),
    [
        ("roll 2d6", [3], "used up"),
        ("roll d6!", [6], "used up"),
        ("roll d6", [3, 4], "unused"),
        ("roll d6", [7], "cannot show 7"),
        ("roll d6", [0], "cannot show 0"),
        ("roll d6", [True], "cannot show"),
        ("roll 1dHit", [2], "cannot show 2"),
    ],
)
def test_faces_that_do_not_fit(rules, code, faces, words):
    assert_fails(rules, code, "wrong-dice", words, dice=faces)


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("roll d1!", "bad-dice"),
        ("roll d0", "bad-dice"),
        ("roll 2dNone", "bad-dice"),
        ("roll (-1)d6", "out-of-range"),
        ("2d6 > 7", "wrong-type"),
        ("roll (1 / 2)d6", "needs-rounding"),
    ],
)
def test_dice_that_cannot_be_rolled(rules, code, error):
    assert_fails(rules, code, error)


@pytest.mark.parametrize("dice", ["d6", "3d6", "d%", "4dF", "3dHit", "(d6 * 10 - 2d4 + 3)", "10d10", "11d10"])
def test_a_seed_means_the_same_inlined_called_and_explained(rules, dice):
    for seed in range(10):
        inlined = rules.run(f"[roll {dice}, roll {dice}]", seed=seed)
        assert rules.run(f"[throw({dice}), throw({dice})]", seed=seed) == inlined
        assert rules.explain(f"[roll {dice}, roll {dice}]", seed=seed)["value"] == inlined


def test_seeds_differ(rules):
    assert len({rules.run("roll d1000000", seed=seed) for seed in range(-5, 5)}) == 10


@pytest.mark.parametrize(
    ("draw", "shares"),
    [
        ("roll d6", dict.fromkeys(range(1, 7), 1 / 6)),
        ("roll 1dHit", {0: 1 / 2, 1: 1 / 4, 5: 1 / 4}),
        ("pick([1, 1, 2])", {1: 2 / 3, 2: 1 / 3}),
        ('join(shuffle(1..3), "")', dict.fromkeys(["123", "132", "213", "231", "312", "321"], 1 / 6)),
    ],
)
def test_chance_is_fair(rules, draw, shares):
    counts = Counter(rules.run(f"[{draw} for n in 1..12000]", seed=1))
    assert {value: count / 12000 for value, count in counts.items()} == pytest.approx(shares, abs=0.015)


def test_too_few_faces_are_reported_at_the_roll(rules):
    with fails("wrong-dice") as caught:
        rules.run("throw(2d6)", dice=[1])
    assert caught.found.span.text == "roll what"
