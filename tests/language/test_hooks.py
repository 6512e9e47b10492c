"""`before`, `after` and `instead of`."""

import pytest

from support import asked, assert_fails, assert_gives

RULES = """
state log: list of text = []

rule strike(force: whole) -> whole:
    log += ["strike {force}"]
    force = 0
    give 1

after strike: log += ["after one {force} {result}"]
before strike: log += ["before one"]

instead of strike:
    log += ["inner"]
    give usual(force + 1) + 10

instead of strike when force > 5:
    log += ["outer"]
    give usual(force: force * 2) + 100

before strike when force > 5: log += ["before two"]
after strike when result > 100: log += ["after two"]

rule pair(a: whole, b: 0..9 = 2) -> list of whole:
    give [a, b]

instead of pair when a == 1: give usual(b: 7)
instead of pair when a == 2: give usual() + usual()
instead of pair when a == 3: give []
instead of pair when a == 4: give usual(b: a + 6)
instead of pair when a == 5:
    a = 50
    give usual()

rule die(victim: text): pass
after die as reveal: log += ["{victim} is revealed"]
instead of reveal when victim == "spy": pass

rule countdown(n: whole):
    if n > 0: countdown(n - 1)
before countdown: log += ["{n}"]

lookup armour(level: 1..3) -> whole
instead of armour when level == 3: give usual() * 2
after armour: log += ["armour {result}"]
"""
FILES = {"tables/armour.yaml": "rows: {1-2: 1, 3: 4}"}

CASES = {
    "strike(1)": 11,
    "strike(1)\ngive log": ["before one", "inner", "strike 2", "after one 1 11"],
    "strike(6)\ngive log": [
        "before one",
        "before two",
        "outer",
        "inner",
        "strike 13",
        "after one 6 111",
        "after two",
    ],
    "[pair(0), pair(1), pair(2, 3), pair(3), pair(5)]": [[0, 2], [1, 7], [2, 3, 2, 3], [], [5, 2]],
    'die("cook")\ndie("spy")\ngive log': ["cook is revealed"],
    'reveal("cook")\ngive log': ["cook is revealed"],
    "countdown(2)\ngive log": ["2", "1", "0"],
    "[armour(1), armour(3)]": [1, 8],
    "armour(3)\ngive log": ["armour 8"],
}


@pytest.mark.parametrize("code", CASES)
def test_value(rules, code):
    assert_gives(rules, code, CASES[code])


@pytest.mark.parametrize("code", ["pair(4)", "armour(2 + 2)"])
def test_ranges_hold_through_hooks(rules, code):
    assert_fails(rules, code, "out-of-range")


def test_hooks_load_in_code_point_order_of_their_files(load):
    names = ["B", "a", "a/z", "b10", "b9"]
    files = {f"{name}.rules": f'instead of order: give usual() + ["{name}"]' for name in reversed(names)}
    assert load("rule order() -> list of text: give []", files).run("order()") == names


def test_a_hook_that_asks_suspends_every_caller(load):
    game = load("""
        rule damage() -> whole: give 3
        rule play() -> whole: give sum(damage() for n in 1..2)
        instead of damage:
            ask host for bonus as 0..5: "Bonus?"
            give usual() + bonus
    """).start()
    assert asked(game) == {"host": "bonus"}
    game.answer("host", 1)
    game.answer("host", 5)
    assert game.result == 12


def test_a_hook_on_a_rule_reaches_constants_and_cells(load):
    rules = load(
        """
        rule base() -> whole: give 1
        instead of base: give 2
        let doubled = base() * 2
        catalog Item:
            worth: rule() -> whole
        """,
        {"tables/Item.yaml": "entries: {axe: {worth: base() + 1}}"},
    )
    assert rules.run("[doubled, axe.worth()]") == [4, 3]


def test_a_range_that_follows_another_parameter_holds_through_hooks(load):
    rules = load("rule pay(purse: whole, amount: 0..purse) -> whole: give 0\ninstead of pay: give amount")
    assert_fails(rules, "pay(1, 5)", "out-of-range")
