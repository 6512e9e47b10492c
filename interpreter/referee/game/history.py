"""Answers in a form that outlives the running game, so that it can be played again to the same point."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from referee.engine.machine import Machine
from referee.game.session import Turn
from referee.runtime.printing import encode
from referee.runtime.questions import OpenQuestion
from referee.runtime.reading import SavedReader
from referee.runtime.types import FLAG, ListOf, Value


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


def decode(machine: Machine, question: OpenQuestion, data: Any) -> Value:
    """Raises Misread if the data does not fit the question."""
    if data is None or (question.form is FLAG and question.taking is None and type(data) is bool):
        return data
    if question.taking is None and question.options is not None:
        for option in question.options:
            if encode(option) == data:
                return option
    form = question.form if question.taking is None else ListOf(question.form)
    return SavedReader(machine.program.dice, machine.instances).read(form, data)
