"""Answering and taking back must teach a seat nothing."""

import random
import textwrap

import pytest

import referee
from support import asked, fails

ROCK_PAPER_SCISSORS = """
kind Hand = rock | paper | scissors
state Player.hand: Hand or nothing = nothing
let beats = {rock: scissors, paper: rock, scissors: paper}

rule play() -> Player or nothing:
    together for p in players:
        ask p for hand from every Hand: "Your hand?"
        p.hand = hand
    give first(p for p in players if beats[p.hand] == next(p, players).hand) otherwise nothing
"""

PEEK = """
rule play() -> flag:
    let boxes = shuffle(["gold", "dust", "ash"])
    ask first(players) for box as 1..3: "Look in one box."
    ask first(players) for take as 1..3: "Box {box} holds {boxes[box]}. Which do you take?"
    give boxes[take] == "gold"
"""

# What may follow the answer `guess`, given by `p`. None of it may let a seat try the secret and then take that back.
SEQUELS = [
    "p.last = guess",
    "p.last = secret * guess",
    "if guess == secret:\n    p.last = 1",
    'tell host: "{guess == secret}"',
    'tell p: "{guess == secret}"',
    'tell everyone: "{guess == secret}"',
    'tell players[(secret + guess) mod 2 + 1]: "Someone has guessed."',
    'if guess == secret:\n    tell p: "Found!"',
    'if guess != secret:\n    tell p: "Empty."',
    'if guess == 3:\n    tell p: "{secret}"',
    'if guess > 1:\n    if guess == secret:\n        tell p: "Found!"',
    'if guess == secret:\n    skip\ntell p: "Empty."',
    'guess = guess * secret\nif guess == 2:\n    tell p: "Two."',
    'for n in 1..(guess - secret):\n    tell p: "Too high."',
    'ask p for more as flag: "{guess == secret}"',
    'ask p for more from [secret, 9]: "Which?"',
    'ask p for optional more from [n for n in [guess] if n == secret]: "Take it?"',
    'if guess == secret:\n    ask p for more as flag: "Take it?"',
    "hint(p, guess)",
    'p.last = guess\nif p.last == secret:\n    tell p: "Found!"',
    'let found = no\nif guess == secret:\n    found = yes\nif found:\n    tell p: "Found!"',
    'if guess == secret:\n    ask host for more as flag: "Allow it?"',
    "let hinted = guess == secret and hinting(p)",
    'if guess == 1:\n    if secret == 1:\n        tell p: "Found!"',
    'if secret == 1:\n    if guess == 1:\n        tell p: "Found!"',
    'if guess != 1:\n    skip\nif secret == 1:\n    tell p: "Found!"',
    'if secret != 1:\n    skip\nif guess == 1:\n    tell p: "Found!"',
    "if guess == 1:\n    hint(p, 1)",
    'ask p for optional more from take([1], 0): "Which?"\nif guess == secret:\n    tell p: "Found!"',
]

# How the question is asked. Each ends where a sequel can be added, at the same depth.
OPENINGS = [
    'ask p for guess as 1..3: "Guess?"',
    "let guess = guessed(p)",
    "let guess = guessed(p)\nlet again = guess == secret and guessed(p) > 0",
    "let guess = 0\nrepeat:\n    guess = guessed(p)\n    if guess != secret:\n        stop",
    "let guess = first(n for n in 1..3 if guessed(p) != secret) otherwise 0",
    "let guess = 0\nwhile guess in [0, secret]:\n    guess = guessed(p)",
    "for n in 1..3:\n    if guessed(p) != secret:\n        stop",
    'let guess = 1\nif guessed(p) == secret:\n    tell p: "Found!"',
]

FRAME = """
setting secret: 1..3 = 1
state Player.last: whole = 0

view(viewer: Player):
    show "Last": viewer.last

rule guessed(p: Player) -> whole:
    ask p for guess as 1..3: "Guess?"
    give guess

rule hint(p: Player, guess: whole):
    if guess == secret:
        tell p: "Found!"

rule hinting(p: Player) -> flag:
    tell p: "Found!"
    give yes

rule play():
    {opens} p in players:
{body}
    ask host for done as flag: "Done?"
"""


