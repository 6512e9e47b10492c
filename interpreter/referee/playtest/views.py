"""Draws every seat's view at a sample of a simulation's questions, to find the faults in views."""

from collections.abc import Sequence
from random import Random

from referee.compiler.interface import Sampler, Snapshot
from referee.diagnostics import Diagnostic, RefereeError
from referee.engine.machine import Machine
from referee.game.sight import Views
from referee.runtime.types import Field

# Views are drawn at each of this many first questions. At a later question N, the chance is about this many in N.
_FIRST_QUESTIONS = 2


class ViewSampler(Sampler):
    """Views run on a machine of their own, so that they add nothing to the game's steps, memos or coverage."""

    def __init__(self, game: Machine) -> None:
        self._game = game
        self._machine = Machine(game.image, game.meter.limit)
        self._machine.seats = self._machine.namespace["players"] = game.seats
        self._tables = [each.table for each in game.program.with_role("lookup") if each.table is not None]
        self._stream = Random()
        self._answers = 0
        self._before_together: tuple[Sequence[Field], Snapshot] = (), ()
        self.fault: tuple[Diagnostic, int] | None = None  # this game's first, and how many answers came before it

    def begin_game(self, seed: int) -> None:
        self._stream.seed(seed)
        self._answers, self._before_together, self.fault = 0, ((), ()), None

    def draw(self) -> None:
        if self.fault:
            return
        program = self._game.program
        self._machine.write(program.state, self._game.read(program.state))
        self._machine.restore(*self._before_together)
        rows_read = [set(table.rows_read) for table in self._tables]
        try:
            Views(self._machine).of(program.host)  # the host's view holds every player's
        except RefereeError as error:
            self.fault = error.diagnostics[0], self._answers
        for table, rows in zip(self._tables, rows_read, strict=True):  # the two machines share their lookups
            if table.rows_read != rows:
                table.clear()
                table.rows_read.update(rows)

    def at_question(self) -> None:
        if self._stream.random() * (self._answers + 1) < _FIRST_QUESTIONS:
            self.draw()
        self._answers += 1

    def in_together(self, changed: Sequence[Field] = ()) -> None:
        self._before_together = changed, self._game.snapshot(changed)
