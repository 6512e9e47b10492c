"""A running game with the steps that led to it, so that it can be built again from them."""

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from referee.checker.entries import Snippet
from referee.compiler.image import Mode
from referee.compiler.tracebacks import RULE_ERRORS
from referee.diagnostics import RefereeError, listed, shorten
from referee.engine.forms import Form
from referee.game.history import NO_TURN, Setup, Step, decode
from referee.game.launch import Launch, prepare
from referee.pipeline import Build
from referee.runtime.chance import Recorded, after, keyed_stream
from referee.runtime.faults import Fault, Unmet
from referee.runtime.printing import encode, say
from referee.runtime.questions import Message, OpenQuestion
from referee.runtime.reading import Misread
from referee.runtime.types import Value


class Diverged(Exception):
    """The rules do not lead to a step that is on record."""

    def __init__(self, number: int, step: Step, reason: str) -> None:
        answer = "nothing" if step.data is None else shorten(str(step.data), 40)
        what = f"{step.seat} answers `{step.question}` with {answer}" if step.seat else "the start"
        super().__init__(f"Step {number} ({what}) differs: {reason}")


class Given(NamedTuple):
    seat: str
    question: str
    answer: Value

    @property
    def wording(self) -> str:
        return "pass" if self.answer is None else say(self.answer, in_full=True)


def launch_for(build: Build, setup: Setup, mode: Mode = Mode.TABLE) -> Launch:
    given = [Snippet.named("<given>", setup.given)] if setup.given.strip() else []
    return prepare(build.image(mode), Snippet.named("<run>", setup.run), setup.players, given)


class Timeline:
    """After a fault in the rules it is spoilt, and only `steps` is of use."""

    def __init__(
        self,
        launch: Launch,
        setup: Setup,
        max_steps: int,
        traces_start: bool = True,
        recorder: type[Recorded] = Recorded,
    ) -> None:
        self.chance = recorder(after(setup.script.get("", ()), keyed_stream(setup.key)))
        self.session = launch.session(setup.bots, setup.key, self.chance, max_steps)
        if setup.script:
            self.session.bot_stream = lambda turn, stream: after(setup.script.get(str(tuple(turn)), ()), stream)
        if trace := self.session.machine.trace:
            trace.is_recording = traces_start
        self.session.start()
        self.steps = [Step(NO_TURN, "", "", None, self.chance.take())]
        self._host_log = self.session.machine.logs[self.session.machine.program.host]
        self.answers: list[Value] = [None]  # these three go step by step too
        self.committed = [True]  # whether its seat could have learnt from what followed it
        self.heard = [len(self._host_log)]  # how long the host's log was after it

    def accept(self, question: OpenQuestion, answer: Value) -> None:
        self._advance(question, answer, encode(answer))

    def announce(self, text: str) -> None:
        machine = self.session.machine
        message = Message(text, machine.seats)
        machine.deliver(message, machine.readers(message))
        self._add(Step(NO_TURN, "", "", text, []), None, True)

    def replay(self, steps: Iterable[Step]) -> None:
        """Takes these steps again, holding each question, answer and draw to the record."""
        for step in steps:
            number = len(self.steps)
            if not step.seat:
                self.announce(str(step.data))
                continue
            try:
                question = self._asked(step)
                self._advance(question, self._legal(question, step), step.data)
            except RefereeError as error:
                found = error.diagnostics[0]
                raise Diverged(number, step, f"the rules fail at {found.span}. {found.message}") from None
            self.expect_draws(number, step)

    def expect_draws(self, number: int, step: Step) -> None:
        if self.steps[number].draws != step.draws:
            raise Diverged(number, step, "the dice and other draws that follow it are not the same.")

    def waiting(self) -> str:
        asked = [f"{question.seat} for `{question.name}`" for question in self.session.questions()]
        return f"the rules ask {listed(asked)}" if asked else "the game is over"

    def given(self, numbers: Iterable[int]) -> list[Given]:
        steps = ((n, self.steps[n]) for n in numbers)
        return [Given(s.seat, s.question, self.answers[n]) for n, s in steps if s.seat]

    def sealed(self) -> list[Given]:
        """The answers that are already in, in the round that is open."""
        steps, rounds = self.steps, (self.session.round, NO_TURN.round)
        return self.given(takewhile(lambda n: steps[n].turn.round in rounds, reversed(range(len(steps)))))[::-1]

    def _asked(self, step: Step) -> OpenQuestion:
        for question in self.session.open:
            if question.branch == step.turn.branch:
                if (self.session.turn(question), question.seat.name, question.name) == step[:3]:
                    return question
                break
        raise Diverged(len(self.steps), step, f"at that point {self.waiting()}.")

    def _legal(self, question: OpenQuestion, step: Step) -> Value:
        machine = self.session.machine
        machine.meter.restart()
        try:
            with question.outlook(), machine.untraced():
                answer = decode(machine, question, step.data)
                Form(machine, question).validate(answer)
        except (Misread, Unmet) as refusal:
            raise Diverged(len(self.steps), step, f"that answer is refused. {refusal.message}") from None
        except RULE_ERRORS as error:
            raise machine.explained(error) from None
        return answer

    def _advance(self, question: OpenQuestion, answer: Value, data: object) -> None:
        session = self.session
        turn, commitments = session.turn(question), session.machine.commitments
        session.accept(question, answer)
        step = Step(turn, question.seat.name, question.name, data, self.chance.take())
        try:
            session.machine.keep(500 + 2 * len(str(data)) + 150 * len(step.draws))
        except Fault as fault:
            raise RefereeError([fault.at(question.span)]) from None
        goes_on = any(each.seat is question.seat or each.branch == turn.branch for each in session.open)
        self._add(step, answer, session.machine.commitments > commitments or goes_on)

    def _add(self, step: Step, answer: Value, committed: bool) -> None:
        self.steps.append(step)
        self.answers.append(answer)
        self.committed.append(committed)
        self.heard.append(len(self._host_log))
