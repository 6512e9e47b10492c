"""`simulate` draws views, and reports their faults."""

import json

import pytest

PLAY = """
state n: whole = 1
rule play() -> whole:
    n = roll d2 - 1
    ask first(players) for x as flag: "?"
    let was = n
    n = 1
    give was
"""
VIEW = 'view:\n    show "x": 6 / n\n'


@pytest.fixture
def simulate(cli):
    def run(rules, *options, status=1, files=()):
        files = {"game/game.rules": rules, "game/ruleset.yaml": "format: 1\ntitle: Game", **dict(files)}
        return json.loads(cli("simulate", "game", "--seed", "1", "--json", *options, files=files, status=status).stdout)

    return run


@pytest.mark.parametrize("games", ["5", "1000"])
@pytest.mark.parametrize(
    "view",
    [VIEW, 'view for host:\n    show "x": 6 / n\n', 'view(p: Player):\n    if p == last(players): show "x": 6 / n\n'],
    ids=["everyone's", "the host's", "one player's"],
)
def test_a_fault_in_a_view_is_seen_again_by_the_command_that_is_offered(cli, view, games):
    report = cli("simulate", "game.rules", "-n", games, "--seed", "1", files={"game.rules": view + PLAY}, status=1)
    assert "A view failed in at least" in report.stdout
    again = cli(*report.stderr.split("To see it again: referee ")[1].split(), status=1).stderr
    assert "error[divide-by-zero]" in again
    assert again.splitlines()[:3] == report.stderr.splitlines()[:3]


@pytest.mark.parametrize("zero", ["turn == 20 and roll d2 == 1", "turn == 30"], ids=["midway", "at the end"])
def test_the_save_stands_where_the_view_fails(cli, simulate, zero):
    rules = f"""
state n: whole = 1
rule play():
    for turn in 1..30:
        together for p in players:
            ask p for x as 1..6: "?"
        n = if {zero} then 0 else 1
"""
    (fault,) = simulate(VIEW + rules)["faults"]
    assert fault["in_view"]
    assert "divide-by-zero" in cli("show", fault["save"], "--as", "player2", status=1).stderr


def test_views_change_no_outcome_and_reach_nothing(simulate):
    rules = """
catalog Card:
    worth: whole
lookup prize(total: whole) -> whole
state n: whole = 1
rule total(top: whole) -> whole:
    if top == 9:
        give 0
    give sum(each for each in 1..top)
rule play() -> whole:
    n = roll d2 - 1
    ask host for x as 1..3: "?"
    give total(3) + prize(1) + x + n
"""
    view = 'view:\n    show "all": [total(3), total(9), prize(1), prize(9), Card.ace.worth]\n    show "x": 6 / n\n'
    files = {
        "game/tables/prize.yaml": "rows: {5 or less: 0, 6 or more: 10}",
        "game/tables/Card.yaml": "entries: {ace: {worth: 1}}",
    }
    plain, viewed = simulate(rules, files=files, status=0), simulate(rules + view, files=files)
    assert [len(missed) for missed in plain["never_reached"].values()] == [0, 1, 1, 1]
    assert viewed | {"faults": []} == plain


def test_the_report_is_the_same_with_any_number_of_jobs(simulate, monkeypatch):
    monkeypatch.setattr("referee.playtest.workers._TASK_SECONDS", 0)
    one, two = (simulate(VIEW + PLAY, "--jobs", jobs) for jobs in "12")
    assert one["faults"][0].pop("save") != two["faults"][0].pop("save")
    assert one == two


def test_a_view_does_not_see_the_changes_of_an_open_together(simulate):
    rules = """
state Player.n: whole = 1
view(p: Player):
    show "x": 6 / p.n
rule play():
    together for p in players:
        p.n = 0
        ask p for x as 1..6: "?"
        p.n = x
"""
    assert simulate(rules, status=0)["faults"] == []


def test_a_view_that_is_too_large_to_show_is_a_fault(simulate):
    view = 'view:\n    let row = [n, n, n, n, n, n, n, n]\n    show "x": [row for each in 1..100]\n'
    (fault,) = simulate(view + PLAY, "--max-steps", "1000", "-n", "1")["faults"]
    assert (fault["code"], fault["in_view"]) == ("limit", True)


def test_views_are_left_alone_by_other_expressions_and_by_diff(cli, simulate):
    assert simulate(VIEW + PLAY + "setting a: whole = 1\n", "play() + 1", status=0)["faults"] == []
    assert "simulated" in cli("diff", "game", "play()", "--set", "a=2", "--max-states", "1").stdout
