"""One running copy of a compiled ruleset: its state, its chance, and what each seat has been told."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from sys import getsizeof
from typing import Any

from referee.checker.program import Function
from referee.compiler.image import Image, Mode, Unit
from referee.compiler.namespace import PROVIDED
from referee.compiler.tracebacks import RULE_ERRORS, diagnose
from referee.diagnostics import Diagnostic, Note, RefereeError, Span
from referee.runtime import limits
from referee.runtime.chance import Chance
from referee.runtime.draws import Draws
from referee.runtime.faults import Fault, Unmet, over_limit
from referee.runtime.meter import CHARACTERS_A_STEP, Meter
from referee.runtime.questions import Message, OpenQuestion, can_be_asked
from referee.runtime.together import Branch, Suspended, together
from referee.runtime.trace import Trace, brief
from referee.runtime.types import ABSENT, Enumerated, Field, Instanced, PieceType, Value
from referee.runtime.values import Member, Piece


class Machine:
    def __init__(self, image: Image, max_steps: int = limits.STEPS) -> None:
        self.program = image.program
        self.namespace: dict[str, Any] = dict(PROVIDED)
        self.meter = Meter(self.namespace, max_steps)
        self.trace = Trace(self.meter) if image.mode is Mode.TRACE else None
        self.namespace.update(machine=self, meter=self.meter, trace=self.trace, namespace=self.namespace)
        self.units: dict[str, Unit] = {}
        self.seats: tuple[Member, ...] = ()
        self.logs: dict[Member, list[Message]] = {}
        self.commitments = 0  # how often the rules have done what stops an answer from being taken back
        self.kept = 0  # the bytes that the logs and the record of the game take, roughly
        self.make_piece: Callable[[PieceType, int], Piece] = lambda family, number: Piece(
            family, number, self.namespace
        )
        self.branch: Branch | None = None
        self.shown: list[tuple[str, str, Value]] = []  # by a view: `show` or `chat`, the label, the value
        self.failed_checks: list[Diagnostic] | None = None  # while an author's `check` runs
        self.invariants = self.program.with_role("always")
        self.draws = self.namespace["draws"] = Draws(Chance(random.random), self.meter, self.trace)
        self.use_chance(self.draws.chance)
        self.namespace.update(reached=[0] * len(image.unit.marks), entries_reached={})
        self.load(image.unit)
        for constant in self.program.constants:
            if constant.value is ABSENT:
                with self.faults():
                    constant.value = self.call(constant.function)
            self.namespace[constant.symbol] = constant.value

    def load(self, unit: Unit) -> None:
        if unit.filename not in self.units:
            self.units[unit.filename] = unit
            self.namespace.update(unit.values)
            exec(unit.code, self.namespace)

    def unload(self, unit: Unit, function: Function) -> None:
        del self.units[unit.filename]
        for symbol in (function.symbol, *unit.values):
            del self.namespace[symbol]

    def use_chance(self, chance: Chance) -> None:
        self.draws.chance = chance
        self.namespace["random"] = chance.random

    def begin(self, players: Sequence[str]) -> None:
        """Seats the players, and gives all state its starting value."""
        program, namespace = self.program, self.namespace
        self.seats = namespace["players"] = tuple(Member(program.player, n, i) for i, n in enumerate(players, 1))
        self.logs = {seat: [] for seat in (*self.seats, program.host)}
        self.branch = None
        for field in program.state:
            namespace.pop(field.symbol, None)
            if field.owner:
                namespace[field.symbol] = {}
        with self.untraced():
            for field in program.state:
                self._start(field)

    def _start(self, field: Field) -> None:
        function = self.program.starting_values.get(field)
        if field.owner is None:
            if field.default is not ABSENT or function:
                self.namespace[field.symbol] = self.call(function) if function else field.default
        elif function and not isinstance(field.owner, PieceType):
            owners = field.owner.members.values() if isinstance(field.owner, Enumerated) else self.seats
            known = field.default is not ABSENT
            self.namespace[field.symbol] = {o: field.default if known else self.call(function, o) for o in owners}

    def call(self, function: Function, *arguments: Value) -> Value:
        compiled = self.namespace[function.symbol]
        return compiled(0, *arguments) if function.counts_depth else compiled(*arguments)

    @contextmanager
    def faults(self) -> Iterator[None]:
        """Runs rules with a fresh budget, and raises what goes wrong in them as a RefereeError."""
        self.meter.restart()
        try:
            yield
        except RULE_ERRORS as error:
            raise self.explained(error) from None

    def explained(self, error: Exception) -> Exception:
        diagnostic = diagnose(error, self.units)
        return RefereeError([diagnostic]) if diagnostic else error

    def untraced(self) -> AbstractContextManager[None]:
        return self.trace.paused() if self.trace else nullcontext()

    def instances(self, family: Instanced) -> tuple[Member, ...]:
        members: tuple[Member, ...] = self.namespace.get(family.instances.symbol, ())
        return members

    def check_invariants(self) -> None:
        for invariant in self.invariants:
            if not self.call(invariant):
                fault = Fault("always-broken", f"This no longer holds: {invariant.name.removeprefix('always ')}.")
                fault.span = invariant.span
                raise fault

    # What follows is called by compiled code.

    def create(self, family: PieceType) -> Piece:
        made = self.instances(family)
        if len(made) >= limits.ITEMS:
            raise over_limit("The number of items in a list", limits.ITEMS)
        self.meter.charge(10 + len(made) // 20)  # the list of them is copied
        piece = self.make_piece(family, len(made) + 1)
        self.namespace[family.instances.symbol] = (*made, piece)
        return piece

    def unmet(self, message: str, span: Span, at: Member | None = None) -> None:
        if self.failed_checks is None:
            raise Unmet(message)
        self.meter.charge(1_000)  # so that a check that fails for ever stops soon
        notes = (Note(span, "required here"),) if at and at.span else ()
        self.failed_checks.append(Diagnostic("check-failed", message, (at and at.span) or span, notes=notes))

    def tell(self, audience: tuple[Member, ...], text: str, span: Span) -> None:
        self.meter.charge(10 + len(audience) + len(text) // CHARACTERS_A_STEP)
        self.keep(200 + getsizeof(text) + 16 * len(audience))
        message = Message(text, audience)
        if self.trace:
            self.trace.note("tell", f"tell {brief(audience)}", span, text)
        if self.branch:
            self.branch.tell(message)
        else:
            self.deliver(message, self.readers(message))

    def readers(self, message: Message) -> list[Member]:
        """The host sees everything."""
        return list(dict.fromkeys((*message.audience, self.program.host)))

    def deliver(self, message: Message, seats: Iterable[Member]) -> None:
        for seat in seats:
            self.logs[seat].append(message)

    def commit(self) -> None:
        self.commitments += 1

    def keep(self, size: int) -> None:
        self.kept += size
        if self.kept > limits.GAME_BYTES:
            help = "Look for a loop that tells or asks for ever, and give the game an end."
            raise over_limit("The number of bytes that one game holds", limits.GAME_BYTES, help)

    def show(self, label: str, value: Value, span: Span) -> None:
        self.shown.append(("show", label, self.meter.printed(value, pieces=1)))

    def chat(self, room: str, members: tuple[Member, ...], span: Span) -> None:
        self.shown.append(("chat", room, members))

    def ask(self, question: OpenQuestion) -> Suspended:
        if not can_be_asked(question.asking, question.form, question.options, question.taking):
            return None
        self.check_invariants()
        resume_at = self.trace and self.trace.current
        _, answer = yield [question]
        if self.trace and resume_at:
            self.trace.current = resume_at
            self.trace.note("answer", f"{question.seat} answers {question.name}", question.span, answer)
        return answer

    def together(self, body: Callable[..., Suspended], *rest: Any) -> Suspended:
        resume_at = self.trace and self.trace.current

        def branch(*arguments: Value) -> Suspended:
            if self.trace and resume_at:
                self.trace.current = resume_at
            return body(*arguments)

        merged = yield from together(self, branch, *rest)
        if self.trace and resume_at:
            self.trace.current = resume_at
        return merged

    def watched(self, compiled: Callable[..., Value], function: Function) -> Callable[..., Value]:
        assert self.trace
        if function.role in ("when", "value", "always", "view"):
            return self.trace.ignore(compiled)
        if function.role in ("glue", "entry", "check") or function.beneath_hooks:
            return compiled
        kind = "hook" if function.role == "hook" else "rule"
        title = "usual" if function.role == "usual" else function.name.removeprefix("the cell ")
        names = [parameter.name for parameter in function.parameters]
        return self.trace.watch(compiled, kind, title, names, function.span, function.suspends)
