"""The folder of saves, and the games from it that are in memory."""

import asyncio
import os
import re
import time
from collections.abc import Callable

from referee.diagnostics import RefereeError
from referee.game.match import Match
from referee.web.register import Register
from referee.web.sitting import Complain
from referee.web.tables import Table

SAVE = ".game"


class Hall:
    def __init__(self, folder: str, max_steps: int, complain: Complain, on_crash: Callable[[Exception], None]) -> None:
        self.folder = folder
        self.max_steps = max_steps
        self.complain = complain
        self.on_crash = on_crash
        self.register = Register(folder)
        self.tables: dict[str, Table] = {}
        self.drawing_turn = asyncio.Lock()  # games that all drew at once would crowd out the answers
        self.deadlines_at_start = {name for name in self.register.deadlines() if os.path.exists(self.path_of(name))}

    def path_of(self, name: str) -> str:
        return os.path.join(self.folder, name + SAVE)

    def saves(self) -> dict[str, float]:
        """When each was last played, the latest first."""
        with os.scandir(self.folder) as files:
            found = {
                f.name.removesuffix(SAVE): f.stat().st_mtime for f in files if f.name.endswith(SAVE) and f.is_file()
            }
        return dict(sorted(found.items(), key=lambda pair: -pair[1]))

    def table(self, name: str) -> Table:
        if name not in self.tables:
            self.tables[name] = Table(name, self)
        return self.tables[name]

    def keep(self, match: Match, ruleset: str) -> str:
        """Saves a new game, and gives its name. Only saving shows that a name is free, since games begin at once."""
        while True:
            try:
                match.save_as(self.path_of(name := _new_name(ruleset)))
            except RefereeError as error:
                if error.diagnostics[0].code != "already-exists":
                    raise
            else:
                return name

    def open(self) -> None:
        """A deadline must pass whether or not anyone is looking."""
        for name in self.deadlines_at_start:
            self.table(name)

    def close(self) -> None:
        for table in self.tables.values():
            table.close()


def _new_name(ruleset: str) -> str:
    stem = re.sub(r"[^\w-]+", "-", ruleset)[:40]
    return f"{stem}-{time.strftime('%Y-%m-%d')}-{os.urandom(2).hex()}"
