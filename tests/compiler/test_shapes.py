"""Rule text in shapes that Python's own compiler refuses is either run or refused at its line."""

import pytest

import referee
from support import assert_gives, fails


def nested(openers):
    lines = [*openers, "total += 1"]
    body = "".join(f"{' ' * depth}{line}\n" for depth, line in enumerate(lines, 1))
    return f"rule f() -> whole:\n let total = 0\n{body} give total\n"


def loops(count):
    return [f"for x{n} in [1]:" for n in range(count)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (nested(loops(16)), 1),
        (nested(["if total == 0:"] * 90), 1),
        (nested(["together for p in [1]:", *loops(15)]), 1),
        (f"rule f() -> whole: give sum(1 {' '.join(loops(16)).replace(':', '')})", 1),
        (
            "rule f() -> whole:\n let x = 700\n if x == 0: give 0\n"
            + "".join(f" else if x == {n}: give {n}\n" for n in range(1, 1000))
            + " else: give -1",
            700,
        ),
        (f"rule f() -> whole: give sum([{'1, ' * 3000}])", 3000),
        (f"rule f({', '.join(f'p{n}: whole = {n}' for n in range(300))}) -> whole: give p299", 299),
        (
            "rule f() -> whole: give g1()\nrule g199() -> whole: give 1\n"
            + "".join(f"rule g{n}() -> whole: give g{n + 1}()\n" for n in range(1, 199)),
            1,
        ),
        ("rule f() -> whole: give 0\n" + "instead of f: give usual() + 1\n" * 90, 90),
    ],
    ids=["loops", "ifs", "together", "clauses", "else ifs", "list", "parameters", "calls", "hooks"],
)
def test_a_large_shape_runs(load, text, expected):
    assert_gives(load(text), "f()", expected)


@pytest.mark.parametrize(
    "text",
    [
        nested(loops(17)),
        nested(["if total == 0:"] * 101),
        nested(loops(10)).replace("total += 1", f"total = sum(1 {' '.join(loops(7)).replace(':', '')})"),
        "rule f(x: " + "list of " * 3000 + "whole): pass",
        "rule f() -> whole: give g1()\nrule g201() -> whole: give 1\n"
        + "".join(f"rule g{n}() -> whole: give g{n + 1}()\n" for n in range(1, 201)),
    ],
    ids=["loops", "ifs", "loops and clauses", "type", "calls"],
)
def test_a_shape_past_a_limit_is_refused(load, text):
    with fails("limit") as caught:
        load(text).run("f()")
    assert caught.found.line


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("rule f() -> whole:\n let x = 1\n give " + " + ".join(["x"] * 5000), 5000),
        ("rule f() -> flag:\n let x = yes\n give " + " and ".join(["x"] * 5000), True),
        ("rule f() -> whole:\n give " + "if no then 0 else " * 2000 + "1", 1),
        ("rule f() -> whole:\n give " + "[1][2] otherwise " * 2000 + "1", 1),
        (
            "".join(f"let c{n} = c{n + 1} + 1\n" for n in range(1500)) + "let c1500 = 0\nrule f() -> whole: give c0",
            1500,
        ),
    ],
    ids=["sum", "and", "if", "otherwise", "constants"],
)
def test_a_long_chain_is_run_or_refused(load, text, expected):
    try:
        assert load(text).run("f()") == expected
    except referee.RefereeError as error:
        assert {(found.code, bool(found.line)) for found in error.diagnostics} == {("limit", True)}


@pytest.mark.parametrize("code", ['__import__("os")', "open", "[1].__class__", '"a".upper()', "machine", "meter"])
def test_the_names_of_python_are_out_of_reach(rules, code):
    with pytest.raises(referee.RefereeError) as raised:
        rules.run(code)
    assert raised.value.diagnostics[0].code in ("unknown-name", "wrong-type")
