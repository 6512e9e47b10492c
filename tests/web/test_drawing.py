"""Boards, views and passages, as they are shaped for the templates."""

from fractions import Fraction
from itertools import combinations
from types import SimpleNamespace

import pytest

from referee.runtime.values import Map
from referee.web.boards import board
from referee.web.shown import passages, shown


def place(name, x, y, links=(), colour=""):
    fields = {"name": name, "x": x, "y": y, "links": links, "label": "", "colour": colour}
    return SimpleNamespace(fields=lambda: fields)


@pytest.mark.parametrize("unit", [1, Fraction(1, 1000), -(10**400)], ids=["whole", "tiny", "huge"])
@pytest.mark.parametrize("points", [[(0, 0)], [(0, 0), (0, 1)], [(0, 0), (3, 0), (1, 2), (1, 3)]])
def test_places_fit_the_board_and_keep_apart_in_any_unit(points, unit):
    drawn = board([place(str(point), point[0] * unit, point[1] * unit) for point in points])
    assert all(0 < spot.x < drawn.width and 0 < spot.y < drawn.height for spot in drawn.spots)
    assert all(max(abs(a.x - b.x), abs(a.y - b.y)) > 50 for a, b in combinations(drawn.spots, 2))


def test_a_link_is_drawn_once_and_a_colour_is_only_a_colour():
    drawn = board([place("a", 0, 0, ("b", "lost"), "teal"), place("b", 1, 0, ("a",), "url(#other)")])
    assert [(start.name, end.name) for start, end in drawn.lines] == [("a", "b")]
    assert [spot.colour for spot in drawn.spots] == ["teal", ""]


def test_a_views_values_take_their_shapes():
    assert shown(()) == ("text", "none")
    assert shown(Map({"gold": (1, True)})) == ("pairs", [("gold", ("row", ["1", "yes"]))])
    assert shown(("word " * 20,)).sort == "list"


def test_a_message_is_cut_into_passages():
    found = passages("— 12 —\nYou wake.\n\n[Luck 3]")
    assert found == [("heading", "12"), ("prose", "You wake."), ("aside", "Luck 3")]
