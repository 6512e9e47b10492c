"""The four ways that rules draw on chance. Each pays for its work, and is noted if there is a trace."""

from referee.diagnostics import Span
from referee.runtime.chance import Chance
from referee.runtime.dice import Dice, as_dice
from referee.runtime.faults import nothing_to_pick
from referee.runtime.meter import Meter
from referee.runtime.trace import Trace, brief
from referee.runtime.types import Value


class Draws:
    def __init__(self, chance: Chance, meter: Meter, trace: Trace | None) -> None:
        self.chance = chance
        self.meter = meter
        self.trace = trace

    def roll(self, dice: Dice | int, span: Span) -> int:
        faces: list[int] = []
        total = sum(self.chance.throw(dice, faces)) + as_dice(dice).bonus
        self._threw("roll", dice, faces, total, span)
        return total

    def roll_each(self, dice: Dice | int, span: Span) -> tuple[int, ...]:
        faces: list[int] = []
        results = tuple(sorted(self.chance.throw(dice, faces), reverse=True))
        self._threw("roll_each", dice, faces, results, span)
        return results

    def _threw(self, way: str, dice: Dice | int, faces: list[int], result: Value, span: Span) -> None:
        self.meter.charge(4 + 2 * len(faces))
        if self.trace:
            detail = "" if faces in ([], [result]) else f"faces {brief(tuple(faces))}"
            self.trace.note("roll", f"{way} {dice}", span, result, detail)

    def pick(self, items: tuple[Value, ...], span: Span) -> Value:
        if not items:
            raise nothing_to_pick()
        return self._picked("pick from", items, self.chance.pick(items), span)

    def shuffle(self, items: tuple[Value, ...], span: Span) -> Value:
        self.meter.charge(2 * len(items))
        return self._picked("shuffle", items, self.chance.shuffle(items), span)

    def _picked(self, way: str, items: tuple[Value, ...], result: Value, span: Span) -> Value:
        if self.trace:
            self.trace.note("pick", f"{way} {brief(self.meter.weigh(items))}", span, result)
        return result
