"""What differs between systems: encodings, shells, the case of names, and output that cannot be written."""

import json
import os
import subprocess
import sys

import pytest

import referee

ECHO = """
rule play():
    tell everyone: "Dobrý den, {first(players)} → 始め"
    ask first(players) for word as text: "Say?"
        bot ""
    tell everyone: word
"""
AS_ON_WINDOWS = """
import click.core, os, types
click.core.os = types.SimpleNamespace(**{**vars(os), "name": "nt"})
from referee.cli import main
main()
"""
full_disk = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


def command(*words, start=("-m", "referee"), stdout=subprocess.PIPE, input=None):
    """In a process of its own, whose pipes start in the code page that Windows gives them."""
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    env.pop("PYTHONUNBUFFERED", None)
    return subprocess.run([sys.executable, *start, *words], stdout=stdout, stderr=subprocess.PIPE, input=input, env=env)


@pytest.fixture
def begun(cli):
    cli("start", "a.rules", "a.game", "--players", "Łukasz,Zoë", files={"a.rules": ECHO})


def test_piped_output_is_utf_8(begun):
    assert "Dobrý den, Łukasz → 始め".encode() in command("log", "a.game", "--new").stdout
    assert "Łukasz".encode() in command("show", "a.game", "--as", "nobody").stderr


@pytest.mark.parametrize(
    ("word", "encoding"), [("Łódź", "utf-8"), ("Łódź", "utf-8-sig"), ("déjà vu, café", "cp1252")], ids=ascii
)
def test_piped_answers_are_read_as_they_were_saved(begun, word, encoding):
    command("play", "a.game", input=f"{word}\r\n".encode(encoding))
    assert referee.resume("a.game").log("Zoë")[-1] == word


@full_disk
@pytest.mark.parametrize(
    "words",
    [
        ["run", "1"],
        ["run", "[n for n in 1..9000]", "--json"],
        ["--help"],
        ["fmt", "-"],
        ["check", "a.rules", "--watch"],
    ],
    ids=" ".join,
)
def test_a_full_disk_is_not_called_a_fault_of_ours(begun, words):
    with open("/dev/full", "wb") as full:
        done = command(*words, stdout=full, input=b"let a = 1\n")
    assert done.returncode == 1
    assert done.stderr.startswith(b"error[cannot-save]: The output cannot be written: No space left")
    assert len(done.stderr.strip().splitlines()) == 2


@full_disk
def test_messages_that_could_not_be_written_stay_new(cli, begun):
    with open("/dev/full", "wb") as full:
        assert b"cannot-save" in command("log", "a.game", "--new", stdout=full).stderr
    reader, writer = os.pipe()
    os.close(reader)
    closed = command("log", "a.game", "--new", stdout=writer)
    os.close(writer)
    assert (closed.returncode, closed.stderr) == (1, b"")
    assert cli("log", "a.game", "--new").stdout.count("Dobrý den") == 2


def test_an_answer_is_not_expanded_on_windows(begun):
    typed = "~/ 100%% sure of %PATH% and $PATH"
    command("answer", "a.game", "--as", "Łukasz", typed, start=("-c", AS_ON_WINDOWS))
    assert referee.resume("a.game").log("Zoë")[-1] == typed


def test_paths_are_expanded_where_the_shell_has_not(cli, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    cli("new", "~/game")
    assert os.listdir() == ["home"]
    cli("start", "~/game", "~/a.game")
    assert (tmp_path / "home/a.game").exists()
    files = {"a.rules": "let a=1\n", "b.rules": "let b=1\n", "[a].rules": "let c=1\n"}
    assert json.loads(cli("fmt", "[a].rules", "--json", files=files).stdout)["changed"] == ["[a].rules"]
    assert json.loads(cli("fmt", "?.rules", "--json").stdout)["changed"] == ["a.rules", "b.rules"]


def test_suggested_commands_have_quotes_that_every_shell_knows(cli):
    assert 'referee play "Ann\'s game"' in cli("new", "Ann's game").stdout
    table = {"loot.csv": "d2,Find\n1,gold\n2,dust\n"}
    assert 'referee run "Ann\'s game" "loot(' in cli("import", "loot.csv", "--into", "Ann's game", files=table).stdout
    assert 'referee show "R&D 1.game"' in cli("start", "a.rules", "R&D 1.game", files={"a.rules": ECHO}).stdout
    assert 'referee play "R&D 1.game"' in cli("start", "a.rules", "R&D 1.game", status=1).stderr
    assert 'referee play "R&D 1.game"' in cli("play", "R&D 1.game", input="").stdout
    faulty = cli("simulate", "a.rules", "1 / (roll d1 - 1)", "-n", "1", "--faults", "my faults", status=1)
    assert 'referee play "my faults' in faulty.stderr


@pytest.mark.parametrize("name", ["con", "NUL", "aux.old", "games/com1/mine"])
def test_no_new_folder_has_the_name_of_a_device(cli, name):
    assert "Windows keeps the name" in cli("new", name, status=1).stderr
    assert os.listdir() == []


def test_imported_files_have_names_that_windows_can_hold(cli, write):
    game = write(files={"Loot.rules": "", "Tables/notes.txt": ""})
    text = "".join(f"# {title}\n\n| d2 | Is |\n|---|---|\n| 1 | a |\n| 2 | b |\n\n" for title in ("CON", "Loot"))
    cli("import", "a.md", "--into", str(game), files={"a.md": text})
    written = {path.relative_to(game).as_posix() for path in game.rglob("*.*")}
    assert written > {"con_2.rules", "Tables/con_2.yaml", "loot_2.rules", "Tables/loot.yaml"}
    assert referee.load(game).run("[con(1), loot(2)]") == ["a", "b"]


CAPITALS = {
    "game/Ruleset.yaml": "format: 1\n",
    "game/Main.RULES": "setting bonus: whole = 1\nlookup prize(n: 1..2) -> whole\n",
    "game/Tables/prize.yaml": "rows: {1: 10, 2: 20}\n",
    "game/Examples/all.yaml": "- name: A prize\n  run: prize(1)\n  expect: 10\n",
    "game/Variants/rich.Rules": "set bonus = 5\n",
    "game/Variants/poor/TABLES/prize.yaml": "change: {2: 0}\n",
}


def test_the_names_of_a_rulesets_parts_match_in_any_case(cli):
    assert cli("run", "game", "prize(2) + bonus", files=CAPITALS).stdout == "21\n"
    assert cli("run", "game", "prize(2) + bonus", "--with", "rich").stdout == "25\n"
    assert cli("run", "game", "prize(2) + bonus", "--with", "poor").stdout == "1\n"
    assert cli("run", "game/Variants/rich.Rules", "prize(2) + bonus").stdout == "25\n"
    assert json.loads(cli("test", "game", "--json").stdout)["passed"] >= 1


def test_house_rules_in_a_folder_with_a_capital_are_not_base_rules(load):
    house = {"Variants/lucky.rules": "instead of luck:\n    give 7\n"}
    assert load("rule luck() -> whole: give 1", house).run("luck()") == 1
    assert load("rule luck() -> whole: give 1", house, variants=["lucky"]).run("luck()") == 7
