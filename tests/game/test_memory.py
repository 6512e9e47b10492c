"""However long a game goes on, what it holds is bounded."""

import pytest

from support import fails

TALKATIVE = """
rule play():
    repeat:
        ask first(players) for x as flag: "?"
        for i in 1..1000:
            tell everyone: "Line {i} of a long report"
"""

LONG_WINDED = """
rule play():
    let s = "x"
    for i in 1..19: s += s
    repeat:
        ask first(players) for x as flag: "?"
        tell everyone: "{x}{s}"
"""

RESTLESS = """
rule play():
    repeat:
        let total = roll 10000d6
        ask first(players) for x as flag: "?"
"""


HOARDING = """
state kept: list of text = []
rule play():
    let s = "x"
    let own = [s]
    for i in 1..{doublings}: s += s
    repeat:
        ask first(players) for x as flag: "?"
        {place} = {place} + ["{{x}}{{s}}"]
"""


@pytest.fixture(autouse=True)
def _small_limit(monkeypatch):
    monkeypatch.setattr("referee.runtime.limits.GAME_BYTES", 10_000_000)


@pytest.mark.parametrize(("rules", "line"), [(TALKATIVE, 3), (LONG_WINDED, 5), (RESTLESS, 4)])
def test_a_game_that_goes_on_filling_its_record_is_stopped(load, rules, line):
    with fails("limit", "one game holds") as caught:
        load(rules).start(bots="all")
    assert caught.found.line == line


@pytest.mark.parametrize("place", ["kept", "own"])
@pytest.mark.parametrize("doublings", [13, 19])
def test_a_game_that_goes_on_filling_its_state_is_stopped(load, place, doublings):
    rules = load(HOARDING.format(place=place, doublings=doublings))
    with fails("limit", "one game holds") as caught:
        rules.start(bots="all")
    (simulated,) = rules.simulate(games=1).faults
    assert (simulated.diagnostic.message, simulated.diagnostic.line) == (caught.found.message, 7)


def test_what_a_game_has_let_go_of_does_not_count(load):
    rules = HOARDING.format(place="kept", doublings=19).replace("kept + ", "").replace("repeat:", "for n in 1..100:")
    assert load(rules).start(bots="all").over
