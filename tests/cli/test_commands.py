import json
from xml.etree import ElementTree

import pytest

ATTACK = ("run", "boarding-party", "attack(22, 61, 60)")
GAME = {
    "g/ruleset.yaml": "format: 1\ntitle: A game\nplayers: 2-3\n",
    "g/a.rules": "## How much.\nsetting bonus: whole = 1\n\n"
    "## Adds it.\nrule add(n: whole) -> whole:\n    give n + bonus\n",
    "g/examples/a.yaml": "- name: One more\n  run: add(1)\n  expect: 2\n",
    "g/variants/big.rules": '## A bigger bonus.\n\nchanges "One more"\nset bonus = 5\n',
}


@pytest.mark.parametrize(
    ("expression", "text", "data"),
    [
        ("7 / 2", "7/2", "7/2"),
        ("10 * 8 / 10", "8", 8),
        ("-7 / 2 rounded down", "-4", -4),
        ('{1: "a"}', '{1: "a"}', {"1": "a"}),
        ("[yes, no]", "[yes, no]", [True, False]),
        ("3d1", "3", 3),
    ],
)
def test_run_prints_text_or_json(cli, expression, text, data):
    assert cli("run", expression).stdout == f"{text}\n"
    assert json.loads(cli("run", expression, "--json").stdout) == {"value": data}


def test_explain_shows_the_cell_and_both_dice(cli):
    lines = cli(*ATTACK, "--dice", "80,10", "--explain").stdout.splitlines()
    assert lines[-1] == "3"
    assert any("= 15" in line and "column 61-70" in line and ".csv:" in line for line in lines)
    assert [line.split(" = ")[1].split()[0] for line in lines if "─ roll 1d100" in line] == ["80", "10"]


def test_a_two_line_file_changes_a_ruling_and_explain_and_diff_show_it(cli):
    files = {"mine.rules": "instead of attack:\n    give usual() + 1\n"}
    explained = cli(*ATTACK, "--dice", "80,10", "--with", "mine.rules", "--explain", files=files).stdout
    assert explained.endswith("\n4\n")
    assert "mine.rules:1  [mine]" in explained
    assert "new: instead of attack  mine.rules:1" in cli("diff", "boarding-party", "--with", "mine.rules").stdout


@pytest.mark.parametrize(
    "arguments",
    [
        ("run",),
        ("run", "boarding-party"),
        ("run", "1", "+", "2"),
        ("run", "1", "--dice", "x"),
        ("run", "1", "--explian"),
        ("run", "boarding-party", "1", "--set", "rifle_bonus"),
        ("diff", "boarding-party"),
        ("list", "--with", "lethal"),
        ("frobnicate",),
    ],
)
def test_wrong_usage_exits_2(cli, arguments):
    assert cli(*arguments, status=2).stdout == ""


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("run", "boarding-prty", "1"), "Did you mean `boarding-party`?"),
        ((*ATTACK, "--dice", "80"), "used up"),
        ((*ATTACK, "--dice", "10,10"), "unused"),
        ((*ATTACK, "--with", "lethl"), "Did you mean `lethal`?"),
        ((*ATTACK, "--set", "rifle_bonus=many"), "whole number"),
        (("play", "boarding-party", "--players", "9"), "and not 9"),
        (("run", "sum(1 for n in 1..1000)", "--max-steps", "100"), "--max-steps"),
        (("test",), "no ruleset"),
    ],
)
def test_a_fault_exits_1_and_goes_to_stderr(cli, arguments, words):
    result = cli(*arguments, status=1)
    assert words in result.stderr
    assert result.stdout == ""


def test_check_gives_every_fault_on_stdout(cli):
    files = {"a.rules": "let a = b\nrule f() -> whole:\n    give 1 / 2\n"}
    found = json.loads(cli("check", "a.rules", "--format", "json", files=files, status=1).stdout)["diagnostics"]
    assert [(d["code"], d["file"], d["line"], d["column"]) for d in found] == [
        ("unknown-name", "a.rules", 1, 9),
        ("needs-rounding", "a.rules", 3, 10),
    ]
    assert cli("check", status=1).stdout.endswith("2 errors.\n")


def test_only_strict_fails_on_a_warning(cli):
    files = {"a.rules": "let a = 1 otherwise 2\n"}
    assert "warning[no-effect]" in cli("check", "a.rules", files=files).stdout
    cli("check", "a.rules", "--strict", status=1)


