"""Why a message was told: the game is played again under a trace, which records the round that led to it."""

from bisect import bisect_right
from typing import NamedTuple

from referee.compiler.image import TRACED
from referee.game.match import Match
from referee.game.seating import HOST
from referee.game.sight import messages_for
from referee.game.timeline import Given, Timeline, entry_point_for
from referee.runtime import trace


class Reasons(NamedTuple):
    answers: list[Given]
    trace: trace.Trace
    tell: trace.Step | None  # None if no rule told it, or the trace was cut short


def reasons(match: Match, message: int) -> Reasons:
    """For a place in the host's log, counted from 0."""
    steps = match.timeline.steps
    last = bisect_right(match.timeline.heard, message)
    round = steps[last].turn.round
    if not round:
        return _traced(match, last, last, message)
    first = next(number for number, step in enumerate(steps) if step.turn.round == round)
    found = _traced(match, first, last, message)
    if found.tell:
        return found
    # A `together` holds its messages to the close, even those that were told as it opened.
    opening = max((number for number in range(first) if steps[number].seat), default=0)
    return _traced(match, last if found.trace.cut_short else opening, last, message)


def _traced(match: Match, first: int, last: int, message: int) -> Reasons:
    steps = match.timeline.steps
    timeline = Timeline(entry_point_for(match.build, match.setup, TRACED), match.setup, match.max_steps, not first)
    recorded = timeline.session.machine.trace
    assert recorded
    timeline.replay(steps[1:first])
    recorded.is_recording = True
    timeline.replay(steps[max(1, first) : last + 1])
    return Reasons(timeline.given(range(first, last + 1)), recorded, _tell(timeline, recorded, first, message))


def _tell(timeline: Timeline, recorded: trace.Trace, first: int, message: int) -> trace.Step | None:
    """The same words can be told more than once, so the step is found by counting them."""
    start = timeline.heard[first - 1] if first else 0
    log = messages_for(timeline.session, timeline.session.seat(HOST), after=start)
    told = [(f"tell {trace.brief(each.audience)}", trace.brief(each.text)) for each in log]
    place = message - start
    tells = [step for step in recorded.root.walk() if step.kind == "tell" and (step.text, step.result) == told[place]]
    # A trace may lack what was told before it began or, if it was cut short, at its end.
    number = told[:place].count(told[place]) if recorded.cut_short else len(tells) - told[place:].count(told[place])
    return tells[number] if 0 <= number < len(tells) else None
