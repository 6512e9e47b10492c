"""tools/differential.py, against a copy of this engine."""

import shutil

import differential as tool
import pytest

PLANTED = """
_log = Game.log
Game.log = lambda game, seat: [line.replace("The bids", "The offers") for line in _log(game, seat)]
"""


@pytest.fixture
def other(tmp_path):
    shutil.copytree(tool.ROOT / "interpreter", tmp_path / "other/interpreter")
    return tmp_path / "other"


def test_a_difference_is_named_even_with_an_earlier_run_in_the_cache(other, tmp_path, capsys):
    arguments = [str(other), "goofspiel", "-n", "1", "--cache", str(tmp_path / "reports")]
    assert tool.main(arguments) == 0
    assert "2 saves opened, 0 faults" in capsys.readouterr().out
    with open(other / "interpreter/referee/__init__.py", "a") as file:
        file.write(f"from referee import Game\n{PLANTED}")
    assert tool.main(arguments) == 1
    printed = capsys.readouterr().out
    assert "goofspiel: FAILED in bots game with seed 1" in printed
    assert "this:  host's log, line 2: 'The bids" in printed
    assert "other: host's log, line 2: 'The offers" in printed


def test_a_folder_with_no_engine_is_refused(tmp_path, capsys):
    with pytest.raises(SystemExit):
        tool.main([str(tmp_path)])
    assert "has no interpreter/referee" in capsys.readouterr().err
