"""Single rulings. Any question on the way is answered by a bot."""

from collections.abc import Mapping, Sequence
from random import Random

from referee.checker.entries import Snippet, call_entry
from referee.checker.program import PURE, Effect, Function
from referee.compiler.image import Mode
from referee.compiler.machine import Machine
from referee.compiler.tracebacks import RULE_ERRORS
from referee.diagnostics import failure, listed, suggest
from referee.game.launch import Launch, compiled, prepare
from referee.game.seating import HOST, Players, seat_names
from referee.game.session import Session, key_for
from referee.pipeline import Build
from referee.runtime.chance import Chance, Scripted
from referee.runtime.reading import Misread, Reader
from referee.runtime.types import Value

_MOST_REMEMBERED = 256
_NEEDS_A_GAME = ~(PURE | Effect.DRAWS)


class Rulings:
    def __init__(self, build: Build, max_steps: int) -> None:
        self.build = build
        self.max_steps = max_steps
        self._launches: dict[tuple[object, ...], Launch] = {}
        self._idle: list[Machine] = []  # for calls that touch no state, which can share one in turn

    def launch(self, mode: Mode, expression: str, players: Players) -> Launch:
        image = self.build.image(mode)
        names = seat_names(image.program, players, enforce=False)
        key = (mode, expression, *names)
        return self._launches.get(key) or self._keep(
            key, prepare(image, Snippet.named("<expression>", expression), names)
        )

    def prepare(
        self,
        expression: str,
        players: Players,
        dice: Sequence[int] | None,
        seed: int | None,
        explain: bool = False,
    ) -> Session:
        """A session that `finish` will run, so that the caller still has it if the rules fail."""
        mode = Mode.TRACE if explain else Mode.FAST if dice is None else Mode.TABLE
        launch = self.launch(mode, expression, players)
        random = Random(None if seed is None else f"{seed:x}").random
        chance = Chance(random) if dice is None else Scripted(dice, None, random)
        return launch.session({*launch.players, HOST}, key_for(seed), chance, self.max_steps)

    def call(self, name: str, positional: Sequence[object], named: Mapping[str, object]) -> Value:
        key = (name, len(positional), *named)
        launch = self._launches.get(key) or self._keep(key, self._calling(name, len(positional), list(named)))
        function = launch.function
        if function.effects & _NEEDS_A_GAME:
            session = launch.session({*launch.players, HOST}, key_for(None), Chance(Random().random), self.max_steps)
            session.start(lambda: self._arguments(session.machine, function, [*positional, *named.values()]))
            session.run_bots()
            return session.result
        try:
            machine = self._idle.pop()
        except IndexError:
            machine = Machine(launch.image, self.max_steps)
        try:
            machine.load(launch.unit)
            machine.meter.restart()
            return machine.meter.printed(
                machine.call(function, *self._arguments(machine, function, [*positional, *named.values()]))
            )
        except RULE_ERRORS as error:
            raise machine.explained(error) from None
        finally:
            self._idle.append(machine)

    def _keep(self, key: tuple[object, ...], launch: Launch) -> Launch:
        if len(self._launches) >= _MOST_REMEMBERED:
            self._launches.clear()
            self._idle.clear()
        self._launches[key] = launch
        return launch

    def _calling(self, name: str, positional: int, named: list[str]) -> Launch:
        image = self.build.image(Mode.FAST)
        rules = {key: rule for key, rule in image.program.names.items() if isinstance(rule, Function)}
        if name not in rules:
            raise failure("unknown-name", f"There is no rule or lookup `{name}`.", help=suggest(str(name), rules))
        rule = rules[name]
        known = [parameter.name for parameter in rule.parameters]
        names = known[:positional] + named
        missing = [p.name for p in rule.parameters if p.name not in names and p not in rule.defaults]
        if missing or positional > len(known) or len(set(names).intersection(known)) < len(names):
            message = f"`{name}` takes {listed(known)}, but is given {positional} by place and {listed(named)} by name."
            raise failure("wrong-arguments", message, rule.span)
        function = call_entry(image.program, rule, names)
        return Launch(image, function, compiled(image, function), seat_names(image.program, None), {})

    def _arguments(self, machine: Machine, function: Function, given: list[object]) -> list[Value]:
        reader = Reader(machine.program.dice, machine.census, spelled=False)
        values = []
        for parameter, data in zip(function.parameters, given, strict=True):
            try:
                values.append(reader.read(parameter.type, data))
            except Misread as misread:
                message = f"`{parameter.name}` cannot be that. {misread.message}"
                raise failure("wrong-type", message, parameter.span, misread.help) from None
        return values


def finish(session: Session) -> Value:
    session.start()
    session.run_bots()
    return session.result
