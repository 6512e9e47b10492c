"""Diagnostics as an author reads them. Each snapshot holds some files, then what is printed for them."""

import re
from pathlib import Path

import pytest

import referee
from support import write_ruleset

SNAPSHOTS = sorted((Path(__file__).parent / "snapshots").glob("*.txt"))


@pytest.mark.parametrize("path", SNAPSHOTS, ids=lambda path: path.stem)
def test_snapshot(path, tmp_path, monkeypatch):
    _, *parts = re.split(r"^--- (.+)\n", path.read_text("utf-8"), flags=re.MULTILINE)
    files = dict(zip(parts[::2], parts[1::2], strict=True))
    printed = files.pop("printed")
    write_ruleset(tmp_path / "game", files=files)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(referee.RefereeError) as raised:
        referee.load("game", [Path(name).stem for name in files if name.startswith("variants/")]).start()
    assert f"{raised.value}\n" == printed


def test_a_message_cannot_carry_terminal_codes(rules):
    with pytest.raises(referee.RefereeError) as raised:
        rules.start(run='ask host for n from [1]: "?"').answer("host", "\x1b[2J")
    assert "\x1b" not in str(raised.value)