def test_test_runs_the_variants_and_fails_without_examples(cli):
    assert cli("test", "g", files=GAME).stdout.endswith("1 passed, 0 failed\n")
    failed = cli("test", "g", files={"g/variants/big.rules": "set bonus = 5\n"}, status=1)
    assert "It gives 6, and not 2." in failed.stderr
    assert "no examples" in cli("test", "a.rules", files={"a.rules": "let a = 1\n"}, status=1).stderr


def test_list_shows_doc_comments(cli):
    shown = cli("list", "g", files=GAME).stdout
    for words in ("add(n: whole) -> whole", "Adds it.", "bonus: whole = 1", "How much.", "big", "A bigger bonus."):
        assert words in shown
    assert "boarding-party" in [game["name"] for game in json.loads(cli("list", "--json").stdout)["rulesets"]]


def test_diff_lists_each_sort_of_change(cli):
    files = {
        **GAME,
        "g/b.rules": "catalog Role:\n    rank: whole\nlookup pay(n: 1..4) -> whole\nstate Player.purse: whole = 3\n",
        "g/tables/Role.csv": "role,rank\ncook,1\nmate,2\n",
        "g/tables/pay.csv": "n,pay\n1-2,10\n3-4,20\n",
        "v/tables/Role.yaml": "add:\n  boss: {rank: 9}\n",
        "v/v.rules": (
            'set bonus = 2\nset pay("1 to 2") = 11\nset Role.mate.rank = 3\nremove Role.cook\n'
            "set Player.purse = 4\nafter add:\n    pass\n"
        ),
    }
    found = json.loads(cli("diff", "g", "--with", "v", "--json", files=files).stdout)
    assert {section: [(d["change"], d["name"], d["after"]) for d in found[section]] for section in found} == {
        "settings": [("changed", "bonus", "2")],
        "cells": [("changed", "pay(1-2)", "11")],
        "entries": [("changed", "Role.mate.rank", "3"), ("added", "Role.boss", None), ("removed", "Role.cook", None)],
        "state": [("changed", "Player.purse", "whole = 4")],
        "rules": [("added", "after add", None)],
        "examples": [("changed", "One more", "It gives 3, and not 2.")],
    }
    assert cli("diff", "g", "--set", "bonus=1").stdout == "Nothing changes.\n"


def test_a_fault_that_a_variant_causes_in_the_base_points_at_both(cli):
    files = {"a.rules": "setting parts: whole = 2\nlet share = 10 / parts\n", "v.rules": "set parts = 0\n"}
    shown = cli("check", "a.rules", "--with", "v.rules", files=files, status=1).stdout
    assert "a.rules:2" in shown
    assert "v.rules:1" in shown


def test_coverage_lists_what_no_example_reaches_and_can_fail_the_run(cli):
    files = {
        "c/ruleset.yaml": "format: 1\n",
        "c/a.rules": "lookup t(n: 1..2) -> whole\nrule f(n: 1..2) -> whole:\n    give if n == 1 then t(n) else 0\n"
        "rule g(): pass\n",
        "c/tables/t.csv": "n,t\n1,5\n2,6\n",
        "c/examples/a.yaml": "- name: One\n  run: f(1)\n  expect: 5\n",
    }
    shown = cli("test", "c", "--coverage", "--fail-under", "50", files=files).stdout
    assert "Reached 50.0%: 1 of 2 rules, 1 of 2 branches, 1 of 2 rows." in shown
    assert "rule g  c/a.rules:4" in shown
    assert "t(2)  c/tables/t.csv:3" in shown
    assert "under 51%" in cli("test", "c", "--fail-under", "51", status=1).stderr


def test_junit_holds_each_example_with_its_failure(cli):
    failing = {**GAME, "g/examples/b.yaml": "- name: <Two> & more\n  run: add(1)\n  expect: 3\n"}
    cli("test", "g", "--junit", "out.xml", files=failing, status=1)
    report = ElementTree.parse("out.xml").getroot()
    assert (report.get("tests"), report.get("failures")) == ("2", "1")
    assert report.find(".//testcase[@name='<Two> & more']/failure").get("message") == "It gives 2, and not 3."


def test_no_command_lets_content_forge_a_ci_annotation(cli):
    files = {**GAME, "g/examples/a.yaml": '- name: "##[error]x"\n  run: add(1)\n  expect: 3\n'}
    assert "##[" not in cli("test", "g", files=files, status=1).output
    assert not cli("run", '"::error::x"').output.startswith("::")
