"""Many games by bots, and what came of them."""

import math
import os
from collections.abc import Callable
from typing import NamedTuple

from referee.compiler.image import Mode
from referee.diagnostics import Diagnostic
from referee.game.launch import PLAY
from referee.game.outcomes import Outcome
from referee.game.seating import Players, seat_names
from referee.pipeline import Build
from referee.playtest.coverage import Item, never_reached, reachable
from referee.playtest.reproduction import save_failure
from referee.playtest.runner import Job, Runner, Tally
from referee.playtest.workers import Workers, share_out

_Z = 1.959964  # for 95% intervals


class Found(NamedTuple):
    """One distinct fault."""

    diagnostic: Diagnostic
    games: int
    save: str | None


class Simulation(NamedTuple):
    games: int
    outcomes: list[tuple[Outcome, int]]
    faults: list[Found]
    never_reached: list[Item]
    seed: int
    interrupted: bool


def simulate(
    build: Build,
    expression: str,
    games: int,
    players: Players,
    seed: int | None,
    workers: Workers,
    max_steps: int,
    saves: str | None = None,
    progress: Callable[[int], None] = lambda games: None,
) -> Simulation:
    """Ctrl-C ends it early, with what has been played. Each distinct fault gets a save in the folder `saves`."""
    names = seat_names(build.image(Mode.BOTS).program, players, enforce=expression == PLAY)
    seed = int.from_bytes(os.urandom(4)) if seed is None else seed
    runner = Runner(Job(build.parts, build.settings, expression, names, max_steps, seed), build)
    tally, interrupted = Tally(), False
    try:
        for done in share_out(runner, games, workers):
            tally.add(done)
            progress(tally.games)
    except KeyboardInterrupt:
        interrupted = True
    faults = []
    for kind, first in sorted(tally.first_faults.items(), key=lambda pair: pair[1][:2]):
        save = save_failure(build, runner.job, first, saves) if saves and build.parts else None
        faults.append(Found(first.diagnostic, tally.fault_counts[kind], save))
    outcomes = sorted(tally.outcomes.items(), key=lambda pair: pair[0].order)
    unreached = never_reached(reachable(runner.launch.image), tally.reached)
    return Simulation(tally.games, outcomes, faults, unreached, seed, interrupted)


def interval(count: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    middle = (count + _Z**2 / 2) / (games + _Z**2)
    margin = _Z / (games + _Z**2) * math.sqrt(count * (games - count) / games + _Z**2 / 4)
    return max(0.0, middle - margin), min(1.0, middle + margin)
