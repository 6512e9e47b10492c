"""A lookup as it runs: rows of keys, one level for each key of the table."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from referee.diagnostics import Span
from referee.runtime.faults import Fault
from referee.runtime.types import Type, Value, Whole
from referee.runtime.values import Member

_MOST_REMEMBERED = 100_000

# A place between numbers: (n, 0) is just below n, and (n, 1) just above.
Cut: TypeAlias = tuple[int | Fraction | float, int]


class Keys(NamedTuple):
    """The values that one row or column stands for. With neither bands nor values, it is `otherwise`."""

    bands: tuple[tuple[Cut, Cut], ...] = ()
    values: frozenset[Value] = frozenset()

    def holds(self, key: Value) -> bool:
        if not self.bands:
            return key in self.values
        cut = (key.rank if isinstance(key, Member) else key, 0)
        return any(start <= cut < end for start, end in self.bands)


OTHERWISE = Keys()


class Row:
    """Holds a cell's value or, in a lookup with more keys, the rows for the next key."""

    __slots__ = ("content", "content_span", "keys", "label", "span")

    def __init__(self, keys: Keys, label: str, span: Span, content: Value, content_span: Span) -> None:
        self.keys = keys
        self.label = label
        self.span = span
        self.content = content
        self.content_span = content_span


class Lookup(dict[Value, Value]):
    """A dict of the keys asked for so far, so that reading a table again is one subscript."""

    def __init__(self, name: str, parameters: dict[str, Type], rows: list[Row]) -> None:
        self.name = name
        self.parameters = parameters
        self.rows = rows

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__
    __ne__ = object.__ne__

    def __bool__(self) -> bool:
        return True

    def __missing__(self, key: Value) -> Value:
        value = self.find(key)[-1].content
        if len(self) < _MOST_REMEMBERED:
            self[key] = value
        return value

    def find(self, key: Value) -> list[Row]:
        """The row that each key hits. Several keys come as a tuple."""
        path = []
        rows = self.rows
        keys = key if len(self.parameters) > 1 else (key,)
        for (name, type), value in zip(self.parameters.items(), keys, strict=True):
            if isinstance(type, Whole) and not type.holds(value):
                raise Fault(
                    "out-of-range",
                    f"`{self.name}` is read with {name} {value}, but its {name} runs over {type}.",
                    f"To read the nearest row, use `clamp({name}, {type.low}, {type.high})`.",
                )
            hit = next((row for row in rows if row.keys.holds(value)), None)
            path.append(hit or next(row for row in rows if row.keys == OTHERWISE))
            rows = path[-1].content
        return path

    def cells(self) -> Iterator[tuple[tuple[str, ...], Value, Span]]:
        """Every cell, with the keys that lead to it as they are written."""
        found: list[tuple[Row, ...]] = [(row,) for row in self.rows]
        for _ in range(len(self.parameters) - 1):
            found = [(*path, row) for path in found for row in path[-1].content]
        for path in found:
            yield tuple(row.label for row in path), path[-1].content, path[-1].content_span
