"""Half-typed and damaged text never crashes the server. A failed request raises, and so does a word on stderr."""

import random
from pathlib import Path

import pytest

ROUNDS = 5
SAMPLES = sorted((Path(__file__).parents[1] / "samples").glob("*.rules"))
FILES = ["main.rules", "tables/Weapon.yaml", "tables/reach_of.csv", "variants/grim.rules", "ruleset.yaml"]
SCRAPS = [*"\"'{}[]().,:#|\\\t\n\r\0\ufeff\u2028🎲", " d6", "    ", "rule ", "for ", "&a ", "*a", "set ", "this."]
CONTEXTS = {"references": {"includeDeclaration": True}, "completion": {"triggerKind": 1}}


def damaged(text, chance):
    for end in range(0, len(text), len(text) // ROUNDS + 1):
        yield text[:end], end
    for _ in range(ROUNDS):
        at = chance.randrange(len(text))
        yield text[:at] + chance.choice(["", *SCRAPS]) + text[at + chance.choice([0, 1, 5, 40]) :], at


@pytest.mark.parametrize("name", [*FILES, "examples/game.yaml", *SAMPLES], ids=lambda name: Path(name).name)
def test_every_request_is_answered(editor, name):
    chance = random.Random(Path(name).name)
    name, sound = ("untitled:1", name.read_text("utf-8")) if name in SAMPLES else (name, editor.text(name))
    for text, near in damaged(sound, chance):
        at = editor.type(name, f"{text[:near]}‸{text[near:]}")
        elsewhere = [{"line": chance.randrange(text.count("\n") + 2), "character": chance.randrange(50)} for _ in "12"]
        for position in (at["position"], *elsewhere):
            for method in ("hover", "definition", "completion", "references"):
                editor.ask(method, at | {"position": position, "context": CONTEXTS.get(method)})
        editor.ask("documentSymbol", at)
        editor.ask("formatting", at | {"options": {"tabSize": 4, "insertSpaces": True}})
        whole = {"start": {"line": 0, "character": 0}, "end": {"line": 9999, "character": 0}}
        editor.ask("codeAction", at | {"range": whole, "context": {"diagnostics": []}})
        assert "internal" not in [each["code"] for found in editor.diagnostics.values() for each in found], text
    editor.type(name, sound)
    assert [each for found in editor.settle().values() for each in found if each["severity"] == 1] == []
