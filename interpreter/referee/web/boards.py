"""Lays a board out for drawing: an author's coordinates may be in any unit."""

import math
import re
import textwrap
from fractions import Fraction
from typing import NamedTuple

from referee.runtime.types import Value

_CELL_WIDTH, _CELL_HEIGHT = 104, 84  # the room that a place takes, with its words
_MARGIN = 8
_LARGEST = 4_000
_MOST_COMPARED = 400
_LINE, _MOST_LINES = 17, 2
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
    """The smallest size, in the author's proportions, at which no two places overlap."""
    longer = max(wide, high) or 1
    across, down = _CELL_WIDTH * float(Fraction(wide) / longer), _CELL_HEIGHT * float(Fraction(high) / longer)
    near = sorted(set(points))[:_MOST_COMPARED]
    gaps = [
        max(abs(x - other_x) * across / _CELL_WIDTH, abs(y - other_y) * down / _CELL_HEIGHT)
        for number, (x, y) in enumerate(near)
        for other_x, other_y in near[:number]
    ]
    growth = 1 / max(min(gaps, default=math.inf), _CELL_WIDTH / _LARGEST)
    return across * growth, down * growth


def _lines(text: str) -> list[str]:
    return textwrap.wrap(text[:200], _LINE, max_lines=_MOST_LINES, placeholder="…")
