import json
import shutil

import pytest

from referee.content.folders import bundled

STORY = """
rule play():
    tell everyone: "One."
    tell everyone: "Two."
    ask first(players) for first_move as flag: "?"
    tell everyone: "Three."
    ask first(players) for second_move as flag: "?"
    tell everyone: "Four."
"""

DRAWN = """
die Odd = [1, 3]
rule play():
    let drawn = {}
    ask first(players) for ready as flag: "?"
"""


def new_messages(cli):
    return json.loads(cli("log", "a.game", "--new", "--as", "ann", "--json").stdout)["log"]


def test_two_players_cannot_change_roles(cli, tmp_path):
    shutil.copytree(f"{bundled('rulesets')}/trek-werewolf", tmp_path / "village")
    cli("start", "village", "a.game", "--players", "9", "--seed", "1")
    (cast,) = (tmp_path / "village").rglob("cast.*")
    lines = cast.read_text().splitlines()
    first = next(number for number, line in enumerate(lines) if line.strip().startswith("1:"))
    (one, one_role), (two, two_role) = (line.split(":") for line in lines[first : first + 2])
    lines[first : first + 2] = f"{one}:{two_role}", f"{two}:{one_role}"
    cast.write_text("\n".join(lines))
    assert "Step 0 (the start) differs: chance gives" in cli("upgrade", "a.game", status=1).stderr


@pytest.mark.parametrize(
    ("draw", "old", "new"),
    [('pick(["a", "b"])', '"a", "b"', '"b", "a"'), ("shuffle([7, 8])", "7, 8", "8, 7"), ("roll 1dOdd", "1, 3", "3, 1")],
)
def test_a_draw_must_give_the_same_value(cli, draw, old, new):
    rules = DRAWN.format(draw)
    cli("start", "a.rules", "a.game", files={"a.rules": rules})
    assert "cannot-upgrade" in cli("upgrade", "a.game", files={"a.rules": rules.replace(old, new)}, status=1).stderr
    cli("upgrade", "a.game", files={"a.rules": rules.replace("?", "Ready?")})


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('    tell everyone: "One."\n', "", ["Three."]),
        ('"One."', '"The first."', ["Three."]),
        ('"One."', '"One."\n    tell everyone: "And a half."', ["And a half.", "Three."]),
    ],
)
def test_each_message_is_copied_out_once_across_an_upgrade(cli, old, new, expected):
    cli("start", "a.rules", "a.game", "--players", "ann", files={"a.rules": STORY})
    assert new_messages(cli) == ["One.", "Two."]
    cli("answer", "a.game", "--as", "ann", "yes")
    cli("upgrade", "a.game", files={"a.rules": STORY.replace(old, new)})
    assert new_messages(cli) == expected
    cli("answer", "a.game", "--as", "ann", "yes")
    assert new_messages(cli) == ["Four."]


@pytest.mark.parametrize("moved", ["nothing", "the save", "everything"])
def test_the_rules_are_found_from_any_folder(cli, tmp_path, monkeypatch, moved):
    files = {"home/a.rules": STORY, "home/b.rules": 'before play:\n    tell everyone: "Hello."\n', "away/a.rules": "?"}
    cli("--version", files=files)
    monkeypatch.chdir(tmp_path / "home")
    cli("start", "a.rules", "a.game", "--players", "ann", "--with", "b.rules")
    monkeypatch.chdir(tmp_path / "away")
    (tmp_path / "home/a.rules").write_text(STORY.replace("One", "Un"))
    (tmp_path / "home/b.rules").write_text(files["home/b.rules"].replace("Hello", "Salut"))
    save = tmp_path / "home/a.game"
    if moved == "the save":
        (tmp_path / "kept").mkdir()
        save = save.rename(tmp_path / "kept/a.game")
    elif moved == "everything":
        save = (tmp_path / "home").rename(tmp_path / "elsewhere") / "a.game"
    cli("upgrade", str(save))
    assert cli("log", str(save), "--as", "ann").stdout == "Salut.\nUn.\nTwo.\n"
