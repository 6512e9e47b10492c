"""A real language server for each module, and a small game to edit in it."""

import re
import textwrap
from pathlib import Path
from urllib.parse import unquote

import pytest
from editor_client import Client

RULES = """
## How much a hero can take.
setting toughness: whole = 2 * 5
die Fate = [0, 0, 1, 3]
kind Stance = bold | wary

## Something to hit with.
catalog Weapon:
    ## Rolled on a hit.
    damage: dice
    stance: Stance = bold
    spare: Weapon or nothing
    bonus: rule(level: whole) -> whole = 0

piece Hero:
    arm: Weapon
    wounds: whole = 0

state round: whole = 0
state Player.score: whole = 0
lookup reach_of(stance: Stance) -> whole

## Strikes once.
rule strike(hero: Hero, level: whole = 1) -> whole:
    let harm = roll hero.arm.damage + hero.arm.bonus(level)
    give min(harm, toughness) + reach_of(wary) + roll 2dFate

rule play():
    let hero = new Hero(arm: Weapon.axe)
    round += strike(hero, level: 2)
    for player in players:
        player.score += round + hero.wounds
"""

FILES = {
    "tables/Weapon.yaml": """
        entries:
          axe:
            damage: 2d6 + 1
            spare: knife
            bonus: level + toughness
          knife:
            damage: d4
            stance: wary
            bonus: |
              let twice = level * 2
              give twice
        """,
    "tables/reach_of.csv": "stance,reach\nbold,2\nwary,1\n",
    "variants/grim.rules": "after strike:\n    round += result\n",
    "examples/game.yaml": "- name: Toughness\n  run: toughness\n  expect: 10\n",
}


class Editor(Client):
    """Files go by their paths in `folder`. In a sample, `‸` is the cursor."""

    folder: Path

    def uri(self, name):
        return name if re.match("untitled:|file:", name) else (self.folder / name).as_uri()

    def name(self, uri):
        home = f"{self.folder.as_uri()}/"
        return unquote(uri.removeprefix(home)) if uri.startswith(home) else uri

    def text(self, name):
        uri = self.uri(name)
        return self.texts[uri] if uri in self.texts else (self.folder / name).read_bytes().decode("utf-8-sig")

    def type(self, name, text):
        """Gives the document and the cursor's place in it."""
        before, _, after = text.partition("‸")
        self.write(self.uri(name), before + after, "referee" if "." not in name or ".rules" in name else "yaml")
        lines = re.split(r"\r\n?|\n", before)
        position = {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}
        return {"textDocument": {"uri": self.uri(name)}, "position": position}

    def edit(self, name, old, new):
        assert old in self.text(name)
        return self.type(name, self.text(name).replace(old, new, 1))

    def point(self, name, sample):
        return self.edit(name, sample.replace("‸", ""), sample)

    def ask(self, method, params):
        return self.request(f"textDocument/{method}", params)

    def split(self, name, range):
        """The text before, in and after a range."""
        text = self.text(name)
        starts = [0, *(found.end() for found in re.finditer(r"\r\n?|\n", text))]

        def offset(position):
            start = starts[position["line"]]
            return start + len(text[start:].encode("utf-16-le")[: position["character"] * 2].decode("utf-16-le"))

        start, end = offset(range["start"]), offset(range["end"])
        return text[:start], text[start:end], text[end:]

    def shown(self, uri, range):
        return self.name(uri), range["start"]["line"] + 1, self.split(self.name(uri), range)[1]

    def faults(self):
        """Each as its file, its code and the text that it marks."""
        return sorted(
            (self.name(uri), each["code"], self.split(self.name(uri), each["range"])[1])
            for uri, found in self.settle().items()
            for each in found
        )

    def applied(self, name, edit):
        before, _, after = self.split(name, edit["range"])
        return before + edit["newText"] + after


@pytest.fixture(scope="module")
def _server():
    server = Editor()
    yield server
    assert server.stop() == 0
    assert server.complaints() == ""


@pytest.fixture
def editor(_server, write):
    _server.folder = write(textwrap.dedent(RULES), FILES, name="my gamé #1")
    yield _server
    if _server.texts:
        for uri in list(_server.texts):
            _server.close(uri)
        assert _server.settle() == {}


@pytest.fixture
def start_editor():
    started = []

    def start(*arguments):
        started.append(Editor(*arguments))
        return started[-1]

    yield start
    for each in started:
        each.stop()
