"""The operations by name, which is how the checker and compiled code find them."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from referee.runtime.faults import Missing
from referee.runtime.types import Value

Items = tuple[Value, ...]
Number = int | Fraction
Operation = TypeVar("Operation", bound=Callable[..., Value])

OPERATIONS: dict[str, Callable[..., Value]] = {}
MAY_BE_MISSING = frozenset({"item", "value_at", "first", "last", "least", "most", "entry", "position", "following"})
PRINTING = frozenset({"join", "title"})
FIELD_READS = frozenset({"title", "rank", "listed_step"})  # which an author writes as `x.field`


def operation(function: Operation) -> Operation:
    OPERATIONS[function.__name__] = function
    return function


def attempt(function: Callable[..., Value], *arguments: Value) -> Value:
    """Runs an operation on the left of `otherwise`."""
    try:
        return function(*arguments)
    except Missing:
        return None
