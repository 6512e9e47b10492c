"""Dice as values, and their notation. Wherever dice are expected, a plain whole serves too."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from referee.diagnostics import suggest
from referee.runtime import limits
from referee.runtime.faults import Fault, over_limit

# `!` before a lone `=` is the start of `!=`.
_BANG = r"!(?!=(?!=))"
DIE_NOTATION = (
    rf"d(?P<die>[0-9]+|%|[^\W\d_a-z]\w*?)(?P<bang>{_BANG})?"
    rf"(?:k(?P<end>[hl])(?P<keep>[0-9]+))?(?P<late_bang>{_BANG})?(?!\w)"
)
_TERM = (
    rf"\s*(?P<sign>[-+]?)\s*(?:(?P<count>[0-9]*){DIE_NOTATION}(?:\s*[*x×]\s*(?P<factor>[0-9]+))?"
    r"|(?P<bonus>[0-9]+))\s*"
)


class Die(NamedTuple):
    name: str
    faces: range | tuple[int, ...]
    lowest: int
    highest: int

    @classmethod
    def of(cls, name: str, faces: range | tuple[int, ...]) -> Die:
        ends = (faces[0], faces[-1]) if isinstance(faces, range) else faces
        return cls(name, faces, min(ends), max(ends))


_FUDGE = Die.of("F", (-1, 0, 1))


class Pool(NamedTuple):
    """Like dice rolled together: `4d6kh3`."""

    size: int
    die: Die
    explodes: bool = False
    keep: int | None = None
    keeps_lowest: bool = False
    factor: int = 1

    def __str__(self) -> str:
        keep = "" if self.keep is None else f"k{'l' if self.keeps_lowest else 'h'}{self.keep}"
        factor = "" if abs(self.factor) == 1 else f"*{abs(self.factor)}"
        return f"{self.size}d{self.die.name}{'!' * self.explodes}{keep}{factor}"


@dataclass(frozen=True, repr=False)
class Dice:
    pools: tuple[Pool, ...]
    bonus: int = 0

    def __post_init__(self) -> None:
        if max(len(self.pools), sum(pool.size for pool in self.pools)) > limits.DICE:
            raise over_limit("The number of dice in a roll", limits.DICE)
        if any(abs(n) >= limits.TOO_BIG for n in (self.bonus, *(pool.factor for pool in self.pools))):
            raise over_limit("The number of digits in a number", limits.DIGITS)

    def __str__(self) -> str:
        text = "".join(f"{'-' if pool.factor < 0 else '+'}{pool}" for pool in self.pools)
        return (text + (f"{self.bonus:+}" if self.bonus else "")).removeprefix("+")


def as_dice(value: Dice | int) -> Dice:
    return value if isinstance(value, Dice) else Dice((), value)


def add_dice(left: Dice | int, right: Dice | int) -> Dice | int:
    left, right = as_dice(left), as_dice(right)
    total = Dice(left.pools + right.pools, left.bonus + right.bonus)
    return total if total.pools else total.bonus


def scale_dice(dice: Dice | int, factor: int) -> Dice | int:
    dice = as_dice(dice)
    pools = tuple(pool._replace(factor=pool.factor * factor) for pool in dice.pools if factor)
    return add_dice(Dice(pools, dice.bonus * factor), 0)


def read_dice(text: str, custom: Mapping[str, Die]) -> Dice | int:
    """Reads `2d6`, `1d6 + 1d4 - 1`, `2d6*10` or a plain whole."""
    if len(text) > limits.DIGITS:
        raise over_limit("The length of a dice notation", limits.DIGITS)
    text = re.sub(r"(?<![^\W\d])D(?=[0-9%])", "d", text)
    total: Dice | int = 0
    position = 0
    while position == 0 or position < len(text):
        term = re.compile(_TERM).match(text, position)
        if not term or (position and not term["sign"]):
            raise Fault("bad-dice", f"`{text}` is not dice.", "Dice look like `2d6`, `1d8+1` or `4d6kh3`.")
        part = int(term["bonus"]) if term["bonus"] else Dice((_pool(term, custom),))
        total = add_dice(total, scale_dice(part, int(f"{term['sign']}{term['factor'] or 1}")))
        position = term.end()
    return total


def _pool(term: re.Match[str], custom: Mapping[str, Die]) -> Pool:
    die = _die(term["die"], custom)
    explodes = bool(term["bang"] or term["late_bang"])
    if explodes and die.lowest == die.highest:
        message = f"Every face of a d{die.name} is its highest, so it would explode for ever."
        raise Fault("bad-dice", message, "Leave out the `!`.")
    keep = int(term["keep"]) if term["keep"] else None
    return Pool(int(term["count"] or 1), die, explodes, keep, term["end"] == "l")


def _die(name: str, custom: Mapping[str, Die]) -> Die:
    if name == "%" or name.isdigit():
        sides = 100 if name == "%" else int(name)
        if sides < 1:
            raise Fault("bad-dice", "A die needs at least one side.", "Write `d6`, or another size.")
        if sides > limits.SIDES:
            raise over_limit("The number of sides of a die", limits.SIDES)
        return Die.of(str(sides), range(1, sides + 1))
    known = {_FUDGE.name: _FUDGE, **custom}
    if name not in known:
        declare = f"Declare it with its faces: `die {name} = [0, 0, 1]`."
        raise Fault("bad-dice", f"There is no die called `{name}`.", suggest(name, known, declare))
    return known[name]
