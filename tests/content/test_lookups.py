"""Lookups from YAML and CSV: their keys, and the proof that each value hits one row."""

import pytest

import referee
from support import assert_fails, assert_gives, assert_marked, fails

RULES = """
kind Weapon = beam | slug | melee
ladder Level
lookup healing(total: whole) -> dice
lookup chart(size: 1..6, skill: 1..100) -> whole
lookup cube(weapon: Weapon, near: flag, size: 1..2) -> whole
"""
FILES = {
    "tables/Level.yaml": "steps: [Poor, Fair, Good, Great]",
    "tables/any-name.yaml": """
        table: healing
        rows:
          17 or more: 2d6
          12-16: 1d6
          8-11: 1
          7 or less: 0
    """,
    "tables/chart.csv": "size,01-50,51-00\n1-2,1,2\n3+,3,4\n",
    "tables/cube.yaml": """
        rows:
          beam, slug: {yes: {1: 1, 2: 2}, no: {any: 3}}
          otherwise: {any: {any: 4}}
    """,
}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("[healing(n) for n in [-5, 7, 8, 11, 12, 16, 17, 999]]", [0, 0, 1, 1, "1d6", "1d6", "2d6", "2d6"]),
        ("roll healing(9)", 1),
        ("[chart(2, 50), chart(2, 51), chart(3, 1), chart(skill: 100, size: 6)]", [1, 2, 3, 4]),
        ("[cube(slug, yes, 2), cube(beam, no, 1), cube(melee, yes, 1)]", [2, 3, 4]),
    ],
)
def test_value(rules, code, expected):
    assert_gives(rules, code, expected)


def test_a_key_outside_its_range_is_a_fault(rules):
    assert_fails(rules, "chart(7, 1)", "out-of-range", "clamp(size, 1, 6)")


@pytest.mark.parametrize(
    ("type", "key", "tried", "hits"),
    [
        *(("whole", key, "1..6", [3, 4, 5]) for key in ("3-5", "3–5", "3 to 5", "3..5", "03 - 05", "3, 4-5")),
        *(("whole", key, "1..6", [5, 6]) for key in ("5 or more", "5+", "'>= 5'", "over 4", "at least 5")),
        *(("whole", key, "1..6", [1, 2]) for key in ("2 or less", "up to 2", "< 3", "≤2")),
        *(("whole", key, "-4..0", [-3, -2, -1]) for key in ("-3 to -1", "-3--1", "−3 to −1")),
        ("whole", "-2", "-4..0", [-2]),
        ("whole", "010", "1..20", [10]),
        ("1..100", "00", "1..100", [100]),
        ("1..100", "99-00", "1..100", [99, 100]),
        ("0..99", "00", "0..99", [0]),
        ("0..99", "00-01", "0..99", [0, 1]),
        ("number", "1/2 to 1.5", "[0, 1, 3 / 2 + 1 / 100]", [1]),
        ("flag", "no", "[yes, no]", [False]),
        ("text", "1:30", '["1:30", "90"]', ["1:30"]),
        ("text", "'otherwise'", '["otherwise", "a"]', ["otherwise"]),
        ("Weapon", "[beam, melee]", "every Weapon", ["beam", "melee"]),
        ("Level", "Fair to Good", "every Level", ["Fair", "Good"]),
        ("Level", "Good or better", "every Level", ["Good", "Great"]),
    ],
)
def test_the_ways_to_write_a_key(load, type, key, tried, hits):
    fallback = "any" if type == "text" else "otherwise"
    rows = f"rows:\n  {fallback}: no\n  {key}: yes"
    rules = load(f"{RULES}lookup hit(key: {type}) -> flag", FILES | {"tables/hit.yaml": rows})
    assert rules.run(f"[key for key in {tried} if hit(key)]") == hits


def test_double_zero_is_a_hundred(load):
    rules = load("lookup t(n: 1..100) -> text", {"tables/t.yaml": "rows: {01-50: a, 51-99: b, 00: c}"})
    assert rules.run("[t(1), t(99), t(100)]") == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("type", "keys", "code", "line", "words"),
    [
        ("1..6", ["1-2", "4-6"], "gap", 3, "n 3"),
        ("1..6", ["2-6"], "gap", 2, "n 1"),
        ("1..6", ["1-4"], "gap", 2, "5 to 6"),
        ("whole", ["1 or more"], "gap", 2, "0 or less"),
        ("number", ["1 or less", "2 or more"], "gap", 3, "3/2"),
        ("flag", ["yes"], "gap", 2, "no"),
        ("text", ["a"], "gap", 2, "`otherwise`"),
        ("Weapon", ["beam", "slug"], "gap", 3, "melee"),
        ("Level", ["Poor", "Good+"], "gap", 3, "Fair"),
        ("1..6", ["1-3", "3-6"], "overlap", 3, "n 3"),
        ("1..6", ["any", "2"], "overlap", 3, "n 2"),
        ("1..6", ["1", "01", "2-6"], "overlap", 3, "n 1"),
        ("number", ["1 or less", "1 or more"], "overlap", 3, "n 1"),
        ("Weapon", ["beam, slug", "slug, melee"], "overlap", 3, "slug"),
        ("1..6", ["1-6", "1-6"], "duplicate-key", 3, "twice"),
        ("1..6", ["6-1"], "bad-key", 2, "backwards"),
        ("1..6", ["1", "02-Jun"], "bad-key", 3, "spreadsheet"),
        ("1..6", ["1.5"], "bad-key", 2, "1.5"),
        ("Weapon", ["beem", "otherwise"], "bad-key", 2, "`beam`"),
    ],
)
def test_each_value_must_hit_exactly_one_row(load, type, keys, code, line, words):
    rows = "rows:\n" + "".join(f"  {key}: 0\n" for key in keys)
    with fails(code, words) as caught:
        load(f"{RULES}lookup t(n: {type}) -> whole", FILES | {"tables/t.yaml": rows})
    assert (caught.found.file[-6:], caught.found.line, caught.found.column) == ("t.yaml", line, 3)


