"""Exact odds must describe the game that is really played."""

from fractions import Fraction

import pytest

from support import assert_gives, fails

RULES = """
rule down(n: whole) -> whole:
    if n == 0: give 0
    let wasted = roll d2
    give 1 + down(n - 1)

rule plain_down(n: whole) -> whole:
    give if n == 0 then 0 else 1 + plain_down(n - 1)

rule both_down(n: whole) -> whole:
    let wasted = roll d2
    if n == 0: give plain_down(100)
    give 1 + both_down(n - 1)

rule last_down(n: whole) -> whole:
    if n == 0: give 0
    let wasted = roll d2
    give last_down(n - 1)

rule until_one(die: dice) -> flag:
    if roll die == 1: give yes
    give until_one(die)

rule rare() -> flag:
    for i in 1..20:
        if roll d10 > 1: give no
    give yes

rule tiny() -> whole:
    repeat:
        if all(rare() for i in 1..20): give 1
        if all(rare() for i in 1..20): give 2

let options: list of (whole or nothing) = [1, nothing, 2]

rule with_nothing() -> whole or nothing:
    ask first(players) for optional x from options: "?"
    give x

rule as_nothing() -> whole or nothing:
    ask first(players) for optional x as 1..2 or nothing: "?"
    give x

state order: map of whole to whole = {1: 0, 2: 0}

rule reordered(others: whole) -> list of whole:
    let m = {1: 0, 2: 0}
    let inside = [m]
    together for p in 0..others:
        if p == 0:
            m = {2: 0, 1: 0}
            order = m
            inside = [m]
        else:
            m[1] = 5
    give keys(m) + keys(order) + keys(first(inside)) + [m[1]]
"""

IN_DEBT = """
state gold: whole = 1
state debts: whole = 0
always "no debt": gold >= 0 and debts == 0

rule wait():
    ask first(players) for x as flag: "?"

rule briefly() -> whole:
    gold -= roll d2
    wait()
    gold += 5
    give gold

rule later() -> whole:
    wait()
    debts = 1
    wait()
    debts = 0
    give 0
"""


@pytest.mark.parametrize("code", ["briefly()", "later()"])
def test_always_is_checked_before_each_question(load, code):
    with fails("always-broken"):
        load(IN_DEBT).odds(code)


@pytest.mark.parametrize("code", ["with_nothing()", "as_nothing()"])
def test_nothing_is_one_answer_however_it_is_offered(rules, code):
    assert dict(rules.odds(code).outcomes) == dict.fromkeys([1, 2, None], Fraction(1, 3))
    assert dict(rules.simulate(code, games=3000, seed=1, jobs=1).outcomes)[None] == pytest.approx(1000, abs=100)


@pytest.mark.parametrize("code", ["down({})", "down(150) * 0 + down({})", "last_down({})"])
def test_odds_stop_at_the_depth_at_which_play_does(rules, code):
    assert rules.odds(code.format(199)).outcomes == [(rules.run(code.format(199)), 1)]
    with fails("limit", "depth"):
        rules.run(code.format(200))
    assert rules.odds(code.format(200)).unresolved == 1


def test_calls_that_draw_and_calls_that_do_not_share_one_depth(rules):
    assert rules.odds("both_down(98)").outcomes == [(rules.run("both_down(98)"), 1)]
    for run in (rules.run, rules.odds):
        with fails("limit", "depth"):
            run("both_down(50) + both_down(99)")


def test_a_rule_that_calls_itself_last_is_a_loop_only_while_the_depth_does_not_matter(rules):
    assert rules.odds("until_one(d2)").outcomes == [(True, 1)]
    assert rules.odds("until_one(d100)").unresolved == Fraction(99, 100) ** 200


def test_floats_do_not_underflow(rules):
    assert rules.odds("tiny()", exact=False).outcomes == [(1, 0.5), (2, 0.5)]


@pytest.mark.parametrize(("others", "value"), [(0, 0), (1, 5)])
def test_together_keeps_a_new_order_of_keys(rules, others, value):
    code, expected = f"reordered({others})", [2, 1, 2, 1, 2, 1, value]
    assert_gives(rules, code, expected)
    assert rules.odds(code).outcomes == [(expected, 1)]
    assert rules.simulate(code, games=1).outcomes == [(expected, 1)]
