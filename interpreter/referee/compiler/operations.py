"""Calls into runtime.operations, except for the few common cases that are quicker written out in place."""

import ast
from collections.abc import Callable

from referee.checker import ir
from referee.checker.typing_rules import is_light, is_numeric
from referee.compiler import nodes
from referee.compiler.draws import known_value
from referee.compiler.writer import Writer
from referee.runtime.types import Whole

_SHORT_LIST = 16


def operation(writer: Writer, node: ir.Operation) -> ast.expr:
    inlined = _INLINED[node.operation.name](writer, node) if node.operation.name in _INLINED else None
    return inlined or _called(node.operation.name, *writer.operands(node.arguments))


def _called(name: str, *arguments: ast.expr) -> ast.expr:
    return nodes.call(f"op_{name}", nodes.name("meter"), *arguments)


def _extreme(writer: Writer, node: ir.Operation) -> ast.expr | None:
    pair = node.arguments[0]
    if not (isinstance(pair, ir.Build) and len(pair.parts) == 2 and is_numeric(node.type)):
        return None
    left, right = writer.atoms(pair.parts)
    return ast.IfExp(nodes.binary(left, "<=" if node.operation.name == "least" else ">=", right), left, right)


def _between(writer: Writer, node: ir.Operation) -> ast.expr:
    value, low, high = writer.atoms(node.arguments)
    return nodes.between(low, value, high)


def _clamp(writer: Writer, node: ir.Operation) -> ast.expr | None:
    if not (isinstance(node.type, Whole) and node.type.low is not None and node.type.low <= node.type.high):
        return None
    value, low, high = writer.atoms(node.arguments)
    return ast.IfExp(nodes.binary(value, "<", low), low, ast.IfExp(nodes.binary(value, ">", high), high, value))


def _without(writer: Writer, node: ir.Operation) -> ast.expr | None:
    one = node.arguments[1]
    if not (isinstance(one, ir.Build) and len(one.parts) == 1 and is_light(one.parts[0].type)):
        return None
    items, unwanted = writer.atoms([node.arguments[0], *one.parts])
    writer.pay_by_size(items)
    missing = nodes.negated(nodes.binary(unwanted, "in", items))
    writer.emit(nodes.when(missing, [ast.Expr(_called("without", items, nodes.pack([unwanted])))]))  # which fails
    rest = writer.keep(ast.List([ast.Starred(items, ast.Load())], ast.Load()))
    writer.do(f"{rest.id}.remove", unwanted)
    return writer.keep(nodes.call("tuple", rest))


def _joined(writer: Writer, node: ir.Operation) -> ast.expr:
    left, right = writer.operands(node.arguments)
    both = writer.keep(nodes.binary(left, "+", right))
    writer.pay_by_size(both)
    return both


def _first(writer: Writer, node: ir.Operation) -> ast.expr:
    items = writer.keep(writer.expression(node.arguments[0]))
    return ast.IfExp(items, nodes.subscript(items, nodes.literal(0)), _called("first", items))


def _value_at(writer: Writer, node: ir.Operation) -> ast.expr | None:
    return nodes.subscript(*writer.operands(node.arguments)) if is_light(node.arguments[1].type) else None


def _membership(writer: Writer, node: ir.Operation) -> ast.expr | None:
    known = known_value(node.arguments[1])
    is_quick = node.operation.name == "has_key" or (isinstance(known, tuple) and len(known) < _SHORT_LIST)
    if not is_light(node.arguments[0].type):
        return None
    item, holder = writer.operands(node.arguments) if is_quick else writer.atoms(node.arguments)
    if not is_quick:
        writer.pay_by_size(holder)
    return nodes.binary(item, "in", holder)


_INLINED: dict[str, Callable[[Writer, ir.Operation], ast.expr | None]] = {
    "least": _extreme,
    "most": _extreme,
    "between": _between,
    "clamp": _clamp,
    "without": _without,
    "joined": _joined,
    "first": _first,
    "value_at": _value_at,
    "has_key": _membership,
    "contains": _membership,
    "count": lambda writer, node: nodes.call("len", *writer.operands(node.arguments)),
    "rank": lambda writer, node: nodes.attribute(writer.expression(node.arguments[0]), "rank"),
}
