"""Runs one example: sets the scene, gives the scripted answers, and holds the outcome against what it expects."""

from typing import Any

from referee.checker.entries import Snippet
from referee.checker.typing_rules import widened
from referee.compiler.image import Image, Mode
from referee.content.data import Mapping, Scalar, as_list, locator
from referee.diagnostics import Code, Diagnostic, Note, RefereeError, Span, failure, listed, shorten
from referee.game.launch import PLAY, Launch, prepare
from referee.game.seating import bot_names, seat_names
from referee.game.session import key_for, stream_for
from referee.game.sight import Sight, sight
from referee.pipeline import Build
from referee.playtest.cases import Case
from referee.playtest.coverage import Coverage, reached_by
from referee.playtest.odds_cases import judge_odds
from referee.runtime.chance import Scripted
from referee.runtime.printing import literal, say
from referee.runtime.questions import OpenQuestion
from referee.runtime.reading import Misread, Reader
from referee.runtime.types import NOTHING, TEXT, VOID, WHOLE, Type, Value, maybe
from referee.runtime.values import Map, Record

_EVERYONE = "everyone"


def run_case(build: Build, case: Case, max_steps: int, coverage: Coverage | None = None) -> list[Diagnostic]:
    """The failures, which are none if it passes."""
    body, expected = case.body, case.body.get("error")
    trial = None
    try:
        if "with" in body or "set" in body:
            build = build.extended([str(name) for name in as_list(body.get("with"))], body.get("set", {}))
        if "odds" in body:
            failures = list(judge_odds(_launch(build.image(Mode.ODDS), body, "odds"), body.get("expect"), max_steps))
        else:
            trial = _Trial(build.image(Mode.COVER if coverage else Mode.TABLE), body, max_steps)
            trial.play()
        if expected:
            return [Diagnostic("example-failed", "This expects an error, but there was none.", expected.span)]
        return trial.judge() if trial else failures
    except RefereeError as error:
        errors = [found for found in error.diagnostics if found.severity == "error"]
        if expected and any(
            e.code != "example-failed" and (expected == e.code or expected in e.message) for e in errors
        ):
            return []
        note = (
            Note(expected.span, "a different error is expected here")
            if expected
            else Note(case.name.span, "in this example")
        )
        return [_placed(found, case.name.span, note) for found in errors]
    finally:
        if coverage and trial:
            coverage.reached |= reached_by(trial.session.machine, trial.launch.image)


def _placed(found: Diagnostic, span: Span, note: Note) -> Diagnostic:
    if found.span is None:
        return found._replace(span=span)
    return found if found.code == "example-failed" else found._replace(notes=(*found.notes, note))


def _snippet(scalar: Scalar) -> Snippet:
    return Snippet(str(scalar), locator(scalar))


def _launch(image: Image, body: Mapping, key: str) -> Launch:
    players = seat_names(image.program, body.get("players"), enforce=key not in body)
    code = _snippet(body[key]) if key in body else Snippet(PLAY, lambda start, end: body["name"].span)
    return prepare(image, code, players, [_snippet(part) for part in as_list(body.get("given"))])


