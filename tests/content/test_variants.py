"""Every sort of change, every sort of clash, and the order in which variants stack."""

from itertools import permutations

import pytest

import referee
from support import fails

RULES = """
setting bonus: 0..9 = 1
let size = 2
let doubled = size * 2
state night: whole = 0
state Player.purse: whole = 10
kind Weather = sun | rain
ladder Level
catalog Role:
    peeks: whole = 1
    friend: Role or nothing
    acts: rule(n: whole) -> flag = no
lookup healing(total: whole) -> dice
lookup chart(size: 1..2, skill: 1..100) -> whole

rule attack(skill: whole) -> whole: give skill + bonus
rule forecast() -> text: give "{sun}"
"""
FILES = {
    "tables/Level.yaml": "steps: [Poor, Fair]",
    "tables/Role.yaml": "entries: {troi: {friend: data}, data: {}, kes: {}}",
    "tables/healing.yaml": "rows: {12 or more: 1d6, 8-11: 1, 7 or less: 0}",
    "tables/chart.yaml": "columns: [1-50, 51-100]\nrows: {1: [1, 2], 2: [3, 4]}",
}
BASE = '"{[bonus, doubled, night, player1.purse, troi.peeks, chart(1, 1), attack(1)]} {every Role} {healing(8)}"'


def variant(name, text):
    """A lone file, or a folder if the text is a table's."""
    return {f"variants/{name}/tables/t.yaml" if text.startswith("table:") else f"variants/{name}.rules": text}


@pytest.fixture
def stacked(load):
    def stacked(*texts, order="abc", **options):
        files = dict(FILES)
        for name, text in zip("abc", texts, strict=False):
            files |= variant(name, text)
        return load(RULES, files, variants=list(order[: len(texts)]), **options)

    return stacked


CHANGES = [
    ("set bonus = 5", "attack(1)", 6),
    ("set size = 5", "doubled", 10),
    ("set night = 3", "night", 3),
    ("set Player.purse = 3", "player1.purse", 3),
    ("set Role.troi.peeks = 0", "[troi.peeks, kes.peeks]", [0, 1]),
    ("set Role.kes.acts = n > 1", "[kes.acts(1), kes.acts(2)]", [False, True]),
    ('set healing("8-11") = 2', "healing(9)", 2),
    ('set healing("08 to 11") = 2d4', "healing(9)", "2d4"),
    ('set chart(1, "51 or more") = 9', "[chart(1, 50), chart(1, 51)]", [1, 9]),
    ("remove Role.kes", "every Role", ["troi", "data"]),
    ("remove Weather.rain", "every Weather", ["sun"]),
    ("instead of attack: give usual(skill + 10)", "attack(1)", 12),
    ("state Player.luck: whole = bonus", "player1.luck", 1),
    ("kind Star = sun | moon", "forecast()", "sun"),
    ("rule count(n: whole) -> whole: give -n", "count(2)", -2),
    ("table: Role\nadd: {q: {peeks: 7, friend: troi}}", "[last(every Role).peeks, q.friend.peeks]", [7, 1]),
    ("table: Role\nchange: {troi: {peeks: 2}}", '"{troi.peeks} {troi.friend}"', "2 data"),
    ("table: Role\nremove: [kes]", "every Role", ["troi", "data"]),
    ("table: Role\nentries: {q: {}}", "every Role", ["q"]),
    ("table: Level\nsteps: [Poor, Mediocre, Fair]", "Fair - Poor", 2),
    ("table: Level\nopen_ended: true", "Fair + 1", "Fair+1"),
    ("table: healing\nchange: {8-11: 3}", "healing(8)", 3),
    ("table: healing\nremove: [8-11]\nadd: {8: 5, 9-11: 6}", "[healing(8), healing(9)]", [5, 6]),
    ("table: healing\nrows: {any: 7}", "healing(0)", 7),
    ("table: chart\nchange: {2: {1-50: 0}}", "[chart(2, 1), chart(2, 99)]", [0, 4]),
]


@pytest.mark.parametrize(("text", "code", "expected"), CHANGES)
def test_a_change(stacked, text, code, expected):
    rules = stacked(text)
    assert (rules.run(code), rules.check()) == (expected, [])


