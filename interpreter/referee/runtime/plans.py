"""What a function that draws on chance compiles to in the odds mode."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from referee.runtime.types import Field, Value


class Plan(NamedTuple):
    """Each function gives the next point's number and the variables live there, or -1 and the result."""

    function: Any  # the checked function
    narrowed: dict[Field, int]  # state that is read only of one parameter
    handles_maps: bool
    start: Callable[..., tuple[Value, ...]]
    points: tuple[tuple[Callable[..., Any], Callable[..., tuple[Value, ...]]], ...]  # how to draw, and to go on


@dataclass(frozen=True)
class StartOver:
    """As a result: run the same function again. Not a tuple, so that it equals no value."""

    arguments: tuple[Value, ...]


def in_order(items: Iterable[Value]) -> tuple[Value, ...] | range:
    if isinstance(items, range):  # Python cannot count a very long one, and no loop gets that far
        return items[: 2**62]
    return tuple(items)
