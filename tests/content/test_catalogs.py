"""Catalogs and ladders, the cells that fill them, and a ruleset's own checks."""

from fractions import Fraction

import pytest

from support import assert_fails, assert_gives, assert_marked, fails

RULES = """
ladder Level
ladder Wound:
    penalty: whole
record Choice:
    label: text
    to: Paragraph
    open: rule() -> flag = yes

catalog Role:
    title: text
    female: flag = no
    rival: Role or nothing
    acts: rule(night: whole) -> flag = no
    wake: rule()
    luck: (lookup(total: whole) -> text) or nothing

catalog Paragraph:
    key: whole
    choices: list of Choice = []

catalog Port:
    size: 1..9 = 1
    links: list of Port = []

state woken: list of Role = []
"""
FILES = {
    "tables/Level.yaml": "steps: [Poor, Mediocre, Fair, Good, Great]\nzero: Fair\nopen_ended: true",
    "tables/Wound.yaml": "steps:\n  Scratched: {penalty: 0}\n  Hurt: {penalty: -1}",
    "tables/Role.yaml": """
        entries:
          troi:
            title: Counselor Troi
            female: yes
            rival: data
            acts: night >= 1 and this.female
            wake: |
              woken += [this]
              ask host for seen from [1]: "Who?"
            luck: {6 or less: bad, otherwise: good}
          data:
            title: "{Data}"
            acts: |
              for n in [2, 4]:
                  if n == night: give yes
              give no
          q: {title: Q}
    """,
    "tables/book/1.yaml": """
        table: Paragraph
        entries:
          1:
            choices:
              - {label: Go on, to: 31}
              - {label: Wake, to: 1, open: count(woken) > 0}
    """,
    "tables/book/2.yaml": "table: Paragraph\nentries:\n  031:",
    "tables/Port.csv": 'name,size,links\nSol,3,"Wolf 359, Vega"\nWolf 359,,Sol\nVega,,\n',
}

CASES = {
    "Good + 1": "Great",
    "Great - Fair": 2,
    "[Poor.value, Fair.value]": [-2, 0],
    "[Great + 1, Poor - 2]": ["Great+1", "Poor-2"],
    'Great + 2 == Level."Great+2" and Great + 1 - 1 == Great': True,
    "Poor - 1 < Poor and Great + 1 > Good": True,
    "[min(Good, Poor), max(every Level), clamp(Great + 3, Poor, Good)]": ["Poor", "Great", "Good"],
    "Fair..Great": ["Fair", "Good", "Great"],
    "sorted([Great + 1, Poor, Good])": ["Poor", "Good", "Great+1"],
    "(Scratched + 1).penalty": -1,
    "every Role": ["troi", "data", "q"],
    '"{troi} and {data}"': "Counselor Troi and {Data}",
    "[troi.female, q.female]": [True, False],
    "[troi.rival, q.rival]": ["data", None],
    "[role.acts(1) for role in every Role]": [True, False, False],
    "data.acts(night: 4)": True,
    "for role in every Role: role.wake()\ngive woken": ["troi"],
    "[troi.luck(6), troi.luck(7)]": ["bad", "good"],
    'Role["q"]': "q",
    "Paragraph[Paragraph[1].key + 30].key": 31,
    "Paragraph[2].key otherwise 0": 0,
    "[c.to.key for c in Paragraph[1].choices if c.open()]": [31],
    "troi.wake()\ngive [c.label for c in Paragraph[1].choices if c.open()]": ["Go on", "Wake"],
    "{p: p.size for p in Sol.links + [Sol]}": {"Wolf 359": 1, "Vega": 1, "Sol": 3},
    'reach(Port."Wolf 359", p.links for p in every Port)': ["Wolf 359", "Sol", "Vega"],
}