def test_a_variant_never_alters_the_base(write):
    files = dict(FILES)
    for number, (text, _, _) in enumerate(CHANGES):
        files |= variant(f"v{number}", text)
    folder = write(RULES, files)
    earlier = referee.load(folder)
    for number, (_, code, expected) in enumerate(CHANGES):
        assert referee.load(folder, [f"v{number}"]).run(code) == expected
        assert referee.load(folder).run(BASE) == earlier.run(BASE) == "1, 4, 0, 10, 1, 1, 2 troi, data, kes 1"


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("set bonsu = 5", "missing-target", "`bonus`"),
        ("set attack = 5", "missing-target", "`instead of attack:`"),
        ("set Role.troy.peeks = 0", "missing-target", "`troi`"),
        ("set Role.troi.peks = 0", "bad-cell", "`peeks`"),
        ('set healing("9") = 2', "missing-target", "`8-11`"),
        ("set chart(1) = 2", "wrong-arguments", "2 keys"),
        ("remove Role.q", "missing-target", "`q`"),
        ("remove bonus", "missing-target", ""),
        ("after atack: pass", "missing-target", "`attack`"),
        ("table: healing\nchange: {8-10: 3}", "missing-target", "`8-11`"),
        ("table: healing\nremove: [1]", "missing-target", "`7 or less`"),
        ("table: Role\nchange: {q: {peeks: 1}}", "missing-target", "`q`"),
        ("table: heeling\nrows: {any: 1}", "missing-target", "`healing`"),
        ("table: Role\nadd: {kes: {}}", "duplicate-key", "`change:`"),
        ("table: healing\nadd: {8: 3}", "overlap", "total 8"),
        ("table: Level\nadd: {Good: {}}", "bad-layout", "`steps:`"),
        ('remove healing("8-11")', "gap", "8 to 11"),
        ("remove Role.data", "bad-cell", "removes it"),
        ("remove Weather.sun", "unknown-name", "removes it"),
        ('set bonus = "a"', "wrong-type", ""),
        ("set bonus = 10", "out-of-range", ""),
        ("set bonus = 2\nset bonus = 3", "clash", "twice"),
        ("rule attack(): pass", "duplicate-name", "`instead of attack:`"),
        ("let size = 3", "duplicate-name", "`set size"),
    ],
)
def test_a_bad_change_is_an_error_that_shows_the_variant(stacked, text, code, words):
    with fails(code, words) as caught:
        stacked(text)
    assert "variants/a" in str(caught.found)


CLASHES = [
    ("set bonus = 2", "set bonus = 3"),
    ("set night = 2", "set night = 3"),
    ("set Player.purse = 2", "set Player.purse = 3"),
    ("set Role.kes.peeks = 2", "table: Role\nchange: {kes: {peeks: 3}}"),
    ("set Role.kes.acts = n > 1", "set Role.kes.acts = n > 2"),
    ('set healing("8-11") = 2', "table: healing\nchange: {8 to 11: 3}"),
    ('set healing("8-11") = 2', "table: healing\nrows: {7 or less: 0, 8-11: 5, 12+: 9}"),
    ("set Role.kes.peeks = 2", "remove Role.kes"),
    ("set Role.kes.peeks = 2", "table: Role\nentries: {kes: {peeks: 3}}"),
    ("table: Role\nadd: {q: {peeks: 2}}", "table: Role\nadd: {q: {peeks: 3}}"),
    ("table: healing\nrows: {any: 1}", "table: healing\nrows: {any: 2}"),
    ("instead of attack: give 1", "instead of attack: give 2"),
    ("rule extra(): pass", "let extra = 1"),
    ("state Player.luck: whole = 1", "state Player.luck: whole = 2"),
    ("die Coin = [0, 1]", "die Coin = [1, 2]"),
]


@pytest.mark.parametrize(("first", "second"), CLASHES)
def test_a_clash_shows_both_variants(stacked, first, second):
    with fails("clash") as caught:
        stacked(first, second)
    assert "variants/a" in str(caught.found) and "variants/b" in str(caught.found)


@pytest.mark.parametrize(("first", "second"), CLASHES)
def test_a_clash_is_refused_in_the_other_order_too(stacked, first, second):
    with pytest.raises(referee.RefereeError) as raised:
        stacked(first, second, order="ba")
    assert {found.code for found in raised.value.diagnostics} <= {"clash", "missing-target"}


