"""Answers in a form that outlives the running game, so that it can be played again to the same point."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from referee.compiler.machine import Machine
from referee.game.session import Turn
from referee.runtime.dice import Dice
from referee.runtime.questions import OpenQuestion
from referee.runtime.reading import Misread, Reader
from referee.runtime.types import FLAG, Enumerated, Instanced, ListOf, MapOf, Type, Value, present
from referee.runtime.values import Map, Member, Record


class Setup(NamedTuple):
    """With the rules and the answers, this decides the whole game."""

    run: str
    given: str
    players: Sequence[str]
    bots: set[str]
    key: bytes
    script: Mapping[str, list[float]] = {}  # of a simulated game: its draws under "", and the bots' by their turn

    @property
    def people(self) -> list[str]:
        return [player for player in self.players if player not in self.bots]


class Step(NamedTuple):
    """An answer, and the draws that followed it. With no seat, it is the start or an announcement."""

    turn: Turn
    seat: str
    question: str
    data: Any  # fit for JSON
    draws: list[list[int]]  # each as how many results there were, and which came up


class Encoded(NamedTuple):
    """An answer that was built from values, so that it names each exactly."""

    data: Any


class Copied(NamedTuple):
    """Which of a seat's messages the host has copied out: the first few, but for any that an upgrade put among them."""

    first: int
    but_for: frozenset[int] = frozenset()

    def includes(self, place: int) -> bool:
        return place < self.first and place not in self.but_for

    def within(self, count: int) -> "Copied":
        return Copied(min(self.first, count), frozenset(place for place in self.but_for if place < count))


NO_TURN = Turn(0, 0, 0)


def encode(value: Value) -> Any:
    if isinstance(value, Member):
        return value.name
    if isinstance(value, Record):
        return {name: encode(field) for name, field in value.fields().items()}
    if isinstance(value, Map):
        return [[encode(key), encode(item)] for key, item in value.items()]
    if isinstance(value, tuple):
        return [encode(item) for item in value]
    return str(value) if isinstance(value, Fraction | Dice) else value


def decode(machine: Machine, question: OpenQuestion, data: Any) -> Value:
    """Raises Misread if the data does not fit the question."""
    if data is None or (question.form is FLAG and question.taking is None and type(data) is bool):
        return data
    if question.taking is None and question.options is not None:
        for option in question.options:
            if encode(option) == data:
                return option
    form = question.form if question.taking is None else ListOf(question.form)
    return _Decoder(machine.program.dice, machine.instances).read(form, data)


class _Decoder(Reader):
    def read(self, type: Type, data: Any) -> Value:
        shape = present(type)
        if data is None:
            return None
        if isinstance(shape, MapOf) and isinstance(data, list):
            if not all(isinstance(pair, list) and len(pair) == 2 for pair in data):
                raise self.unexpected(shape, data)
            return Map({self.read(shape.key, key): self.read(shape.value, item) for key, item in data})
        return super().read(shape, data)

    def member(self, family: Enumerated | Instanced, data: object) -> Value:
        if not isinstance(family, Instanced):
            return super().member(family, data)
        for member in self.instances(family):
            if member.name == data:
                return member
        raise Misread(data, f"There is no {family} called `{data}`.")