class _Trial:
    def __init__(self, image: Image, body: Mapping, max_steps: int) -> None:
        self.body = body
        self.failures: list[Diagnostic] = []
        self.prompts: dict[str, list[str]] = {}  # a seat learns from its questions too
        self.launch = _launch(image, body, "run")
        players = self.launch.players
        seed = int(body["seed"]) if "seed" in body else None
        faces = as_list(body.get("dice"))
        dice = [100 if face == "00" else _read(Reader({}), WHOLE, face) for face in faces] if "dice" in body else None
        chance = Scripted(dice, body.get("picks"), None if seed is None else stream_for(seed))
        self.session = self.launch.session(bot_names(players, body.get("bots")), key_for(seed or 0), chance, max_steps)

    def play(self) -> None:
        self.session.start()
        self._carry_on()
        for line in self.body.get("answers", ()):
            for who in (key for key in line if key != "refused"):
                self._answer(who, line[who], line.get("refused"))
            if list(line) == ["refused"]:
                raise failure("example-failed", "`refused:` goes under the answer that is refused.", line.span)
        if not self.session.over:
            with self.session.machine.faults():
                self.session.machine.chance.finish()

    def judge(self) -> list[Diagnostic]:
        body, session = self.body, self.session
        if "expect" in body and not session.over:
            self._fail(f"This expects a result, but {self._waiting()}.", body["expect"].span)
        elif "expect" in body:
            self._compare("It gives", session.result, self.launch.function.result, body["expect"])
        for code, wanted in body.get("state", {}).items():
            self._compare(f"`{shorten(code)}` is", *self.launch.evaluate(session, _snippet(code)), wanted)
        for name, words in body.get("told", {}).items():
            self._told(name, as_list(words))
        for name, words in body.get("not_told", {}).items():
            self._not_told(name, as_list(words))
        for name, lines in body.get("sees", {}).items():
            self._sees(name, lines)
        if "asked" in body:
            asked = {question.seat.name: question.name for question in session.questions()}
            if asked != body["asked"]:
                self._fail(f"These are not the open questions: {self._waiting()}.", body["asked"].span)
        return self.failures

    def _answer(self, who: Scalar, data: Any, refused: Any) -> None:
        session = self.session
        seat, _, name = (who, "", "") if who in session.players or "." not in who else who.rpartition(".")
        asked = self._open(seat, name)
        if not asked:
            raise failure("example-failed", f"This answer is not used: {self._waiting()}.", who.span)
        round = session.turn(asked[0]).round
        while asked and session.turn(asked[0]).round == round:
            try:
                answer = session.read(asked[0], data)
            except RefereeError as error:
                found = error.diagnostics[0]
                if found.code != "refused":
                    raise
                if isinstance(refused, str) and refused in found.message:
                    return
                code: Code = "refused" if refused is None else "example-failed"
                raise failure(code, f"This answer is refused: {found.message}", who.span) from None
            if refused is not None:
                raise failure("example-failed", "This answer should be refused, but it is accepted.", who.span)
            session.accept(asked[0], answer)
            self._carry_on()
            asked = self._open(seat, name) if seat == _EVERYONE else []

    def _carry_on(self) -> None:
        self.session.run_bots()
        for question in self.session.questions():
            self.prompts.setdefault(question.seat.name, []).append(question.prompt)

    def _open(self, seat: str, name: str) -> list[OpenQuestion]:
        wanted = None if seat == _EVERYONE else self.session.seat(seat)
        return [q for q in self.session.questions() if wanted in (None, q.seat) and name in ("", q.name)]

    def _waiting(self) -> str:
        asked = [f"{question.seat} is asked `{question.name}`" for question in self.session.questions()]
        return listed(asked) if asked else "the run is over"

    def _compare(self, subject: str, value: Value, type: Type, wanted: Any) -> None:
        if type is VOID:
            self._fail("This gives no value to compare.", wanted.span, "Say what should hold under `state:`.")
            return
        machine = self.session.machine
        expected = _read(
            Reader(machine.program.dice, machine.census),
            maybe(TEXT if type is NOTHING else widened(type)),
            wanted,
        )
        if expected != value:
            self._fail(
                f"{subject} {shorten(literal(value), 300)}, and not {shorten(literal(expected), 300)}.",
                wanted.span,
            )

    def _sights(self, name: str, with_view: bool) -> dict[str, Sight]:
        session = self.session
        seats = session.machine.seats if name == _EVERYONE else [session.seat(name)]
        return {seat.name: sight(session, seat, with_view) for seat in seats}

    def _told(self, name: str, words: list[Scalar]) -> None:
        for seat, seen in self._sights(name, with_view=False).items():
            lines = [message.text for message in seen.messages]
            for missing in (each for each in words if not any(each in line for line in lines)):
                heard = "\n".join(["The last that they were told:", *map(shorten, lines[-6:])]) if lines else ""
                self._fail(f"{seat} was not told this.", missing.span, heard)

    def _not_told(self, name: str, words: list[Scalar]) -> None:
        for seat, seen in self._sights(name, with_view=True).items():
            lines = [message.text for message in seen.messages]
            lines += [f"{label}: {say(value, in_full=True)}" for label, value in (seen.view | seen.rooms).items()]
            lines += self.prompts.get(seat, ())
            for each in words:
                if leak := next((line for line in lines if each in line), None):
                    self._fail(f"{seat} can see this: {shorten(leak, 200)}", each.span)

    def _sees(self, name: str, lines: Mapping) -> None:
        for seat, seen in self._sights(name, with_view=True).items():
            shown = seen.view | seen.rooms
            for label, wanted in lines.items():
                if label not in shown:
                    self._fail(f"The view of {seat} has no `{label}`.", label.span, f"It has {listed(shown)}.")
                elif not _reads_as(shown[label], wanted):
                    self._fail(f"{seat} sees {shorten(literal(shown[label]), 300)} here.", wanted.span)

    def _fail(self, message: str, span: Span, help: str = "") -> None:
        self.failures.append(Diagnostic("example-failed", message, span, help))


def _read(reader: Reader, type: Type, data: Any) -> Value:
    try:
        return reader.read(type, data)
    except Misread as misread:
        raise failure(
            "example-failed", misread.message, getattr(misread.data, "span", data.span), misread.help
        ) from None


def _reads_as(value: Value, wanted: Any) -> bool:
    """A view's lines have no declared type, so they are compared as they read."""
    if isinstance(wanted, str):
        return wanted in (say(value), literal(value))
    value = value.fields() if isinstance(value, Record) else value
    if isinstance(wanted, list):
        return type(value) is tuple and len(value) == len(wanted) and all(map(_reads_as, value, wanted))
    if not isinstance(value, Map | dict) or len(value) != len(wanted):
        return False
    return all(any(_reads_as(k, key) and _reads_as(v, item) for k, v in value.items()) for key, item in wanted.items())
