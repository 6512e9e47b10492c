"""Each message of the host's log leads back to the step that told it."""

import pytest

from referee import pipeline
from referee.content.folders import bundled_rulesets, find_ruleset
from referee.game.match import Match
from referee.game.reasons import reasons
from referee.runtime.trace import brief


def begun(place, players=None):
    return Match.begin(pipeline.load(place), players, None, 3, 10_000_000)


def log_of(match):
    return match.session.histories[match.session.seat("host")].messages


def lines_that_told(match):
    tells = [reasons(match, number).tell for number in range(len(log_of(match)))]
    return [tell and tell.span.line for tell in tells]


@pytest.mark.parametrize("name", sorted(bundled_rulesets()))
def test_the_tell_is_found_in_each_game(name):
    match = begun(bundled_rulesets()[name])
    while match.session.open and len(match.timeline.steps) < 40:
        match.timeline.accept(match.session.open[0], match.session.bot_answer(match.session.open[0]))
    log = log_of(match)
    assert len(log) > 5
    for number in range(0, len(log), len(log) // 12 or 1):  # each takes a replay
        tell = reasons(match, number).tell
        assert tell, log[number]
        assert (tell.text, tell.result) == (f"tell {brief(log[number].audience)}", brief(log[number].text))


def test_the_same_words_told_twice_have_their_own_steps(write):
    rules = """
        rule play():
            tell first(players): "Hush."
            tell last(players): "Hush."
            tell last(players): "Hush."
            ask first(players) for ready as flag: "Ready?"
            tell last(players): "Hush."
    """
    match = begun(find_ruleset(str(write(rules))))
    match.answer("player1", True)
    assert lines_that_told(match) == [2, 3, 4, 6]


def test_a_message_held_since_a_together_opened_is_found_past_an_undo(write):
    rules = """
        rule play():
            ask first(players) for ready as flag: "Ready?"
            together for p in players:
                tell everyone: "{p} wakes."
                ask p for bid as 0..3: "Bid?"
            tell everyone: "Done."
    """
    match = begun(find_ruleset(str(write(rules))))
    match.answer("player1", True)
    match.answer("player1", 1)
    match.undo("host")
    match.answer("player2", 2)
    match.answer("player1", 3)
    assert lines_that_told(match) == [None, 4, 4, 6]
