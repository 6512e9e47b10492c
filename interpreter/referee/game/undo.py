"""Which steps are left when an answer is taken back."""

from referee.diagnostics import failure
from referee.game.history import Step
from referee.game.timeline import Timeline

ANNOUNCEMENT = "The host has taken the game back to an earlier point."


def own_answer(timeline: Timeline, seat: str) -> int | None:
    """The step that a seat may take back: its latest, if that is still sealed and has taught it nothing."""
    for place in range(len(timeline.steps) - 1, 0, -1):
        step = timeline.steps[place]
        if step.seat and step.turn.round != timeline.session.round:
            break
        if step.seat == seat:
            return None if timeline.committed[place] else place
    return None


def without_own_answer(timeline: Timeline, seat: str) -> list[Step]:
    _latest(timeline.steps, {seat}, f"{seat} has no answer to take back.")
    place = own_answer(timeline, seat)
    if place is None:
        raise failure("refused", "The game has moved on from that answer.", help="Only the host can take it back now.")
    return timeline.steps[:place] + timeline.steps[place + 1 :]


def without_last_answer(timeline: Timeline, seats: set[str]) -> list[Step]:
    """The host's undo: the latest answer of these seats goes, with all that hung on it."""
    steps = timeline.steps
    place = _latest(steps, seats, "There is no answer to take back.")
    kept = [step for step in steps[place + 1 :] if not step.seat or _beside(step, steps[place])]
    return steps[:place] + [step._replace(draws=[]) for step in kept]  # any were drawn at a close, now undone


def _latest(steps: list[Step], seats: set[str], otherwise: str) -> int:
    for place in range(len(steps) - 1, 0, -1):
        if steps[place].seat in seats:
            return place
    raise failure("refused", otherwise)


def _beside(step: Step, other: Step) -> bool:
    """Whether two answers are in different branches of one `together`."""
    return step.turn.round == other.turn.round and step.turn.branch != other.turn.branch
