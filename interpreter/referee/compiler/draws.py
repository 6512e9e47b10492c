"""`roll`, `roll_each`, `pick` and `shuffle`. In the fast mode, a few plain dice are written out in place."""

import ast
from functools import reduce

from referee.checker import ir
from referee.compiler import nodes
from referee.compiler.image import Mode
from referee.compiler.writer import Writer
from referee.runtime.dice import Dice, Die
from referee.runtime.types import Value

_MOST_INLINED = 10


def draw(writer: Writer, node: ir.Draw) -> ast.expr:
    dice = known_value(node.operand)
    if writer.mode is Mode.FAST and node.way == "roll" and isinstance(dice, Dice) and _is_plain(dice):
        return _inlined(writer, dice)
    return nodes.call(f"machine.{node.way}", writer.expression(node.operand), writer.value(node.span))


def known_value(node: ir.Expression) -> Value:
    return node.value if isinstance(node, ir.Const) else node.constant.value if isinstance(node, ir.Global) else None


def _is_plain(dice: Dice) -> bool:
    few = sum(pool.size for pool in dice.pools) <= _MOST_INLINED
    return few and not any(pool.explodes or pool.keep is not None for pool in dice.pools)


def _inlined(writer: Writer, dice: Dice) -> ast.expr:
    terms, bonus = [], dice.bonus
    for pool in dice.pools:
        for _ in range(pool.size):
            face, offset = _face(writer, pool.die)
            terms.append(face if pool.factor == 1 else nodes.binary(face, "*", nodes.literal(pool.factor)))
            bonus += offset * pool.factor
    if bonus or not terms:
        terms.append(nodes.literal(bonus))
    return reduce(lambda total, term: nodes.binary(total, "+", term), terms)


def _face(writer: Writer, die: Die) -> tuple[ast.expr, int]:
    """One die, less a constant that is added once for them all."""
    place = nodes.call("floor", nodes.binary(nodes.call("random"), "*", nodes.literal(float(len(die.faces)))))
    if isinstance(die.faces, range) or list(die.faces) == list(range(die.lowest, die.lowest + len(die.faces))):
        return place, die.lowest
    return nodes.subscript(writer.value(die.faces), place), 0
