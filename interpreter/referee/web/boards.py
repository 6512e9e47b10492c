"""Lays a board out for drawing: an author's coordinates may be in any unit."""

import math
import re
import textwrap
from fractions import Fraction
from typing import NamedTuple

from referee.views.tree import Board

_CELL_WIDTH, _CELL_HEIGHT = 100, 82  # pixels for one place, with its name and label
_MARGIN = 8
_LARGEST = 4_000
_STRETCHES = (1, 0.8, 1.25, 1.5)  # the factors by which the height may be scaled to fit
_SCREEN_SHAPE = 1.2  # width over height
_MOST_COMPARED = 300  # places checked for overlap, since every pair is compared
_LINE, _MOST_LINES = 16, 3
_COLOUR = re.compile(r"[A-Za-z]{3,20}|#[0-9A-Fa-f]{3}|#[0-9A-Fa-f]{6}")


class DrawnPlace(NamedTuple):
    name: str
    label: str
    links: tuple[str, ...]
    colour: str
    x: int
    y: int
    name_lines: list[str]
    label_lines: list[str]


class Layout(NamedTuple):
    width: int
    height: int
    places: list[DrawnPlace]
    lines: list[tuple[DrawnPlace, DrawnPlace]]


def lay_out(board: Board) -> Layout:
    xs, ys = [place.x for place in board.places], [place.y for place in board.places]
    points = list(zip(_normalised(xs), _normalised(ys), strict=True))
    across, down = _scales(points, max(xs) - min(xs), max(ys) - min(ys))
    drawn = [
        DrawnPlace(
            " ".join(place.name.split()),
            place.label,
            place.links,
            place.colour if _COLOUR.fullmatch(place.colour) else "",
            round(x * across + _CELL_WIDTH / 2 + _MARGIN),
            round(y * down + 3 * _MARGIN),
            _lines(place.name),
            _lines(place.label),
        )
        for place, (x, y) in zip(board.places, points, strict=True)
    ]
    numbers = {place.name: number for number, place in enumerate(board.places)}
    ends = {(n, numbers[link]) for n, place in enumerate(board.places) for link in place.links if link in numbers}
    lines = [(drawn[a], drawn[b]) for a, b in sorted(ends) if a < b or (b, a) not in ends]
    return Layout(round(across) + _CELL_WIDTH + 2 * _MARGIN, round(down) + _CELL_HEIGHT + 2 * _MARGIN, drawn, lines)


def _normalised(numbers: list[Fraction]) -> list[float]:
    """Scaled so that the lowest is 0 and the highest is 1."""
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
