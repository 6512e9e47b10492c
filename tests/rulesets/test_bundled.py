import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import referee
from referee.cli import referee as command

ROOT = Path(__file__).parents[2]
GAMES = sorted(path.name for path in (ROOT / "rulesets").iterdir())
STACKS = [(game, []) for game in GAMES]
STACKS += [(game, [path.stem]) for game in GAMES for path in sorted((ROOT / "rulesets" / game / "variants").iterdir())]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("arguments", [["check", "--strict"], ["test"]], ids=" ".join)
def test_each_game_passes_its_checks_and_examples(game, arguments):
    result = CliRunner().invoke(command, [*arguments, game])
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(("game", "variants"), STACKS, ids=str)
def test_bots_finish_each_game_and_variant(game, variants):
    rules = referee.load(game, variants)
    assert rules.start(seed=1, bots="all").over
    simulated = rules.simulate(games=8, seed=1, jobs=1)
    assert (simulated.games, simulated.faults) == (8, [])


def test_the_rulesets_hold_no_python():
    assert not list((ROOT / "rulesets").rglob("*.py"))


def test_the_chart_with_its_printed_headers_is_refused_at_90(tmp_path):
    copy = shutil.copytree(ROOT / "rulesets/boarding-party", tmp_path / "printed")
    chart = copy / "tables/boarding_chart.csv"
    chart.write_text(chart.read_text().replace("91-100", "90-100"))
    with pytest.raises(referee.RefereeError) as raised:
        referee.load(copy)
    (found,) = raised.value.diagnostics
    assert (found.code, found.file) == ("overlap", str(chart))
    assert "skill 90 falls in two columns" in found.message


@pytest.mark.parametrize("game", GAMES)
def test_a_save_in_format_1_still_opens_whole(game, tmp_path):
    kept = Path(__file__).parent / "saves/format-1"
    resumed = referee.resume(shutil.copy(kept / f"{game}.game", tmp_path))
    expected = json.loads((kept / f"{game}.json").read_text(encoding="utf-8"))
    assert [[question.seat, question.name] for question in resumed.questions()] == expected["questions"]
    assert resumed.log("host") == expected["log"]
