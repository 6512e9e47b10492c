"""The intervals that `diff` gives to the changes that it simulates."""

import json

import pytest

GAME = {
    "game.rules": """
setting house: flag = no
rule burnt(sides: whole) -> whole:
    if house:
        let wasted = roll d6
    give if pick(1..sides) == 1 then 1 else 0
rule mirrored() -> whole: give if (roll d6 >= 4) == house then 1 else 0
rule better() -> whole: give if roll d6 >= (if house then 2 else 4) then 10 else 0
rule longer() -> flag: give sum([roll d6 for n in 1..(if house then 6 else 1)]) > 3
"""
}


@pytest.fixture
def diff(cli):
    cli("--version", files=GAME)

    def run(expression, *options, games=200, seed=1, states=1):
        sizes = ("-n", str(games), "--seed", str(seed), "--max-states", str(states))
        text = cli("diff", "game.rules", expression, "--set", "house=yes", *sizes, *options).stdout
        return json.loads(text)["odds"] if "--json" in options else text

    return run


@pytest.mark.parametrize(
    ("expression", "games"),
    [("burnt(2)", 200), ("burnt(100)", 1000), ("mirrored()", 200)],
    ids=["even", "rare", "the same dice would give opposite results"],
)
def test_about_one_run_in_twenty_shows_an_effect_that_is_not_there(diff, expression, games):
    runs = [diff(expression, "--json", games=games, seed=seed) for seed in range(0, 400, 2)]
    for intervals in ([run["changes"][0]["interval"] for run in runs], [run["mean"]["interval"] for run in runs]):
        assert 3 <= sum(not low <= 0 <= high for low, high in intervals) <= 18


def test_a_real_effect_is_inside_its_interval_in_json_and_text(diff):
    odds, lines = diff("better()", "--json"), diff("better()").splitlines()
    _, more = odds["changes"]
    before, after = (odds[side]["outcomes"][1]["count"] for side in ("without", "with"))
    assert (more["value"], more["change"]) == (10, pytest.approx((after - before) / 200))
    low, high = more["interval"]
    assert 0.2 < low < 1 / 3 < high < 0.5
    assert any(line.endswith(f"{low * 100:+.2f} to {high * 100:+.2f}") for line in lines)
    low, high = odds["mean"]["interval"]
    assert 2 < low < 10 / 3 < high < 5
    assert any(line.split()[:1] == ["mean"] and line.endswith(f"{low:+.4g} to {high:+.4g}") for line in lines)


def test_an_exact_change_has_no_interval(diff):
    odds = diff("better()", "--json", states=1000)
    assert odds["changes"][1] == {"value": 10, "change": "1/3", "interval": None}
    assert odds["mean"] == {"change": "10/3", "interval": None}
    assert "interval" not in diff("better()", states=1000)


def test_a_change_has_an_interval_when_only_one_side_has_too_many_states(cli, diff):
    cli("odds", "game.rules", "longer()", "--max-states", "50")
    odds = diff("longer()", "--json", states=50)
    low, high = odds["changes"][0]["interval"]
    assert (odds["method"], odds["mean"]) == ("simulated", None)
    assert low < 0.5 < high


def test_one_game_gives_no_interval_for_the_mean(diff):
    assert diff("better()", "--json", games=1)["mean"]["interval"] is None
    assert "unknown" in diff("better()", games=1)


def test_the_change_in_a_large_mean_keeps_its_last_digits(diff):
    assert diff(f"{10**30} + better()", "--json")["mean"] == diff("better()", "--json")["mean"]
