"""`together`: branches that each see the game as it stood plus their own changes, merged at the close.

The checker knows which state the branches can change. Each branch has its own copy of just that state,
which is swapped into the namespace while the branch runs. At the close, each copy is compared with the
original, down to the keys of maps, so the result cannot depend on the order in which answers came.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from referee.diagnostics import Note, Span
from referee.runtime.faults import Fault
from referee.runtime.meter import Meter
from referee.runtime.printing import literal, say
from referee.runtime.questions import Message, OpenQuestion
from referee.runtime.types import ABSENT, Field, PlayerType, Value
from referee.runtime.values import Map, Member, key_orders

# Suspended rules give the open questions, and are sent one of them with its answer.
Suspended = Generator[list[OpenQuestion], tuple[OpenQuestion, Value], Value]


class Stage(Protocol):
    """What `together` needs of the machine that it runs on."""

    namespace: dict[str, Any]
    meter: Meter
    branch: "Branch | None"

    def deliver(self, message: Message, seats: Iterable[Value]) -> None: ...

    def commit(self) -> None: ...

    def readers(self, message: Message) -> list[Value]: ...


class Branch:
    def __init__(self, stage: Stage, number: int, item: Value, state: dict[str, Value], run: Suspended):
        self.stage = stage
        self.number = number
        self.item = item
        # A branch belongs to its item if that is a seat, and otherwise to the first seat that it asks.
        self.seat: Member | None = item if isinstance(item, Member) and isinstance(item.family, PlayerType) else None
        self.state = state
        self.run = run
        self.question: OpenQuestion | None = None
        self.variables: tuple[Value, ...] = ()
        self.held: list[tuple[Message, list[Value]]] = []

    @contextmanager
    def outlook(self) -> Iterator[None]:
        outer = self.stage.branch
        self._swap()
        self.stage.branch = self
        try:
            yield
        finally:
            self.stage.branch = outer
            self._swap()

    def _swap(self) -> None:
        namespace = self.stage.namespace
        for symbol, value in self.state.items():
            self.state[symbol] = namespace.get(symbol, ABSENT)
            put(namespace, symbol, value)

    def advance(self, answer: tuple[OpenQuestion, Value] | None) -> None:
        with self.outlook():
            try:
                (self.question,) = next(self.run) if answer is None else self.run.send(answer)
                self.question.branch, self.question.outlook = self.number, self.outlook
                if self.seat is None:
                    self.seat = self.question.seat
                    self._tell_own_seat(self.held)
            except StopIteration as finished:
                self.question, self.variables = None, finished.value

    def tell(self, message: Message) -> None:
        """The branch's own seat hears at once, and the others at the close."""
        self.held.append((message, self.stage.readers(message)))
        self._tell_own_seat(self.held[-1:])

    def _tell_own_seat(self, held: list[tuple[Message, list[Value]]]) -> None:
        for message, waiting in held:
            if self.seat in message.audience:
                waiting.remove(self.seat)
                self.stage.deliver(message, [self.seat])
                self.stage.commit()


def together(
    stage: Stage,
    body: Callable[..., Suspended],
    items: tuple[Value, ...],
    changed: tuple[Field, ...],
    names: tuple[str, ...],
    writes: dict[str, Span],
    variables: tuple[Value, ...],
) -> Suspended:
    """Runs `body` for each item. `variables` are the rule's own that the body assigns; gives them merged."""
    namespace = stage.namespace
    branches = []
    for number, item in enumerate(items, 1):
        state = {field.symbol: namespace.get(field.symbol, ABSENT) for field in changed}
        state.update({field.symbol: dict(state[field.symbol]) for field in changed if field.owner})
        stage.meter.charge(10 + sum(len(state[field.symbol]) if field.owner else 1 for field in changed))
        branches.append(Branch(stage, number, item, state, body(item, *variables)))
        branches[-1].advance(None)
    while waiting := [branch.question for branch in branches if branch.question]:
        for question in waiting:
            question.group = branches
        question, answer = yield waiting
        branches[question.branch - 1].advance((question, answer))
    versions = [([branch.state[field.symbol] for field in changed], branch.variables) for branch in branches]
    merged = close(stage, items, changed, names, writes, variables, versions)
    for branch in branches:
        for message, seats in branch.held:
            stage.deliver(message, seats)
    return merged


def close(
    stage: Stage,
    items: tuple[Value, ...],
    changed: tuple[Field, ...],
    names: tuple[str, ...],
    writes: dict[str, Span],
    variables: tuple[Value, ...],
    versions: list[tuple[list[Value], tuple[Value, ...]]],
) -> tuple[Value, ...]:
    """Merges each branch's state into the game's, and gives their variables merged."""

    def merged(name: str, original: Value, values: Iterable[Value]) -> Value:
        try:
            return _merge(stage, name, original, list(zip(items, values, strict=True)))
        except Fault as conflict:
            conflict.notes = (Note(writes[name], "changed here"),) if name in writes else ()
            raise

    for place, field in enumerate(changed):
        original = stage.namespace.get(field.symbol, ABSENT)
        put(stage.namespace, field.symbol, merged(field.name, original, (state[place] for state, _ in versions)))
    return tuple(merged(name, variables[n], (own[n] for _, own in versions)) for n, name in enumerate(names))


def put(namespace: dict[str, Any], symbol: str, value: Value) -> None:
    if value is ABSENT:
        namespace.pop(symbol, None)
    else:
        namespace[symbol] = value


def _merge(stage: Stage, name: str, original: Value, versions: list[tuple[Value, Value]]) -> Value:
    changes = [(b, v) for b, v in versions if v is not original and _differs(stage.meter.weigh(v), original)]
    if len(changes) < 2:
        return changes[0][1] if changes else original
    if isinstance(original, dict) and all(isinstance(value, dict) for _, value in changes):
        merged = type(original)()
        reordered = [value for _, value in changes if _reorders(value, original)]
        for key in dict.fromkeys(key for value in (*reordered, original, *(v for _, v in changes)) for key in value):
            stage.meter.charge(len(changes))
            part = f"{name}[{literal(key)}]" if isinstance(original, Map) else f"{say(key)}.{name}"
            parts = [(item, value.get(key, ABSENT)) for item, value in changes]
            if (value := _merge(stage, part, original.get(key, ABSENT), parts)) is not ABSENT:
                merged[key] = value
        return merged
    changed = [(item, value) for item, value in changes if value != original]
    if len(changed) < 2:  # the rest only reorder a map inside it
        return (changed or changes)[0][1]
    changes = changed
    raise Fault(
        "together-conflict",
        f"The branches for {say(changes[0][0])} and {say(changes[1][0])} both change `{name}`.",
        "Let each branch change only what is its own, such as its key of a map, and combine them afterwards.",
    )


def _differs(value: Value, original: Value) -> bool:
    return bool(value != original or key_orders(value) != key_orders(original))


def _reorders(pairs: dict[Value, Value], original: dict[Value, Value]) -> bool:
    """Whether its keys are in another order than adding and removing them would give."""
    usual = [key for key in original if key in pairs] + [key for key in pairs if key not in original]
    return list(pairs) != usual
