"""Single rulings. Any question on the way is answered by a bot."""

import re
from collections.abc import Sequence

from referee.checker.entries import Snippet
from referee.compiler.image import Mode
from referee.diagnostics import failure
from referee.game.launch import Launch, prepare
from referee.game.seating import HOST, Players, seat_names
from referee.game.session import Session, key_for, stream_for
from referee.pipeline import Build
from referee.runtime.chance import Chance, Scripted
from referee.runtime.types import Value

_MOST_REMEMBERED = 256


class Rulings:
    def __init__(self, build: Build, max_steps: int) -> None:
        self.build = build
        self.max_steps = max_steps
        self._launches: dict[tuple[object, ...], Launch] = {}

    def launch(self, mode: Mode, expression: str, players: Players) -> Launch:
        image = self.build.image(mode)
        names = seat_names(image.program, players, enforce=False)
        key = (mode, expression, *names)
        return self._launches.get(key) or self._keep(
            key, prepare(image, Snippet.named("<expression>", expression), names)
        )

    def prepare(
        self, expression: str, players: Players, dice: Sequence[int] | None, seed: int | None, explain: bool = False
    ) -> Session:
        """A session that `finish` will run, so that the caller still has it if the rules fail."""
        mode = Mode.TRACE if explain else Mode.FAST if dice is None else Mode.TABLE
        launch = self.launch(mode, expression, players)
        random = stream_for(seed)
        chance = Chance(random) if dice is None else Scripted(dice, None, random)
        return launch.session({*launch.players, HOST}, key_for(seed), chance, self.max_steps)

    def _keep(self, key: tuple[object, ...], launch: Launch) -> Launch:
        if len(self._launches) >= _MOST_REMEMBERED:
            self._launches.clear()
        self._launches[key] = launch
        return launch


def read_faces(text: str) -> list[int]:
    """Dice as they were really rolled, like `80,10`."""
    faces = text.replace(",", " ").split()
    if not all(re.fullmatch(r"[-+]?[0-9]{1,20}", face) for face in faces):
        raise failure("wrong-dice", "Give the faces as whole numbers, like 80,10.")
    return [100 if face == "00" else int(face) for face in faces]


def finish(session: Session) -> Value:
    session.start()
    session.run_bots()
    return session.result
