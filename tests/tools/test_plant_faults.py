"""tools/plant_faults.py, on a game small enough to plant every fault in."""

from pathlib import Path
from random import Random

import plant_faults as tool
import pytest

from referee.content.folders import place_of

RULES = """
## Comments are left alone: 77 < 88.
lookup prize(face: 1..6) -> whole

catalog Room:
    next: Room
    x: whole
    open: rule(score: whole) -> flag = yes

rule wins(score: whole) -> flag:
    require yes, "So is prose: 77 < 88."
    give score >= 10
"""
TABLES = {
    "tables/prize.yaml": "rows:\n  1-5: 0  # not 77\n  6: 3\n",
    "tables/Room.yaml": "entries:\n  hall: {next: hall, x: 40, open: score == 2}\n",
}
STRONG = """
- name: Every figure
  run: "[prize(1), prize(6)]"
  expect: [0, 3]
  state: {wins(9): no, wins(10): yes, hall.open(2): yes}
"""
WEAK = "- {name: One figure, run: prize(6), expect: 3}\n"


def game(write, examples):
    return write(RULES, {**TABLES, "examples/all.yaml": examples})


def test_sites_are_in_code_and_cells_only(write):
    sites = tool.Sites(place_of(str(game(write, WEAK))), Random(1))
    assert sorted(int(fault.span.text) for fault in sites.of("number")) == [0, 1, 2, 3, 6, 10, 40]
    assert [fault.span.text for fault in sites.of("number") if fault.tunable] == ["40"]
    assert [(fault.span.text, fault.text) for fault in sites.of("comparison")] == [(">=", "<="), ("==", "!=")]
    assert [fault.span.text for fault in sites.of("link")] == ["hall"]
    assert sites.of("drop")[1].planted().split() == ["rows:", "1-5:", "0", "#", "not", "77"]
    assert sites.of("overlap")[1].planted().endswith("  6: 3\n  6 to 6: 3\n")


def test_strong_examples_meet_the_targets_and_the_game_is_untouched(write, capsys):
    folder = game(write, STRONG)
    before = {path: path.read_bytes() for path in Path(folder).rglob("*.*")}
    assert tool.main([str(folder), "-n", "50"]) == 0
    printed = capsys.readouterr().out
    assert all(title in printed for title in tool.TITLES.values())
    [survivor] = [line for line in printed.splitlines() if line.startswith("survived")]
    assert "`40`" in survivor and "(tunable)" in survivor
    assert before == {path: path.read_bytes() for path in Path(folder).rglob("*.*")}


def test_weak_examples_miss_alike_for_one_seed(write, capsys):
    arguments = [str(game(write, WEAK)), "--sort", "number", "--sort", "comparison", "-n", "4", "--seed", "5"]
    assert tool.main(arguments) == 1
    printed = capsys.readouterr().out
    assert "`>=` to `<=`" in printed
    assert tool.main(arguments) == 1
    assert capsys.readouterr().out == printed


def test_an_error_in_another_file_is_no_catch(write):
    folder = str(write(RULES, {**TABLES, "tables/prize.yaml": "rows: {1-5: 0}\n"}))
    judge = tool.Judge(place_of(folder))
    assert judge.objects(f"{folder}/tables/prize.yaml", with_examples=False)
    assert not judge.objects(f"{folder}/tables/Room.yaml", with_examples=False)


def test_a_game_that_already_fails_is_refused(write):
    with pytest.raises(SystemExit, match="before any fault is planted"):
        tool.main([str(game(write, WEAK.replace("3", "4")))])
