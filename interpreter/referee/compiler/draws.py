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
    if writer.mode is Mode.ODDS:
        return writer.fork(nodes.call(f"odds.{node.way}", *writer.atoms([node.operand])))
    if writer.mode in (Mode.FAST, Mode.BOTS) and node.way == "roll" and isinstance(dice, Dice) and _is_plain(dice):
        return _inlined(writer, dice)
    return nodes.call(f"draws.{node.way}", writer.expression(node.operand), writer.value(node.span))


def known_value(node: ir.Expression) -> Value:
    return node.value if isinstance(node, ir.Const) else node.constant.value if isinstance(node, ir.Global) else None


def _is_plain(dice: Dice) -> bool:
    few = sum(pool.size for pool in dice.pools) <= _MOST_INLINED
    return few and not any(pool.explodes for pool in dice.pools)


def _inlined(writer: Writer, dice: Dice) -> ast.expr:
    terms, bonus = [], dice.bonus
    for pool in dice.pools:
        faces = [_face(writer, pool.die) for _ in range(pool.size)]
        kept = pool.size if pool.keep is None else min(pool.keep, pool.size)
        counted = [face for face, _ in faces]
        if kept < pool.size:
            ordered = nodes.call("sorted", nodes.pack(counted))
            ends = (None, nodes.literal(kept)) if pool.keeps_lowest else (nodes.literal(pool.size - kept), None)
            counted = [nodes.call("sum", nodes.subscript(ordered, ast.Slice(*ends)))]
        terms += [each if pool.factor == 1 else nodes.binary(each, "*", nodes.literal(pool.factor)) for each in counted]
        bonus += sum(offset for _, offset in faces[:kept]) * pool.factor
    if bonus or not terms:
        terms.append(nodes.literal(bonus))
    return reduce(lambda total, term: nodes.binary(total, "+", term), terms)


def _face(writer: Writer, die: Die) -> tuple[ast.expr, int]:
    """One die, less a constant that is added once for them all."""
    place = nodes.call("floor", nodes.binary(nodes.call("random"), "*", nodes.literal(float(len(die.faces)))))
    if isinstance(die.faces, range) or list(die.faces) == list(range(die.lowest, die.lowest + len(die.faces))):
        return place, die.lowest
    return nodes.subscript(writer.value(die.faces), place), 0