@pytest.mark.parametrize(
    ("name", "text", "column"),
    [
        ("t.csv", "size,1-80,81-90,90-100\n1,1,2,3\n2,4,5,6\n", 17),
        ("t.yaml", "columns: [1-80, 81-90, 90-100]\nrows:\n  1: [1, 2, 3]\n  2: [4, 5, 6]\n", 24),
    ],
)
def test_headers_that_share_90_are_refused_once_at_90(load, name, text, column):
    with fails("overlap", "skill 90 falls in two columns: `81-90` and `90-100`") as caught:
        load("lookup t(size: 1..2, skill: 1..100) -> whole", {f"tables/{name}": text})
    assert (caught.found.line, caught.found.column) == (1, column)


def test_a_range_that_follows_a_setting_is_proved_again(write):
    folder = write("setting top: whole = 2\nlookup t(n: 1..top) -> whole", {"tables/t.yaml": "rows: {1-2: 0}"})
    assert referee.load(folder).run("t(2)") == 0
    with fails("gap", "n 3"):
        referee.load(folder, settings={"top": 3})


@pytest.mark.parametrize(
    "data",
    [
        b'Roll,Result\n1,"a, b"\n2-3,c\n',
        b'\xef\xbb\xbfd3,Anything at all\r\n1,"a, b"\r\n2-3,c',
        b"Roll;Result\n1;a, b\n2-3;c\n",
        b"sep=;\nRoll;Result\n1;a, b\n2-3;c\n",
        b'A title,,\n,,\n,Roll,Result\n,1, "a, b"\n\n, 2-3 , c ,\n',
        "Roll\tResult\n1\ta, b\n2-3\tc\n".encode("utf-16"),
    ],
    ids=["plain", "excel", "semicolons", "declared", "title and margin", "unicode text"],
)
def test_sheets_as_spreadsheets_save_them(load, data):
    assert load("lookup t(n: 1..3) -> text", {"tables/t.csv": data}).run("[t(1), t(3)]") == ["a, b", "c"]


@pytest.mark.parametrize(
    ("text", "code", "place"),
    [
        ("n,1,2\n1,5,5\n2,5,x\n", "bad-cell", (3, 5)),
        ("n,1,2\n1,1,1\n2,2,22\n", "bad-cell", (3, 5)),
        ("n,1,2\n1,5,5\n2,5\n", "bad-cell", (3, 4)),
        ("n,1,2\n1,5,5,6\n2,5,5\n", "bad-csv", (2, 7)),
        ('n,1,2\n1,"5,5\n2,5,5\n', "bad-csv", (2, 1)),
        ("n,1,2\n1-2,5,5\n1-2,5,5\n", "duplicate-key", (3, 1)),
        ("n,1,2\n", "bad-csv", (1, 1)),
        ("", "bad-csv", (1, 1)),
    ],
)
def test_a_fault_in_a_sheet_is_placed_at_its_cell(load, text, code, place):
    with fails(code) as caught:
        load("lookup t(a: 1..2, b: 1..2) -> 0..9", {"tables/t.csv": text})
    assert (caught.found.line, caught.found.column) == place


def test_faults_of_layout(write):
    rules = """
        lookup absent(n: flag) -> whole  # error: missing-table
        lookup short(a: 1..2, b: 1..2) -> whole
        lookup wide(n: 1..2) -> whole
        lookup twice(n: flag) -> whole
        lookup misspelt(n: flag) -> whole
    """
    files = {
        "tables/short.yaml": """
            columns: [1, 2]
            rows:
              1: [0]  # error: bad-layout
              2: 0  # error: bad-layout
        """,
        "tables/wide.yaml": "rows:\n  1-2: 0\n  3: 0  # warning: no-effect",
        "tables/twice.yaml": "rows: {any: 0}\n---\nrows: {any: 1}  # error: duplicate-key",
        "tables/misspelt.yaml": "rws: {any: 0}  # error: bad-layout",
        "tables/stray.yaml": "rows: {any: 0}  # error: unknown-name",
    }
    assert_marked(write(rules, files))


def test_an_empty_cell_of_dice_is_called_empty(load):
    with fails("bad-cell", "This should be dice, but it is empty."):
        load("lookup harm(n: 1..1) -> dice", {"tables/harm.yaml": "rows:\n  1:\n"})
