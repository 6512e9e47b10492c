"""A result, detached from the game that gave it, so that it can be counted and sent between processes."""

from fractions import Fraction
from typing import Any

from referee.runtime.printing import literal, plain, sort_key
from referee.runtime.types import Value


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
    return Outcome(plain(value), literal(value), sort_key(value))
