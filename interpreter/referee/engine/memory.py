"""Bounds what one game holds. Measuring that is slow, so it waits until the work done could have reached the limit."""

from collections.abc import Iterable
from sys import getsizeof

from referee.runtime import limits
from referee.runtime.faults import over_limit

_BYTES_A_STEP = 32


def grown(size: int, steps: int) -> int:
    """How large a game of this size may be after that much more work."""
    return size + steps * _BYTES_A_STEP


def needs_measuring(size: int) -> bool:
    """The margin keeps a game that is near the limit from being measured at every answer."""
    return 4 * size > 5 * limits.GAME_BYTES


def measured(roots: Iterable[object]) -> int:
    """Raises Fault past the limit."""
    if (size := size_of(roots)) > limits.GAME_BYTES:
        help = "Look for a loop that tells or keeps something for ever, and give the game an end."
        raise over_limit("The number of bytes that one game holds", limits.GAME_BYTES, help)
    return size


def size_of(roots: Iterable[object]) -> int:
    """The bytes in some values, counting once what they share. It stops counting past the limit."""
    size, seen, waiting = 0, set(), list(roots)
    while waiting and size <= limits.GAME_BYTES:
        value = waiting.pop()
        if id(value) not in seen:
            seen.add(id(value))
            size += getsizeof(value)
            if isinstance(value, tuple | list | dict):
                waiting += value
            if isinstance(value, dict):
                waiting += value.values()
    return size