def seen_by(game, seat):
    return game.log(seat), game.view(seat), [each for each in game.questions() if each.seat == seat], game.over


def trial(rules, guess):
    """What ann sees if she can take her answer back, and None if she cannot."""
    game = rules.start(["ann", "bob"])
    before = seen_by(game, "ann")
    game.answer("ann", guess)
    between = seen_by(game, "ann")
    try:
        game.undo("ann")
    except referee.RefereeError as error:
        assert error.diagnostics[0].code == "refused"
        assert seen_by(game, "ann") == between
        return None
    assert seen_by(game, "ann") == before
    return between


def test_an_answer_that_can_be_taken_back_shows_the_same_whatever_the_secret(write):
    chance, taken_back = random.Random(1), 0
    bodies = [(OPENINGS[0], sequel) for sequel in SEQUELS] + [(opening,) for opening in OPENINGS]
    bodies += [(chance.choice(OPENINGS[:2]), *chance.sample(SEQUELS[:13], 2)) for _ in range(15)]
    for body in bodies:
        for opens in ("together for", "for"):
            folder = write(FRAME.format(opens=opens, body=textwrap.indent("\n".join(body), " " * 8)))
            worlds = [referee.load(folder, settings={"secret": secret}) for secret in (1, 2, 3)]
            for guess in (1, 2, 3):
                first, *others = [trial(rules, guess) for rules in worlds]
                assert others == [first, first], (opens, body, guess)
                taken_back += first is not None
    assert taken_back > 15


@pytest.mark.parametrize("seat", ["ann", "bob"])
def test_a_lost_round_cannot_be_played_again(load, seat):
    game = load(ROCK_PAPER_SCISSORS).start(["ann", "bob"])
    game.answer("ann", "rock")
    game.answer("bob", "paper")
    with fails("refused", "Only the host"):
        game.undo(seat)
    assert game.result == "bob"


def test_a_sealed_answer_can_be_changed_while_others_have_yet_to_answer(load):
    game = load(ROCK_PAPER_SCISSORS).start(["ann", "bob", "cy"])
    game.answer("ann", "rock")
    game.answer("bob", "paper")
    game.undo("ann")
    assert asked(game) == {"ann": "hand", "cy": "hand"}
    assert game.log("host") == []


def test_an_answer_that_the_rules_pass_over_in_silence_can_be_changed(load):
    rules = """
    rule play():
        together for p in players:
            ask p for optional target from players: "Whom do you watch?"
            if target != nothing:
                report(p)
    rule report(p: Player):
        tell p: "Nothing stirs."
    """
    game = load(rules).start(["ann", "bob"])
    game.answer("ann", None)
    game.undo("ann")
    game.answer("ann", "bob")
    with fails("refused"):
        game.undo("ann")


def test_a_look_at_a_hidden_card_cannot_be_taken_back(load):
    game = load(PEEK).start(["ann", "bob"])
    game.answer("ann", 1)
    with fails("refused"):
        game.undo("ann")


def test_the_only_person_in_a_game_has_the_undo_of_the_host(load):
    game = load(PEEK).start(["ann", "bob"], bots=["bob"])
    game.answer("ann", 1)
    game.answer("ann", 2)
    game.undo("ann")
    assert asked(game) == {"ann": "take"}
    assert game.log("bob") == ["The host has taken the game back to an earlier point."]


def test_a_host_who_answers_questions_is_a_second_person(load):
    game = load('rule play():\n    ask first(players) for a as flag: "?"\n    ask host for b as flag: "?"\n').start(1)
    game.answer("player1", True)
    with fails("refused"):
        game.undo("player1")


def test_a_vote_and_the_last_order_of_a_night_can_be_changed_in_werewolf():
    game, changed = referee.load("trek-werewolf").start(9, seed=1), set()
    for _ in range(40):
        question, *others = game.questions()
        game.answer(question.seat, None)
        if others and game.questions() == others:
            game.undo(question.seat)
            changed.add(question.name)
            game.answer(question.seat, None)
    assert changed >= {"vote", "hunch", "peek"}
