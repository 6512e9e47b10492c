"""One game in progress: runs the rules from one question to the next, and lets the bots answer."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from referee.checker.program import Function
from referee.compiler.machine import Machine
from referee.compiler.tracebacks import RULE_ERRORS
from referee.diagnostics import Diagnostic, RefereeError, failure
from referee.engine.bots import bot_answer, unfinished
from referee.engine.forms import Form
from referee.game.seating import find_seat
from referee.runtime import limits
from referee.runtime.chance import Chance, Stream
from referee.runtime.faults import Fault, Unmet
from referee.runtime.questions import OpenQuestion
from referee.runtime.together import Suspended
from referee.runtime.types import Value
from referee.runtime.values import Member


class Turn(NamedTuple):
    """Names a question whatever order answers come in: each `together`, and each question outside one, is a round."""

    round: int
    branch: int
    place: int


def key_for(seed: int | None) -> bytes:
    """An unseeded game gets a secret key, so that no player can work out the rolls to come."""
    return os.urandom(32) if seed is None else hashlib.blake2b(f"{seed:x}".encode(), digest_size=32).digest()


def stream_for(seed: int | None) -> Stream:
    """The chance of a single ruling or an example, which has no secrets to keep."""
    return Random(None if seed is None else f"{seed:x}").random


class Session:
    def __init__(self, machine: Machine, entry: Function, players: Sequence[str], bots: set[str], key: bytes) -> None:
        self.machine = machine
        self.entry = entry
        self.players = players
        self.bots = bots
        self.key = key
        self.open: list[OpenQuestion] = []
        self.bot_stream: Callable[[Turn, Stream], Stream] = lambda turn, stream: stream  # to script or record it
        self.over = False
        self.result: Value = None
        self._run: Suspended | None = None
        self._round = 0
        self._answered: dict[int, int] = {}  # by branch, in this round

    def start(self, arguments: Callable[[], Sequence[Value]] = tuple) -> None:
        with self.machine.faults():
            self.machine.begin(self.players)
        with self.machine.faults():
            started = self.machine.call(self.entry, *arguments())
            if self.entry.suspends:
                self._run = started
                self._resume(None)
            else:
                self._finish(started)

    def seat(self, name: object) -> Member:
        found = name if name in self.players else find_seat(self.players, name)
        return next((seat for seat in self.machine.seats if seat.name == found), self.machine.program.host)

    def questions(self) -> list[OpenQuestion]:
        """At most one a seat: others to the same seat wait their turn."""
        first: dict[Member, OpenQuestion] = {}
        for question in self.open:
            first.setdefault(question.seat, question)
        return list(first.values())

    def open_to(self, name: object) -> OpenQuestion | None:
        seat = self.seat(name)
        return next((question for question in self.open if question.seat is seat), None)

    def question_for(self, name: object) -> OpenQuestion:
        if question := self.open_to(name):
            return question
        seat = self.seat(name)
        help = "" if self.over else "To change an answer that is already given, undo it first."
        raise failure(
            "refused", "The game is over." if self.over else f"{seat} is not being asked anything.", help=help
        )

    @property
    def round(self) -> int | None:
        """The round that the open questions belong to."""
        return self._round if self.open else None

    def turn(self, question: OpenQuestion) -> Turn:
        return Turn(self._round, question.branch, self._answered.get(question.branch, 0))

    @contextmanager
    def form(self, question: OpenQuestion) -> Iterator[Form]:
        """Looks at a question as its asker sees the game. An unmet requirement is raised as a refusal."""
        with self.machine.faults(), question.outlook(), self.machine.untraced():
            try:
                yield Form(self.machine, question)
            except Unmet as refusal:
                raise RefereeError([Diagnostic("refused", refusal.message)]) from None

    def read(self, question: OpenQuestion, data: object) -> Value:
        """The legal answer that some plain data stands for. Changes nothing."""
        with self.form(question) as form:
            form.validate(answer := form.read(data))
        return answer

    def bot_answer(self, question: OpenQuestion) -> Value:
        turn = self.turn(question)
        seed = hashlib.blake2b(repr(tuple(turn)).encode(), key=self.key, person=b"bot").digest()
        stream = Chance(self.bot_stream(turn, Random(seed).random))
        with self.machine.faults(), question.outlook(), self.machine.untraced():
            try:
                return bot_answer(Form(self.machine, question), stream)
            except Fault as fault:
                fault.span = fault.span or (question.span if fault.code == "limit" else None)
                raise

    def accept(self, question: OpenQuestion, answer: Value) -> None:
        self._answered[question.branch] = self._answered.get(question.branch, 0) + 1
        self.machine.meter.restart()
        try:
            self._resume((question, answer))
        except RULE_ERRORS as error:
            raise self.machine.explained(error) from None

    def waiting_bots(self) -> Iterator[OpenQuestion]:
        """Each question to a bot as it comes up. The caller must answer one before it takes the next."""
        for _ in range(limits.BOT_ANSWERS):
            question = next((each for each in self.open if each.seat.name in self.bots), None)
            if question is None:
                return
            yield question
        if any(question.seat.name in self.bots for question in self.open):
            raise RefereeError([unfinished().at(self.open[0].span)])

    def run_bots(self) -> None:
        for question in self.waiting_bots():
            self.accept(question, self.bot_answer(question))

    def _resume(self, answer: tuple[OpenQuestion, Value] | None) -> None:
        assert self._run
        before, self.open = self.open, []
        try:
            self.open = next(self._run) if answer is None else self._run.send(answer)
        except StopIteration as finished:
            self._finish(finished.value)
        if not before or not self.open or self.open[0].group is None or self.open[0].group is not before[0].group:
            self._round += 1
            self._answered.clear()

    def _finish(self, result: Value) -> None:
        machine = self.machine
        if self.entry.moves_the_game:
            machine.check_invariants()
        try:
            self.result = machine.meter.printed(result)
            machine.draws.chance.finish()
        except Fault as fault:
            raise RefereeError([fault.at(self.entry.span)]) from None
        self.over = True
