"""A result, detached from the game that gave it, so that it can be counted and sent between processes."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from referee.runtime.printing import literal, plain, sort_key
from referee.runtime.types import Value


@dataclass(unsafe_hash=True)
class Outcome:
    data: Any = field(compare=False)
    text: str = field(compare=False)
    order: tuple[Any, ...]

    @property
    def is_number(self) -> bool:
        return type(self.data) in (int, Fraction)


def outcome_of(value: Value) -> Outcome:
    if type(value) is int:
        return Outcome(value, str(value), (0, value))
    return Outcome(plain(value), literal(value), sort_key(value))
