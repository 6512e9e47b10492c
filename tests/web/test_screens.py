"""What is drawn once for many seats must still be right for each of them, and at each moment."""

import pytest

from referee import pipeline
from referee.content.folders import find_ruleset
from referee.game.match import Match
from referee.web.hosted_game import HostedGame
from referee.web.link_store import LinkStore
from referee.web.screens import Screens

RULES = """
piece Ship:
    name: text

rule play():
    let ship = new Ship(name: "Heron")
    ask host for ready as flag: "Ready?"
    ship.name = "Osprey"
    ask host for ready as flag: "Ready?"

view:
    show "Flags": {ship: 1 for ship in every Ship}

view(viewer: Player):
    show "Password": if viewer == first(players) then "walnut" else "quince"
"""


@pytest.fixture
def screens(tmp_path, write):
    path, links = str(tmp_path / "one.game"), LinkStore(str(tmp_path))
    match = Match.begin(pipeline.load(find_ruleset(str(write(RULES)))), ["ann", "bob"], [], 1, 10**6, path)
    yield Screens(HostedGame("one", match, links, lambda diagnostics: None))
    links.close()


def words_seen(screens, words):
    drawn = screens.of_each(["host", "ann", "bob"])
    return {seat: [word for word in words if word in screen.regions["view"]] for seat, screen in drawn.items()}


def test_lines_of_one_label_stay_with_their_seats(screens):
    seen = words_seen(screens, ["walnut", "quince"])
    assert seen == {"host": ["walnut", "quince"], "ann": ["walnut"], "bob": ["quince"]}


def test_a_common_view_follows_a_change_and_its_undoing(screens):
    match, names = screens.game.match, ["Heron", "Osprey"]
    assert list(words_seen(screens, names).values()) == [["Heron"]] * 3
    match.answer("host", True)
    assert list(words_seen(screens, names).values()) == [["Osprey"]] * 3
    match.undo("host")
    assert list(words_seen(screens, names).values()) == [["Heron"]] * 3
