"""Bounds what one game holds. Measuring that is slow, so it waits until the work done could have reached the limit."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from sys import getsizeof
from typing import NamedTuple

from referee.runtime import limits
from referee.runtime.faults import over_limit

_BYTES_A_STEP = 32


class Size(NamedTuple):
    most: int = 0  # the bytes that the game may hold by now
    recorded: int = 0  # those in its records when they were last measured
    lengths: tuple[int, ...] = ()  # how long each record was then

    def after(self, steps: int) -> "Size":
        return Size(self.most + steps * _BYTES_A_STEP, self.recorded, self.lengths)

    @property
    def is_due(self) -> bool:
        """The margin keeps a game that is near the limit from being measured at every answer."""
        return 4 * self.most > 5 * limits.GAME_BYTES

    def measured(self, state: Iterable[object], records: Sequence[Sequence[object]] = ()) -> "Size":
        """Records only grow, so just their new parts are walked. Raises Fault past the limit."""
        added = [record[start:] for record, start in zip(records, self.lengths or repeat(0), strict=False)]
        recorded = self.recorded + size_of(added)
        if (size := recorded + size_of(state)) > limits.GAME_BYTES:
            help = "Look for a loop that tells or keeps something for ever, and give the game an end."
            raise over_limit("The number of bytes that one game holds", limits.GAME_BYTES, help)
        return Size(size, recorded, tuple(map(len, records)))


def size_of(roots: Iterable[object]) -> int:
    """The bytes in some values, counting once what they share. It stops counting past the limit."""
    size, seen, waiting = 0, set(), list(roots)
    while waiting and size <= limits.GAME_BYTES:
        value = waiting.pop()
        if id(value) not in seen:
            seen.add(id(value))
            size += getsizeof(value)
            if isinstance(value, (tuple, list, dict)):
                waiting += value
            if isinstance(value, dict):
                waiting += value.values()
    return size
