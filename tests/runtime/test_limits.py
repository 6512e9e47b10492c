"""Each limit lets its own size through, and gives a located refusal past it."""

import pytest

import referee
from referee.runtime import limits
from support import assert_fails, assert_gives, fails, write_ruleset

RULES = """
ladder Level
piece Pawn:
    allies: list of Pawn = []
record Chain:
    rest: list of Chain

rule down(n: whole) -> whole:
    give if n == 1 then 1 else down(n - 1)

rule asking(n: whole):
    ask host for go from [1]: "?"
    asking(n + 1)

rule echo(): relay()
rule relay(): pass
before relay: echo()

rule wide(n: whole) -> whole:
    give if n == 0 then 1 else wide(n - 1) + wide(n - 1)

rule power(n: whole) -> whole:
    let total = 1
    for step in 1..n: total = total * 10
    give total

rule shared(n: whole) -> Chain:
    let chain = Chain([])
    for step in 1..n: chain = Chain([chain, chain])
    give chain

rule work():
    for step in 1..2000: pass
"""
FILES = {"tables/Level.yaml": "steps: [Poor, Good]\nopen_ended: true"}


@pytest.fixture(scope="module")
def frugal(tmp_path_factory):
    return referee.load(write_ruleset(tmp_path_factory.mktemp("frugal"), RULES, FILES), max_steps=20_000)


def test_the_defaults_are_those_published():
    assert (limits.FILE_BYTES, limits.YAML_NODES) == (20_000_000, 2_000_000)
    assert (limits.NESTING, limits.LOOP_NESTING, limits.CALL_DEPTH, limits.STEPS) == (100, 16, 200, 10_000_000)
    assert (limits.DICE, limits.ITEMS, limits.CHARACTERS, limits.DIGITS) == (10_000, 10**6, 10**6, 1_000)
    assert limits.BOT_ANSWERS == 100_000


@pytest.mark.parametrize(
    ("within", "past", "words"),
    [
        ("down(200)", "down(201)", "depth"),
        ("roll 10000d6", "roll 10001d6", "dice"),
        ("roll (10000)d6", "roll (10001)d6", "dice"),
        ("roll 5000d6!", "roll 10000d6!", "dice"),
        ("count(1..1000000)", "count(1..1000001)", "items"),
        ("count((1..999999) + [0])", "count((1..1000000) + [0])", "items"),
        ("power(999)", "power(1000)", "digits"),
        ("1 / power(999)", "1 / power(999) / 10", "digits"),
        ("9" * 1000, "1" + "0" * 1000, "digits"),
        ("(" * 90 + "1" + ")" * 90, "(" * 101 + "1" + ")" * 101, "100"),
        ("[" * 90 + "1" + "]" * 90, "[" * 5000 + "1" + "]" * 5000, "100"),
        ("not " * 90 + "yes", "not " * 5000 + "yes", "100"),
        ('"{' * 40 + "1" + '}"' * 40, '"{' * 5000 + "1" + '}"' * 5000, "100"),
    ],
    ids=lambda text: text[:24],
)
def test_the_edge_of_a_limit(rules, within, past, words):
    assert rules.run(within, seed=1) is not None
    with fails("limit", words) as caught:
        rules.run(past, seed=1)
    assert caught.found.line


def test_the_edge_of_a_text(rules):
    code = 'let t = "0123456789"\nfor n in 1..5: t = join([t for k in 1..10], "")\ngive count(t + "{}")'
    assert rules.run(code.format("")) == 1_000_000
    with fails("limit", "characters"):
        rules.run(code.format("x"))


@pytest.mark.parametrize(
    "code",
    [
        "repeat: pass",
        "while yes: skip",
        "for n in 1..power(30): pass",
        "count(1..power(30))",
        "count(Poor..Good + power(30))",
        "sum(a * b for a in 1..1000 for b in 1..1000)",
        "roll (power(30))d6",
        "wide(60)",
        "echo()",
        "asking(1)",
        "let n = 2\nrepeat: n = n * n",
        "let n: number = 1 / 3\nrepeat: n = n * n",
        "let xs = [1]\nrepeat: xs += xs",
        'let t = "ab"\nrepeat: t += t',
        "let d = d6\nrepeat: d = d + d",
        "repeat: new Pawn()",
        'repeat: tell host: "Again."',
        "repeat:\n  together for p in players: pass",
        'repeat:\n  ask host for optional n from 5..1: "?"',
        "shared(60) == shared(60)",
        "count({shared(60): 1})",
        "shared(60) in [shared(60)]",
        '"{shared(60)}"',
        "shared(60)",
        "let p = new Pawn()\np.allies = [p for n in 1..300]\ngive p",
        'let t = "x"\nfor n in 1..15: t += t\nfor n in 1..300: tell host: t',
        "let c = Chain([])\nfor n in 1..500: c = Chain([c])\ngive c",
        'ask host for xs from 1..60 taking 30: "?"\n  require no, "No."',
    ],
)
def test_endless_work_is_refused(frugal, code):
    for run in (frugal.run, frugal.explain):
        with fails("limit") as caught:
            run(code)
        assert caught.found.line


def test_the_default_budget_stops_an_endless_loop(rules):
    with fails("limit", "--max-steps"):
        rules.run("repeat: work()")


def test_the_budget_restarts_at_each_question(frugal):
    assert_fails(frugal, "for n in 1..50: work()", "limit", "20,000")
    assert_gives(frugal, 'for n in 1..50:\n  work()\n  ask host for go as flag: "?"\ngive 1', 1)


def test_a_game_of_bots_that_goes_on_is_unfinished(rules, monkeypatch):
    monkeypatch.setattr(limits, "BOT_ANSWERS", 50)
    code = 'for n in 1..{}:\n  ask host for go as flag: "?"'
    assert rules.start(run=code.format(50), bots="all").over
    with fails("unfinished"):
        rules.start(run=code.format(51), bots="all")


def test_a_constant_is_held_to_the_budget(load):
    with fails("limit") as caught:
        load("rule spin() -> whole:\n    repeat: pass\nlet a = spin()")
    assert caught.found.line == 2


def test_the_size_of_a_file(load):
    with fails("limit", "20 MB") as caught:
        load(b"#" * 20_000_001)
    assert caught.found.file.endswith("main.rules")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a: " + "[" * 3000 + "]" * 3000, "100 levels"),
        ("- " * 3000 + "a", "100 levels"),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), "2,000,000"),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(200)), "100 levels"),
    ],
    ids=["brackets", "dashes", "aliases that multiply", "aliases that nest"],
)
def test_the_size_of_a_yaml_document(load, text, words):
    with fails("limit", words) as caught:
        load("catalog C", {"tables/C.yaml": text})
    assert caught.found.file.endswith("C.yaml")


def test_an_alias_cannot_hold_itself(load):
    with fails("bad-yaml"):
        load("catalog C", {"tables/C.yaml": "entries: &a {x: *a}"})


def test_a_file_of_nothing_but_faults_is_given_up_on(load):
    with pytest.raises(referee.RefereeError) as raised:
        load("".join(f"let a{number} = b\n" for number in range(300)))
    assert [found.code for found in raised.value.diagnostics] == ["unknown-name"] * 200 + ["limit"]


def test_a_huge_sheet_or_list_is_refused_before_it_is_read(load):
    with fails("limit", "cells"):
        load("lookup t(n: 1..2) -> text", {"tables/t.csv": "n,t\n" + "1,a\n" * 1_000_000})
    with fails("limit", "items"):
        load(f"let a = [{'1,' * 1_000_001}]")
