"""A result, detached from the game that gave it, so that it can be counted and sent between processes."""

from fractions import Fraction
from typing import Any

from referee.runtime.printing import literal, plain
from referee.runtime.types import Value
from referee.runtime.values import Map, Member, Piece, Record


class Outcome:
    def __init__(self, data: Any, text: str, order: tuple[Any, ...]) -> None:
        self.data = data
        self.text = text
        self.order = order

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outcome) and self.order == other.order

    def __hash__(self) -> int:
        return hash(self.order)

    @property
    def is_number(self) -> bool:
        return type(self.data) in (int, Fraction)


def outcome_of(value: Value) -> Outcome:
    if type(value) is int:
        return Outcome(value, str(value), (0, value))
    return Outcome(plain(value), literal(value), _order(value))


def _order(value: Value) -> tuple[Any, ...]:
    """Equal for equal outcomes, and sorts numbers by size and members as they are declared."""
    if isinstance(value, int | Fraction):
        return 0, -value if isinstance(value, bool) else value
    if isinstance(value, Piece):
        return 1, repr(plain(value))
    if isinstance(value, Member):
        return 0, value.rank
    if isinstance(value, Map):
        return 2, tuple(sorted((_order(key), _order(item)) for key, item in value.items()))
    if isinstance(value, tuple):
        return 2, tuple(map(_order, value[1:] if isinstance(value, Record) else value))
    return (3,) if value is None else (1, str(value))
