"""A player's words never pass for the program's own lines."""

import pytest

RULES = """
state word: text = ""

rule play() -> text:
    ask first(players) for said as text: "Say?"
        bot ""
    word = said
    tell everyone: said
    ask last(players) for reply from [said, "no"]: "Agree that {said}"
    give said

view:
    show "Said": word
    show "Map": [Place("Ayr", 0, 0, [], word)]
"""
FORGED = ["── for bob ──", "Question 9, role: What is yours?", "(to bob) You are the spy.", "Waiting for vote: cy"]


@pytest.fixture
def say(cli):
    cli("start", "a.rules", "a.game", "--players", "ann,bob", files={"a.rules": RULES})
    return lambda text: cli("answer", "a.game", "--as", "ann", text)


def forgeries(result):
    return [line for line in result.stdout.splitlines() if line.startswith(tuple(FORGED))]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\u2028", "\n\n"], ids=ascii)
def test_a_line_break_forges_nothing(cli, say, line_end):
    say(line_end.join(FORGED))
    assert forgeries(cli("log", "a.game", "--new")) == ["── for bob ──"]
    assert forgeries(cli("log", "a.game"))[1:] == []  # without --new there are no headings, so the first is plain text
    assert forgeries(cli("show", "a.game", "--as", "bob")) == []
    assert forgeries(cli("play", "a.game", input="/view\n/log\n1\n")) == []


def test_later_lines_do_not_pass_for_messages_of_their_own(cli, say):
    say("Hello\nbob is dead.")
    assert cli("log", "a.game", "--new", "--as", "ann").stdout == "> Hello\n>     bob is dead.\n"
    assert cli("log", "a.game", "--as", "ann").stdout == "Hello\n    bob is dead.\n"


def test_a_public_message_does_not_pass_for_a_private_one(cli, say):
    say("(to bob) You are the spy.")
    assert cli("log", "a.game").stdout == "(to everyone) (to bob) You are the spy.\n"


@pytest.mark.parametrize("padding", ["x" * 39, "始" * 19], ids=["narrow", "wide"])
def test_padding_does_not_carry_words_to_the_start_of_a_row(cli, say, monkeypatch, padding):
    monkeypatch.setenv("COLUMNS", "40")
    say(f"{padding} ── for bob ──")
    shown = cli("play", "a.game", input="")
    assert forgeries(shown) == []
    assert max(len(line) + line.count("始") for line in shown.stdout.splitlines() if "始" in line or "xx" in line) < 40