@pytest.mark.parametrize("code", CASES)
def test_value(rules, code):
    assert_gives(rules, code, CASES[code])


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("Hurt + 1", "out-of-range"),
        ("Scratched - 1", "out-of-range"),
        ("Paragraph[2]", "not-there"),
        ("q.luck(1)", "is-nothing"),
        ("troi.female = no", "cannot-change"),
        ("Good + Fair", "wrong-type"),
        ("Good < Hurt", "wrong-type"),
        ("troi.acts", "wrong-type"),
    ],
)
def test_fault(rules, code, error):
    assert_fails(rules, code, error)


@pytest.mark.parametrize(
    ("type", "cell", "expected"),
    [
        *(("text", word, word) for word in ("no", "010", "1:30", "00", "null", "1e3", "2001-01-01", "~")),
        ("text", "'{1 + 1}'", "{1 + 1}"),
        ("whole", "010", 10),
        ("number", "0.1", Fraction(1, 10)),
        ("number", "2/6", Fraction(1, 3)),
        ("flag", "no", False),
        ("dice", "2D6 + 1", "2d6+1"),
        ("text or nothing", "nothing", None),
        ("text or nothing", "'nothing'", "nothing"),
        ("list of text", "[Why?, no]", ["Why?", "no"]),
        ("map of whole to flag", "{01: yes}", {1: True}),
    ],
)
def test_a_cell_is_read_by_its_declared_type(load, type, cell, expected):
    rules = load(f"catalog C:\n    f: {type}", {"tables/C.yaml": f"entries:\n  e:\n    f: {cell}"})
    assert_gives(rules, "e.f", expected)


def test_every_bad_cell_is_reported_at_its_line(write):
    table = """
        entries:
          a:
            title: [A]  # error: bad-cell
            female: perhaps  # error: bad-cell
            rival: nobody  # error: bad-cell
            colour: red  # error: bad-cell
            luck:
              6 or less: bad
              8 or more: good  # error: gap
          b:  # error: bad-cell
            female: yes
          c:
            title: C
            title: D  # error: duplicate-key
            acts: nite > 1  # error: unknown-name
          d:
            title: D
            acts: night + 1  # error: wrong-type
            wake: |
              let n = 1
              n = n / 2  # error: needs-rounding
          e:
            title: E
            acts: night >  # error: syntax
    """
    other = "table: Paragraph\nentries:\n  1:  # error: duplicate-key\n  one:  # error: bad-key"
    assert_marked(write(RULES, FILES | {"tables/Role.yaml": table, "tables/more.yaml": other}))


@pytest.mark.parametrize(
    ("cell", "line", "column"),
    [
        ("1 + nope", 3, 12),
        ("'1 + nope'", 3, 13),
        ('"count(\\"ä\\") + nope"', 3, 24),
        ("'count(\"it''s\") + nope'", 3, 26),
        ("1 +\n      nope", 4, 7),
        ("|\n      let a = 1\n\n      give a + nope", 6, 16),
        (">\n      1 +\n      nope", 5, 7),
    ],
)
def test_an_error_inside_a_cell_has_its_own_line_and_column(load, cell, line, column):
    with fails("unknown-name") as caught:
        load("catalog C:\n    f: rule() -> whole", {"tables/C.yaml": f"entries:\n  é🎲:\n    f: {cell}"})
    assert (caught.found.line, caught.found.column, caught.found.span.text) == (line, column, "nope")


def test_what_a_cell_does_counts_as_an_effect(write):
    assert_marked(write(RULES + "view: q.wake()  # error: forbidden-effect", FILES))


def test_each_failed_require_of_a_check_is_reported_at_its_entry(write):
    rules = """
        catalog Land:
            near: list of Land
        check "Borders run both ways":
            for t in every Land:
                for n in t.near:
                    require t in n.near, "{n} does not border {t}." at t
            require count(every Land) > 3, "Too few."  # error: check-failed
    """
    table = """
        entries:
          a: {near: [b]}  # error: check-failed
          b: {near: [c]}  # error: check-failed
          c: {near: []}
    """
    found = assert_marked(write(rules, {"tables/Land.yaml": table}))
    assert [each.message for each in found] == ["b does not border a.", "c does not border b.", "Too few."]
