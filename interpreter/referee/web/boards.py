"""Lays a board out for drawing: an author's coordinates may be in any unit."""

import math
import re
import textwrap
from fractions import Fraction
from typing import NamedTuple

from referee.runtime.types import Value

_CELL_WIDTH, _CELL_HEIGHT = 100, 82  # the room that a place takes, with its words
_MARGIN = 8
_LARGEST = 4_000
_STRETCHES = (1, 0.8, 1.25, 1.5)
_SCREEN_SHAPE = 1.2
_MOST_COMPARED = 300
_LINE, _MOST_LINES = 16, 3
_COLOUR = re.compile(r"[A-Za-z]{3,20}|#[0-9A-Fa-f]{3}|#[0-9A-Fa-f]{6}")


class Spot(NamedTuple):
    name: str
    label: str
    links: tuple[str, ...]
    colour: str
    x: int
    y: int
    name_lines: list[str]
    label_lines: list[str]


class Board(NamedTuple):
    width: int
    height: int
    spots: list[Spot]
    lines: list[tuple[Spot, Spot]]


def board(places: Value) -> Board:
    rows = [place.fields() for place in places]
    points = list(zip(_spread([row["x"] for row in rows]), _spread([row["y"] for row in rows]), strict=True))
    across, down = _scales(points, *(max(row[axis] for row in rows) - min(row[axis] for row in rows) for axis in "xy"))
    spots = [
        Spot(
            " ".join(row["name"].split()),
            row["label"],
            row["links"],
            row["colour"] if _COLOUR.fullmatch(row["colour"]) else "",
            round(x * across + _CELL_WIDTH / 2 + _MARGIN),
            round(y * down + 3 * _MARGIN),
            _lines(row["name"]),
            _lines(row["label"]),
        )
        for row, (x, y) in zip(rows, points, strict=True)
    ]
    numbers = {row["name"]: number for number, row in enumerate(rows)}
    ends = {(n, numbers[link]) for n, row in enumerate(rows) for link in row["links"] if link in numbers}
    lines = [(spots[a], spots[b]) for a, b in sorted(ends) if a < b or (b, a) not in ends]
    return Board(round(across) + _CELL_WIDTH + 2 * _MARGIN, round(down) + _CELL_HEIGHT + 2 * _MARGIN, spots, lines)


def _spread(numbers: list[Fraction]) -> list[float]:
    """From 0 to 1."""
    lowest, highest = min(numbers), max(numbers)
    return [float(Fraction(number - lowest) / ((highest - lowest) or 1)) for number in numbers]


def _scales(points: list[tuple[float, float]], wide: Fraction, high: Fraction) -> tuple[float, float]:
    """The size that best fits a screen with no two places overlapping, in roughly the author's proportions."""
    longer = max(wide, high) or 1
    near = sorted(set(points))[:_MOST_COMPARED]
    gaps = [(abs(x - other_x), abs(y - other_y)) for n, (x, y) in enumerate(near) for other_x, other_y in near[:n]]

    def size(stretch: float) -> tuple[float, float]:
        across, down = float(Fraction(wide) / longer), stretch * float(Fraction(high) / longer)
        room = min((max(x * across / _CELL_WIDTH, y * down / _CELL_HEIGHT) for x, y in gaps), default=math.inf)
        growth = 1 / max(room, 1 / _LARGEST)
        return across * growth, down * growth

    return min(map(size, _STRETCHES), key=lambda each: max(each[0], _SCREEN_SHAPE * each[1]))


def _lines(text: str) -> list[str]:
    return textwrap.wrap(text[:200], _LINE, max_lines=_MOST_LINES, placeholder="…")
