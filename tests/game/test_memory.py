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


@pytest.fixture(autouse=True)
def _small_limit(monkeypatch):
    monkeypatch.setattr("referee.runtime.limits.GAME_BYTES", 10_000_000)


@pytest.mark.parametrize(("rules", "line"), [(TALKATIVE, 5), (LONG_WINDED, 6), (RESTLESS, 4)])
def test_a_game_that_goes_on_filling_its_record_is_stopped(load, rules, line):
    with fails("limit", "one game holds") as caught:
        load(rules).start(bots="all")
    assert caught.found.line == line
