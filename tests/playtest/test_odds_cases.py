"""Examples that state odds."""

import textwrap

import pytest

RULES = """
setting sides: whole = 6
kind Side = heads | tails
state bonus: whole = 0
state Player.luck: whole = 1

rule throw() -> whole: give pick(1..sides) + bonus
rule toss() -> Side: give pick([heads, heads, tails])
rule word() -> text: give pick(["unresolved", "no"])
rule stalls() -> whole:
    if roll d4 == 1: give 1
    repeat: let face = roll d2
"""


@pytest.fixture
def failures(load):
    def run(case):
        example = "- name: A case\n" + textwrap.indent(case, "  ")
        rules = load(RULES, {"examples/odds.yaml": example, "variants/small.rules": "set sides = 2"})
        (found,) = rules.test().values()
        return found

    return run


@pytest.mark.parametrize(
    "case",
    [
        "odds: throw() > 4\nexpect: {yes: 1/3, no: 2/3}",
        "odds: throw()\nexpect: {1: 1/6, 7: 0}",
        "odds: throw()\nexpect: {1: 0.167, 2: 0.16667, 3: 16.7%, 4: 17%}",
        "odds: throw() > 0\nexpect: {yes: 1, unresolved: 0}",
        "odds: throw() / 2\nexpect: {1/2: 1/6, 1: 1/6}",
        "odds: toss()\nexpect: {heads: 2/3}",
        "odds: pick([1, nothing])\nexpect: {nothing: 1/2}",
        "odds: word()\nexpect: {'unresolved': 1/2, no: 1/2}",
        "odds: stalls()\nexpect: {1: 1/4, unresolved: 3/4}",
        "odds: throw()\nset: {sides: 4}\nexpect: {1: 1/4}",
        "odds: throw()\nwith: [small]\nexpect: {1: 1/2}",
        "odds: throw()\ngiven: bonus = 10\nexpect: {11: 1/6}",
        "odds: pick(players)\nplayers: [ann, bob, cy]\nexpect: {bob: 1/3}",
        "odds: throw() + ann.luck + n\nplayers: [ann]\ngiven: |\n  ann.luck = 5\n  let n = 10\nexpect: {16: 1/6}",
        "odds: 1 / (throw() - 6)\nerror: divide-by-zero",
    ],
)
def test_right_odds_pass(failures, case):
    assert failures(case) == []


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("odds: throw()\nexpect: {1: 1/5}", "The chance of 1 is 1/6, or 0.166666667, and not 1/5."),
        ("odds: throw()\nexpect: {1: 0.166}", "not 0.166"),
        ("odds: throw()\nexpect: {1: 16%}", "not 16%"),
        ("odds: throw()\nexpect: {1: 0}", "not 0"),
        ("odds: throw()\nexpect: {7: 1/6}", "The chance of 7 is 0"),
        ("odds: stalls()\nexpect: {unresolved: 0}", "3/4"),
        ("odds: throw()\nexpect: {1: often}", "A chance is written like"),
        ("odds: throw()\nexpect: {1: [1]}", "A chance is written like"),
        ("odds: throw()\nexpect: {1: 1/0}", "A chance is written like"),
        ("odds: throw()\nexpect: 1/6", "`outcome: chance`"),
        ("odds: toss()\nexpect: {edge: 0}", "edge"),
        ("odds: 1 / (throw() - 6)\nexpect: {1: 0}", "divides by zero"),
    ],
)
def test_wrong_odds_fail_at_their_line(failures, case, words):
    (failure,) = failures(case)
    assert words in failure.message
    assert failure.file.endswith("odds.yaml")
    assert failure.line in (2, 3)


def test_each_wrong_chance_is_reported(failures):
    found = failures("odds: throw()\nexpect:\n  1: 1/5\n  2: 1/6\n  3: 1/7")
    assert [failure.line for failure in found] == [4, 6]


@pytest.mark.parametrize(
    "rest",
    ["", "expect: {}", "error: divide-by-zero", "expect: {1: 1/6}\ndice: [1]", "expect: {1: 1/6}\nstate: {bonus: 9}"],
)
def test_a_case_cannot_pass_with_nothing_or_only_part_of_it_checked(failures, rest):
    assert failures(f"odds: throw()\n{rest}")
