"""A game in progress, as a value that can be kept, compared and hashed. Nothing in it ever changes.

The count of draws, the turn numbers and what each seat has seen are not part of it: they differ between two ways of
reaching one position.
"""

from typing import NamedTuple

from referee.compiler.interface import Opening
from referee.compiler.plans import END, Frame
from referee.runtime.questions import Message, OpenQuestion
from referee.runtime.types import Value
from referee.runtime.values import Member, key_orders

World = tuple[Value, ...]  # a value for each field of the state. If it has owners, that is a dict by owner


class Draw(NamedTuple):
    """A point of chance, in code that stops for them."""

    way: str
    operand: Value


class Branch(NamedTuple):
    """One run of the body of a `together`."""

    frames: tuple[Frame, ...]
    world: World  # only the fields that the branches can change
    seat: Member | None  # who hears its messages at once: its item if that is a seat, or else the first seat asked
    held: tuple[Message, ...]  # all that it has told, which others hear at the close
    question: OpenQuestion | None  # None once it has ended


class State(NamedTuple):
    frames: tuple[Frame, ...]  # the rules that are running, outermost first
    world: World
    branches: tuple[Branch, ...]
    waiting: OpenQuestion | Opening | Draw | None  # what the innermost frame asks for. It follows from that frame

    @property
    def is_over(self) -> bool:
        return self.frames[-1][0] is END

    @property
    def result(self) -> Value:
        return self.frames[-1][1] if self.is_over else None

    @property
    def questions(self) -> list[OpenQuestion]:
        if isinstance(self.waiting, OpenQuestion):
            return [self.waiting]
        return [branch.question for branch in self.branches if branch.question]

    def __hash__(self) -> int:
        columns: dict[int, int] = {}  # branches share most of theirs

        def hashed(value: Value) -> int:
            if type(value) is not dict:
                return hash(value)
            if id(value) not in columns:
                columns[id(value)] = hash(frozenset(value.items()))
            return columns[id(value)]

        branches = [(branch.frames, *map(hashed, branch.world)) for branch in self.branches]
        return hash((self.frames, *map(hashed, self.world), *branches))

    def __eq__(self, other: object) -> bool:
        """Rules can see the order of a map's keys, so here that counts."""
        if not isinstance(other, State):
            return NotImplemented
        own, theirs = _contents(self), _contents(other)
        return own == theirs and key_orders(own) == key_orders(theirs)

    def __ne__(self, other: object) -> bool:
        return not self == other


def _contents(state: State) -> tuple[Value, ...]:
    def in_order(world: World) -> World:  # that of a column's owners cannot be seen
        return tuple(tuple(sorted(v.items(), key=lambda pair: pair[0].rank)) if type(v) is dict else v for v in world)

    branches = tuple((branch.frames, in_order(branch.world), branch.seat, branch.held) for branch in state.branches)
    return state.frames, in_order(state.world), branches
