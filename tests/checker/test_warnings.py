import re
from pathlib import Path

import pytest

from support import diagnostics_of

MANUAL = (Path(__file__).parents[2] / "docs/errors.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r'```rules (warns|mends)="([a-z-]+)"\n(.*?)```', MANUAL, re.DOTALL)
TABLE = {"tables/t.yaml": "rows:\n  1-10: 0\n"}
LOOKUP = "## A table.\nlookup t(n: 1..10) -> whole\n"


def codes(path):
    return [found.code for found in diagnostics_of(path)]


def test_each_warning_has_a_wrong_and_a_right_example():
    documented = re.findall(r"### `(.*)`", MANUAL.partition("## Warnings")[2].partition("\n## ")[0])
    assert [block[:2] for block in BLOCKS] == [(sort, code) for code in documented for sort in ("warns", "mends")]


@pytest.mark.parametrize(("sort", "code", "text"), BLOCKS, ids=[f"{sort} {code}" for sort, code, _ in BLOCKS])
def test_the_manuals_examples_warn_and_can_be_silenced(write, sort, code, text):
    assert codes(write(text)) == ([code] if sort == "warns" else [])
    assert codes(write(text.replace("\n", f"  # allow: {code}\n"))) == []
    assert codes(write(text.replace("\n", "  # allow: another\n"))) == codes(write(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("rule f() -> whole: give t(roll 2d6)", ["can-fall-outside"]),
        ("rule f() -> whole: give t(roll d6 - 1)", ["can-fall-outside"]),
        ("rule f() -> whole:\n    let n = roll 2d6\n    give t(n)", ["can-fall-outside"]),
        ("rule f() -> whole:\n    let n = roll 2d6\n    give if n > 10 then 0 else t(n)", []),
        ("rule f(n: 1..20) -> whole: give t(n)", []),
        ("rule f() -> whole: give t(roll 4d6kh1 + 4)", []),
        ("rule f(n: 1..6) -> flag: give n >= 1", ["constant-condition"]),
        ("rule f() -> flag: give roll 4dF == 5", ["constant-condition"]),
        ("rule f() -> flag: give roll d6! > 6", []),
        ("setting goal: 1..6 = 3\nrule f() -> flag: give goal > 4", []),
        ("rule f(n: 1..6): pass\nafter f when n > 6: pass", ["never-runs"]),
        ("rule f() -> whole:\n    repeat: give 1\n    give 2", ["never-runs"]),
        ("rule f(): f()\nrule play(): pass", ["unused"]),
        ("## For rulings.\nrule f(): pass\nrule play(): pass", []),
        ("setting size = 3\nrule play(): pass", ["unused"]),
        ("setting size = 3\nstate n: 0..size = 0\nrule play(): pass", []),
    ],
)
def test_what_is_warned_of(write, text, expected):
    assert codes(write(f"{LOOKUP}{text}\n", TABLE)) == expected
