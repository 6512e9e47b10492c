"""What a served folder holds must open in every later release."""

import sqlite3
from contextlib import closing
from pathlib import Path

from referee.web.register import FILE, Register
from support import fails


def stored(folder, *more):
    with closing(sqlite3.connect(folder / FILE)) as database:
        database.executescript("".join([Path(__file__).with_name("format-1.sql").read_text(), *more]))
    return str(folder)


def test_format_1_opens_whole(tmp_path):
    with closing(Register(stored(tmp_path))) as register:
        assert register.link("the-host-secret")[1:] == ("village", "host")
        assert register.link(register.secrets("village", "the-host-secret")["ann"])[1:] == ("village", "ann")
        assert register.summaries() == {"village": ("Village", ["ann"])}
        assert register.chat("village") == [("Wolves", "ann", "Tonight?", ["ann"], 1.5, "x")]
        assert register.deadlines() == {"village": (3, 99.5, 60)}


def test_a_newer_format_is_refused(tmp_path):
    with fails("newer-format"):
        Register(stored(tmp_path, "PRAGMA user_version = 2;"))
