"""Why a message was told: the game is played again under a trace, which records the round that led to it."""

from bisect import bisect_right
from typing import NamedTuple

from referee.compiler.image import Mode
from referee.game.match import Match
from referee.game.timeline import Given, Timeline, launch_for
from referee.runtime import trace


class Reasons(NamedTuple):
    answers: list[Given]
    trace: trace.Trace
    tell: trace.Step | None  # None if no rule told it, or the trace was cut short


def reasons(match: Match, message: int) -> Reasons:
    """For a place in the host's log, counted from 0."""
    steps, machine = match.timeline.steps, match.session.machine
    text = trace.brief(machine.logs[machine.program.host][message].text)
    last = bisect_right(match.timeline.heard, message)
    round = steps[last].turn.round
    first = next(number for number, step in enumerate(steps) if step.turn.round == round) if round else last
    found = _traced(match, first, last, text)
    # A `together` holds its messages to the close, even those that were told as it opened.
    return _traced(match, first - 1, last, text) if round and not found.tell else found


def _traced(match: Match, first: int, last: int, text: str) -> Reasons:
    steps = match.timeline.steps
    timeline = Timeline(launch_for(match.build, match.setup, Mode.TRACE), match.setup, match.max_steps, not first)
    recorded = timeline.session.machine.trace
    assert recorded
    timeline.replay(steps[1:first])
    recorded.is_recording = True
    timeline.replay(steps[max(1, first) : last + 1])
    tell = next((step for step in recorded.root.walk() if (step.kind, step.result) == ("tell", text)), None)
    return Reasons(timeline.given(range(first, last + 1)), recorded, tell)
