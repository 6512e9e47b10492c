"""`referee new`."""

import importlib.metadata
import json
import os
import re
from pathlib import Path
from types import SimpleNamespace

import jsonschema
import pytest
from ruamel.yaml import YAML

import referee
from referee.content.folders import bundled_rulesets
from referee.starter import tooling


def everything():
    return {str(path): path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def test_a_new_game_passes_every_step_of_its_own_workflow(cli, monkeypatch):
    cli("new", "pearls")
    monkeypatch.chdir("pearls")
    steps = YAML(typ="safe").load(Path(".github/workflows/rules.yml"))["jobs"]["rules"]["steps"]
    commands = [step["run"].split()[1:] for step in steps if step.get("run", "").startswith("referee")]
    assert [words[0] for words in commands] == ["check", "test", "fmt"]
    for words in commands:
        cli(*words)
    assert referee.load(".", ["second-wind"]).start(2, bots="all").over


@pytest.mark.parametrize("extends", [[], ["--extends", "boarding-party"]])
def test_each_yaml_file_names_a_schema_beside_it_which_it_fits(cli, extends):
    cli("new", "mine", *extends)
    files = list(Path("mine").rglob("*.yaml"))
    assert len(files) >= 2
    for path in files:
        schema = path.parent / re.match(r"# yaml-language-server: \$schema=(\S+)\n", path.read_text())[1]
        jsonschema.validate(YAML(typ="safe").load(path), json.loads(schema.read_text()))
    assert all(
        Path("mine", each).is_file()
        for each in json.loads(Path("mine/.vscode/settings.json").read_text())["yaml.schemas"]
    )


@pytest.mark.parametrize("base", sorted(bundled_rulesets()))
def test_house_rules_work_as_they_are_and_with_their_hints_used(cli, base):
    cli("new", "house", "--extends", base)
    assert "House rules in force: House." in referee.load(base, ["house"]).start(seed=1).log("host")
    rules = Path("house/house.rules")
    hinted, count = re.subn(r"^# (set |instead of |    )", r"\1", rules.read_text(), flags=re.MULTILINE)
    rules.write_text(hinted)
    assert count == 3
    assert referee.load(base, ["house"]).check() == []


def test_house_rules_find_a_game_of_your_own_from_anywhere(cli, monkeypatch):
    cli("new", "games/pearls")
    cli("new", "games/harder", "--extends", "games/pearls")
    os.rename("games", "moved")
    monkeypatch.chdir("moved/harder")
    assert referee.load(".").run("dive(2)", dice=[1, 1]) == 1


@pytest.mark.parametrize(
    "rules", ['rule play(): pass\nbefore play:\n    ask host for go as flag: "Go?"\n', "let a = 1\n"]
)
def test_house_rules_pass_their_example_on_any_base_and_can_be_combined(cli, rules):
    for name in ("one", "two"):
        cli("new", name, "--extends", "base.rules", files={"base.rules": rules})
    assert referee.load("base.rules", ["one", "two"]).test() == {"One is announced": [], "Two is announced": []}


def test_a_folder_in_variants_is_a_house_rule_of_that_game(cli):
    cli("new", "pearls")
    made = json.loads(cli("new", "pearls/variants/deep", "--json").stdout)
    assert not any(path.startswith(".github") for path in made["written"])
    assert "pearls with deep: 4 of 4" in cli("test", "pearls").output


@pytest.mark.parametrize("name", ['a "b" {c}: #d', "Stärke 🎲", "two\nlines", "no"])
def test_the_folder_s_name_stays_text(cli, name):
    cli("new", "pearls")
    cli("new", name, "--extends", "pearls")
    assert not any(referee.load(name).test().values())


@pytest.mark.parametrize(
    ("there", "folder"),
    [
        ("game/ruleset.yaml", "game"),
        ("game/other.rules", "game"),
        ("game/tables/pearls_at.yaml", "game"),
        ("game", "game"),
        ("game/ruleset.yaml", "game/inner"),
        ("game/tables", "game"),
        ("file", "file/game"),
    ],
)
def test_nothing_is_overwritten_or_left_half_made(cli, there, folder):
    Path(there).parent.mkdir(parents=True, exist_ok=True)
    Path(there).write_text("mine")
    before = everything()
    cli("new", folder, status=1)
    assert everything() == before


def test_a_repository_keeps_its_own_settings(cli):
    Path(".gitignore").write_text("mine\n")
    assert ".gitignore was there already" in cli("new", ".").output
    assert Path(".gitignore").read_text() == "mine\n"


def test_an_unknown_base_makes_nothing(cli):
    assert "Did you mean `star-cops`?" in cli("new", "house", "--extends", "star-cop", status=1).output
    assert everything() == {}


@pytest.mark.parametrize(
    ("url", "source"),
    [
        ("https://ann:secret@example.org/ann/referee.git", "git+https://example.org/ann/referee.git@abc123"),
        ("file:///home/ann/referee", ""),
        ('https://example.org/"$(x)', ""),
    ],
)
def test_the_workflow_installs_from_where_this_copy_came(monkeypatch, url, source):
    record = json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc123"}})
    monkeypatch.setattr(importlib.metadata, "distribution", lambda name: SimpleNamespace(read_text=lambda file: record))
    workflow = YAML(typ="safe").load(tooling.repository_files()[".github/workflows/rules.yml"])
    assert workflow["env"] == {"REFEREE_SOURCE": source}