@pytest.mark.parametrize(
    ("first", "second", "code", "expected"),
    [
        ("set bonus = 2", "set bonus = 1 + 1", "bonus", 2),
        ("remove Role.kes", "table: Role\nremove: [kes]", "count(every Role)", 2),
        ("set Role.kes.peeks = 2", "set Role.kes.friend = troi", '"{kes.peeks} {kes.friend}"', "2 troi"),
        ("table: Role\nadd: {q: {peeks: 2}}", "table: Role\nadd: {q: {peeks: 2}}", "q.peeks", 2),
        ('set healing("8-11") = 2', "table: healing\nchange: {8-11: 2}", "healing(8)", 2),
        ("kind A = x\nlet a = x", "kind B = x\nlet b = x", "a == A.x and b == B.x", True),
    ],
)
def test_variants_that_agree_stack_in_either_order(stacked, first, second, code, expected):
    assert [stacked(first, second, order=order).run(code) for order in ("ab", "ba")] == [expected] * 2


def test_variants_stack_in_the_order_given(stacked):
    texts = [f'instead of forecast: give usual() + "{name}"' for name in "abc"]
    for order in map("".join, permutations("abc")):
        assert stacked(*texts, order=order).run("forecast()") == f"sun{order}"


@pytest.mark.parametrize(
    ("first", "second", "warnings"),
    [
        ("instead of attack when skill > 1: give 1", "instead of attack when skill > 2: give 2", 1),
        ("instead of attack: give usual() + 1", "instead of attack: give 2", 1),
        ('set healing("8-11") = 2', "instead of healing: give 0", 1),
        ("instead of attack: give 1", "instead of attack: give usual() + 1", 0),
        ("instead of attack: give 1", 'extends "a"\ninstead of attack: give 2', 0),
    ],
)
def test_a_hook_that_may_hide_another_variant_gets_a_warning(stacked, first, second, warnings):
    assert [found.code for found in stacked(first, second).check()] == ["hidden-hook"] * warnings


def test_a_setting_wins_over_a_variant(stacked):
    assert stacked("set bonus = 5", settings={"bonus": 7}).run("bonus") == 7


def test_a_variant_cannot_capture_a_built_in_that_the_base_uses(load):
    files = {"variants/a.rules": "rule count(xs: list of whole) -> whole: give 0\nlet host = 3"}
    assert load('rule f() -> text: give "{count([1])} {host}"', files, variants=["a"]).run("f()") == "1 host"


@pytest.mark.parametrize("variants", [["b"], ["a", "b"], ["b", "a"], ["b", "b"]])
def test_extends_loads_the_other_first_and_overrides_it(load, variants):
    files = variant("a", "set bonus = 2\nset size = 3") | variant("b", 'extends "a"\nset bonus = 4')
    assert load(RULES, FILES | files, variants=variants).run("[bonus, size]") == [4, 3]


def test_overriding_one_variant_does_not_excuse_a_clash_with_a_third(stacked):
    with fails("clash"):
        stacked("set bonus = 2", 'extends "a"\nset bonus = 3', "set bonus = 2")


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_excludes(stacked, order):
    with fails("excluded"):
        stacked("", 'excludes "a"', order=order)


def test_a_ruleset_extends_another_and_takes_its_variants(write):
    write(RULES, FILES | variant("a", "set size = 5"), name="base")
    folder = write("set bonus = 3", {"ruleset.yaml": "format: 1\nextends: ../base"})
    assert referee.load(folder, ["a"]).run("[bonus, size]") == [3, 5]


def test_a_lone_file_extends_a_ruleset_or_is_given_as_a_variant(write, tmp_path):
    base, lone = write(RULES, FILES, name="base"), tmp_path / "house.rules"
    lone.write_text('extends "base"\nset bonus = 3')
    assert referee.load(lone).run("bonus") == referee.load(base, [lone]).run("bonus") == 3
    with fails("wrong-base"):
        referee.load(write("let other = 1"), [lone])


def test_extending_in_a_circle(stacked):
    with fails("circular"):
        stacked('extends "b"', 'extends "a"')


def test_an_unknown_variant(load):
    with fails("not-found", "`lethal`"):
        load("", variant("lethal", ""), variants=["lethl"])
