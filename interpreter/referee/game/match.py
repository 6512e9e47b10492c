"""A game with its history. A fault in the rules takes back the answer that led to it."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.checker.entries import Snippet
from referee.compiler.image import Mode
from referee.diagnostics import RefereeError
from referee.game.history import Answer, decode, encode
from referee.game.launch import prepare
from referee.game.session import Session
from referee.pipeline import Build
from referee.runtime.chance import Chance, keyed_stream
from referee.runtime.questions import OpenQuestion
from referee.runtime.types import Value


class Setup(NamedTuple):
    """With the rules and the answers, this decides the whole game."""

    run: str
    given: str
    players: Sequence[str]
    bots: set[str]
    key: bytes
    max_steps: int


class Match:
    def __init__(self, build: Build, setup: Setup) -> None:
        self.build = build
        self.setup = setup
        self.history: list[Answer] = []
        given = [Snippet.named("<given>", setup.given)] if setup.given.strip() else []
        self.launch = prepare(
            build.image(Mode.TABLE), Snippet.named("<run>", setup.run), setup.players, given
        )
        self.session = self._replayed()

    def answer(self, seat: str, data: object) -> None:
        question = self.session.question_for(seat)
        self.give(question, self.session.read(question, data))

    def give(self, question: OpenQuestion, value: Value) -> None:
        with self.session.form(question) as form:
            form.validate(value)
        kept = len(self.history)
        try:
            self._accept(question, value)
            self.run_bots()
        except RefereeError:
            del self.history[kept:]
            self.session = self._replayed()
            raise

    def run_bots(self) -> None:
        for question in self.session.waiting_bots():
            self._accept(question, self.session.bot_answer(question))

    def evaluate(self, expression: str) -> Value:
        return self.launch.evaluate(self.session, Snippet.named("<expression>", expression))[0]

    def _accept(self, question: OpenQuestion, value: Value) -> None:
        self.history.append(
            Answer(self.session.turn(question), question.seat.name, question.name, encode(value))
        )
        self.session.accept(question, value)

    def _replayed(self) -> Session:
        setup = self.setup
        session = self.launch.session(setup.bots, setup.key, Chance(keyed_stream(setup.key)), setup.max_steps)
        session.start()
        for answer in self.history:
            question = next(question for question in session.open if session.turn(question) == answer.turn)
            session.accept(question, decode(session.machine, question, answer.data))
        return session
