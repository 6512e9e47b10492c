from itertools import permutations

import pytest

from support import asked, fails

SEATS = ["ann", "bob", "cy"]
RULES = """
state pot: whole = 0
state notes: map of Player to whole = {}
state Player.bid: whole = 0
piece Ship:
    hull: whole = 5

rule bid(p: Player):
    ask p for amount as 0..9: "Your bid?"
    p.bid = amount
    notes[p] = sum(q.bid for q in players)
    tell everyone: "{p} bids {amount}."
    ask p for sure as flag: "The bids come to {notes[p]}. Sure?"
        require sure or p.bid > 0, "There is nothing to take back."

rule auction() -> map of Player to whole:
    let doubled: map of Player to whole = {}
    together for p in players:
        bid(p)
        doubled[p] = 2 * p.bid
    give doubled

view(viewer: Player):
    show "Bids": [p.bid for p in players]
"""


def outcome(rules, order):
    game = rules.start(SEATS, run="auction()")
    answers = {seat: iter([number, True]) for number, seat in enumerate(SEATS, 1)}
    for seat in order:
        game.answer(seat, next(answers[seat]))
    return repr((game.result, game.evaluate("notes"), game.view("ann"), game.log("host"), game.log("bob")))


def test_the_order_of_arrival_cannot_matter(rules):
    (only,) = {outcome(rules, order) for order in set(permutations(SEATS * 2))}
    told = ["ann bids 1.", "bob bids 2.", "cy bids 3."]
    own_first = [told[1], told[0], told[2]]
    doubled, notes = {"ann": 2, "bob": 4, "cy": 6}, {"ann": 1, "bob": 2, "cy": 3}
    assert only == repr((doubled, notes, {"Bids": [1, 2, 3]}, told, own_first))


def test_each_goes_at_their_own_pace_and_answers_are_sealed(rules):
    game = rules.start(SEATS, run="auction()")
    assert asked(game) == dict.fromkeys(SEATS, "amount")
    game.answer("bob", 7)
    assert asked(game) == {"ann": "amount", "bob": "sure", "cy": "amount"}
    assert (game.log("bob"), game.log("ann"), game.view("ann")) == (["bob bids 7."], [], {"Bids": [0, 0, 0]})
    game.answer("ann", 1)
    assert game.questions()[0].prompt == "The bids come to 1. Sure?"


def test_a_require_sees_its_own_branch(rules):
    game = rules.start(SEATS, run="auction()")
    game.answer("ann", 0)
    game.answer("bob", 7)
    game.answer("bob", False)
    with fails("refused", "nothing to take back"):
        game.answer("ann", False)


def test_questions_to_one_seat_queue_in_list_order(rules):
    game = rules.start(SEATS, run='together for p in [cy, ann]:\n  ask host for n as 0..9: "{p}?"\n  p.bid = n')
    prompts = []
    for answer in (1, 2):
        prompts += [question.prompt for question in game.questions()]
        game.answer("host", answer)
    assert (prompts, game.evaluate("[ann.bid, cy.bid]")) == (["cy?", "ann?"], [2, 1])


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("together for n in 5..1: pot = 1\ngive pot", 0),
        ("together for p in players:\n  if p != bob: skip\n  pot += 5\ngive pot", 5),
        ("let n = 1\ntogether for p in players:\n  if p == cy: n += 1\ngive n", 2),
        ("together for p in players:\n  for n in 1..3:\n    if n == 2: skip\n    p.bid += n\ngive cy.bid", 4),
        ("notes = {ann: 1, bob: 2}\ntogether for p in [ann, bob]: notes -= [p]\ngive notes", {}),
        ("let m = {0: {0: 0}}\ntogether for n in 1..2: m[0][n] = n\ngive m", {0: {0: 0, 1: 1, 2: 2}}),
        ("let ships = [new Ship(), new Ship()]\ntogether for s in ships: s.hull -= 1\ngive ships[2].hull", 4),
        ("for n in 1..2:\n  together for p in players: p.bid += n\ngive ann.bid", 3),
        ("ann.bid = 1\ntogether for p in [ann, bob]: p.bid = ann.bid + 10\ngive bob.bid", 11),
    ],
)
def test_changes_are_merged(rules, code, expected):
    assert rules.run(code, players=SEATS) == expected
    assert rules.explain(code, players=SEATS)["value"] == expected


@pytest.mark.parametrize(
    ("body", "thing"),
    [
        ("pot += 1", "`pot`"),
        ("ann.bid = 5", "`ann.bid`"),
        ("notes[ann] = 5", "`notes[ann]`"),
        ("seen += [p]", "`seen`"),
    ],
)
def test_two_branches_that_change_the_same_thing_are_a_fault(rules, body, thing):
    with fails("together-conflict", thing) as caught:
        rules.run(f"let seen = [host]\ntogether for p in players: {body}", players=SEATS)
    assert "ann and bob" in caught.found.message
    assert caught.found.line == 2


def test_a_fault_in_one_branch_keeps_the_other_answers(rules):
    run = 'together for p in [ann, bob]:\n  ask p for n as 0..9: "?"\n  p.bid = 9 / n rounded down'
    game = rules.start(SEATS, run=run)
    game.answer("bob", 3)
    with fails("divide-by-zero"):
        game.answer("ann", 0)
    game.answer("ann", 1)
    assert game.evaluate("[ann.bid, bob.bid]") == [9, 3]


def test_the_last_of_two_sides_die_in_one_night(load):
    game = load("""
        state Player.alive: flag = yes
        rule play() -> text:
            repeat:
                together for p in players:
                    ask p for victim from players - [p]: "Whom?"
                    victim.alive = no
                if not any(p.alive for p in players):
                    tell everyone: "Nobody wins."
                    give "draw"
    """).start(["ann", "bob"], bots="all")
    assert (game.result, game.log("ann"), game.log("host")) == ("draw", ["Nobody wins."], ["Nobody wins."])
