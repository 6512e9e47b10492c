"""Which steps are left when an answer is taken back."""

from referee.diagnostics import failure
from referee.game.history import Step
from referee.game.timeline import Timeline

ANNOUNCEMENT = "The host has taken the game back to an earlier point."


def without_own_answer(timeline: Timeline, seat: str) -> list[Step]:
    """A seat's own undo: only if nothing that it could have learnt from has followed."""
    steps = timeline.steps
    place = _latest(steps, {seat}, f"{seat} has no answer to take back.")
    later = [number for number in range(place + 1, len(steps)) if steps[number].seat]
    is_open = timeline.session.round == steps[place].turn.round
    # What other branches tell their own seats has not followed from this answer. What the close tells has.
    causes = [place] if is_open or not later else [place, later[-1]]
    sealed = all(_beside(steps[number], steps[place]) for number in later)
    if not sealed or any(steps[number].draws or timeline.told[number] for number in causes):
        raise failure("refused", "The game has moved on from that answer.", help="Only the host can take it back now.")
    return steps[:place] + steps[place + 1 :]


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
