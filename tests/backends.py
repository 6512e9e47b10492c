"""Runs one expression in every back end, and with each flag."""

import referee
from referee.compiler.image import COVERED, RESUMABLE, Backend
from referee.engine.bots import bot_answer
from referee.engine.forms import Form
from referee.engine.state import Draw
from referee.engine.step import Action
from referee.game.rulings import finish
from referee.game.session import key_for, stream_for
from referee.runtime.chance import Chance, Scripted
from referee.runtime.printing import plain
from referee.runtime.types import DICE

EVERY_STOP = Backend(stops_at_questions=True, stops_at_chance=True)


def session_for(rules, backend, code, dice=None, seed=None, players=None):
    entry_point = rules._rulings.entry_point(backend, code, players)
    chance = Chance(stream_for(seed)) if dice is None else Scripted(dice, None, stream_for(seed))
    return entry_point.session({*entry_point.players, "host"}, key_for(seed), chance, rules._rulings.max_steps)


def stopping_everywhere(rules, code, **options):
    """The engine stops at each draw too, and is given what the machine's own chance would have drawn."""
    session = session_for(rules, EVERY_STOP, code, **options)
    engine, machine = session.engine, session.machine
    with machine.faults():
        machine.begin(session.players)
        state = engine.start()
        while not state.is_over:
            if isinstance(draw := state.waiting, Draw):
                action = Action(getattr(machine.draws, draw.way)(machine.overhead, draw.operand, None))
            else:
                question = state.questions[0]
                with engine.branch_state(state, question):
                    action = Action(bot_answer(Form(machine, question), Chance(stream_for(1))), question.branch)
            state = engine.step(state, action)
        return plain(machine.meter.printed(state.result))


def simulated(rules, code, **options):
    played = rules.simulate(code, games=1, jobs=1, **options)
    if played.faults:
        raise referee.RefereeError([played.faults[0].diagnostic])
    return played.outcomes[0][0]


def solved(rules, code, **options):
    ((value, chance),) = rules.odds(code, **options).outcomes
    assert chance == 1
    return value


def ways_to_run(rules, code, is_limit=False, **options):
    """Each back end that can be held to the same result, by name. A simulation and odds take no scripted chance."""
    scripted = {"dice": [], **options}
    ways = {
        "direct": lambda: rules.run(code, **options),
        "resumable": lambda: rules.run(code, **scripted),
        "traced": lambda: rules.explain(code, **options)["value"],
        "covered": lambda: plain(finish(session_for(rules, COVERED, code, **scripted))),
    }
    try:
        entry = rules._rulings.entry_point(RESUMABLE, code, options.get("players")).function
    except referee.RefereeError:
        return ways
    is_left_to_chance = "seed" in options or "dice" in options
    if not (is_left_to_chance and entry.suspends):
        ways["stopping everywhere"] = lambda: stopping_everywhere(rules, code, **options)
    if not is_left_to_chance and entry.result is not DICE:
        ways["simulated"] = lambda: simulated(rules, code, **options)
        if not is_limit:  # odds count a path past a limit as unresolved
            ways["odds"] = lambda: solved(rules, code, **options)
    return ways
