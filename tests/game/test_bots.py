from collections import Counter

import pytest

from support import asked, fails

RULES = """
kind Item = axe | bow | rope
record Move:
    item: Item
    times: 1..2

rule luck() -> whole:
    ask host for n as 1..1000: "?"
        bot roll d1000
    give n
"""


def answers(rules, question, times=600):
    code = f'let all: list of text = []\nfor n in 1..{times}:\n  {question}\n  all += ["{{it}}"]\ngive all'
    return Counter(rules.run(code, seed=1))


@pytest.mark.parametrize(
    ("question", "legal"),
    [
        ('ask host for it from every Item: "?"', ["axe", "bow", "rope"]),
        ('ask host for it as flag: "?"', ["yes", "no"]),
        ('ask host for it as Player: "?"', ["player1", "player2"]),
        ('ask host for optional it as 1..2: "?"', ["1", "2", "nothing"]),
        ('ask host for it as 1..60: "?"\n    require it mod 30 == 0, "No."', ["30", "60"]),
        ('ask host for it from 1..3 taking 2: "?"', ["1, 2", "1, 3", "2, 3"]),
        ('ask host for it from 1..3 taking 2: "?"\n    require 3 in it, "No."', ["1, 3", "2, 3"]),
        (
            'ask host for it as Move: "?"\n    choose item from [bow]',
            ["item: bow, times: 1", "item: bow, times: 2"],
        ),
        ('ask host for optional it as flag: "?"\n    require no, "No."', ["nothing"]),
        ('ask host for it as text: "?"\n    bot pick(["a", "b"])', ["a", "b"]),
    ],
)
def test_a_bot_picks_evenly_among_the_legal_answers(rules, question, legal):
    shares = {answer: count / 600 for answer, count in answers(rules, question).items()}
    assert shares == pytest.approx(dict.fromkeys(legal, 1 / len(legal)), abs=0.07)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ('ask host for it from [1, 2]: "?"\n  bot 3', "refused"),
        ('ask host for it as flag: "?"\n  require it, "Say yes."\n  bot no', "Say yes."),
        ('ask host for it as flag: "?"\n  require no, "No."', "is legal"),
        ('ask host for it as text: "?"', "`bot"),
    ],
)
def test_a_bot_with_no_good_answer_is_a_fault(rules, question, words):
    with fails("no-answer", words) as caught:
        rules.run(question)
    assert caught.found.line == 1


def test_scripted_dice_never_feed_a_bot(rules):
    assert rules.run("[roll d6, luck(), roll d6]", dice=[2, 5])[::2] == [2, 5]


def test_the_dice_are_the_same_whether_a_bot_or_a_person_answers(rules):
    run = "[roll d1000, luck(), roll d1000]"
    by_bot, by_hand = rules.start(run=run, seed=3, bots=["host"]), rules.start(run=run, seed=3)
    by_hand.answer("host", 1)
    assert by_bot.result[::2] == by_hand.result[::2]


def test_bots_answer_only_for_their_own_seats(rules):
    run = 'together for p in players + [host]:\n  ask p for it as flag: "?"'
    assert asked(rules.start(["ann", "bob"], run=run, bots=["bob"])) == {"ann": "it", "host": "it"}
    assert rules.start(["ann", "bob"], run=run, bots="all").over


def test_bots_in_one_together_do_not_copy_each_other(rules):
    run = 'let m = {host: 0}\ntogether for p in players:\n  ask p for n as 1..1000000: "?"\n  m[p] = n\ngive m'
    assert len(set(rules.start(5, run=run, seed=1, bots="all").result.values())) == 6
