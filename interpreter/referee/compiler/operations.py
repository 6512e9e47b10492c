"""Calls into runtime.operations, except for the common cases that are quicker written out in place.

Work on a short list of simple values costs no more than any other node, so it is not charged by its size.
"""

import ast
from collections.abc import Callable

from referee.checker import ir
from referee.checker.typing_rules import is_light, is_numeric
from referee.compiler import interface, nodes
from referee.compiler.facts import is_flat
from referee.compiler.loops import gathering
from referee.compiler.writer import NODES_A_STEP, Writer
from referee.runtime.meter import Meter
from referee.runtime.operations import lists, maps, numbers
from referee.runtime.operations.registry import Operation
from referee.runtime.types import ListOf, Whole
from referee.runtime.values import Map


def operation(writer: Writer, node: ir.Operation) -> ast.expr:
    inlined = _INLINED[node.operation](writer, node) if node.operation in _INLINED else None
    return inlined or called(writer, node, *writer.operands(node.arguments))


def called(writer: Writer, node: ir.Operation, *arguments: ast.expr) -> ast.Call:
    meter = interface.OVERHEAD if node in writer.overhead else interface.METER
    return nodes.call(nodes.name(f"op_{node.operation.name}"), nodes.name(meter), *arguments)


def element(writer: Writer, node: ir.Operation, missing: ast.expr | None = None) -> ast.expr:
    """An item of a list by its place, or the first or last. If there is none, it gives `missing` or else fails."""
    items, *place = writer.atoms(node.arguments)
    index: ast.expr
    if not place:
        is_there, index = items, nodes.literal(0 if node.operation is lists.first else -1)
    else:
        is_there, index = (
            nodes.between(nodes.literal(1), place[0], nodes.call(len, items)),
            nodes.binary(place[0], "-", nodes.literal(1)),
        )
    return ast.IfExp(is_there, nodes.subscript(items, index), missing or called(writer, node, items, *place))


def _pay_by_size(writer: Writer, items: ast.expr) -> None:
    known, size = writer.known(items), nodes.call(len, items)
    if known is None or len(known) > NODES_A_STEP:
        writer.fail_if(nodes.binary(size, ">", nodes.literal(NODES_A_STEP)), Meter.items, size)


def _if_short(writer: Writer, node: ir.Operation, quick: ast.expr, *arguments: ast.expr, fewest: int = 0) -> ast.expr:
    is_short = nodes.between(nodes.literal(fewest), nodes.call(len, arguments[0]), nodes.literal(NODES_A_STEP))
    return ast.IfExp(is_short, quick, called(writer, node, *arguments))


def _has_flat_items(items: ir.Expression) -> bool:
    return isinstance(items.type, ListOf) and is_flat(items.type.item)


def _first(writer: Writer, node: ir.Operation) -> ast.expr:
    """`min` and `max` with `by` are the first of a sorted list. One pass finds that without sorting."""
    match node.arguments[0]:
        case ir.Operation(
            operation=lists.ordered_by,
            arguments=[ir.Gather(item=ir.Build(parts=[item, key])) as pairs, ir.Const(value=descending)],
        ) if is_numeric(key.type):
            best, record = writer.keep(nodes.literal(None)), writer.keep(nodes.literal(None))
            with gathering(writer, pairs):
                candidate, score = writer.atoms([item, key])
                beats = nodes.binary(
                    nodes.is_none(record), "or", nodes.binary(score, ">" if descending else "<", record)
                )
                writer.emit(nodes.when(beats, [nodes.assign(best.id, candidate), nodes.assign(record.id, score)]))
            return ast.IfExp(nodes.is_none(record), called(writer, node, nodes.pack([])), best)
    return element(writer, node)


def _extreme(writer: Writer, node: ir.Operation) -> ast.expr | None:
    listed, is_least = node.arguments[0], node.operation is lists.least
    if not is_numeric(node.type):
        return None
    if isinstance(listed, ir.Build) and len(listed.parts) == 2:
        left, right = writer.atoms(listed.parts)
        return ast.IfExp(nodes.binary(left, "<=" if is_least else ">=", right), left, right)
    (items,) = writer.atoms([listed])
    return _if_short(writer, node, nodes.call(min if is_least else max, items), items, fewest=1)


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
    if not (isinstance(one, ir.Build) and len(one.parts) == 1 and is_flat(one.parts[0].type)):
        return None
    items, unwanted = writer.atoms([node.arguments[0], *one.parts])
    _pay_by_size(writer, items)
    failing = ast.Expr(called(writer, node, items, nodes.pack([unwanted])))
    writer.emit(nodes.when(nodes.negated(nodes.binary(unwanted, "in", items)), [failing]))
    rest = writer.keep(ast.List([ast.Starred(items, ast.Load())], ast.Load()))
    writer.do(nodes.attribute(rest, "remove"), unwanted)
    return writer.keep(nodes.call(tuple, rest))


def _with_item(writer: Writer, node: ir.Operation) -> ast.expr:
    items, place, value = writer.atoms(node.arguments)
    is_outside = nodes.negated(nodes.between(nodes.literal(1), place, nodes.call(len, items)))
    writer.emit(nodes.when(is_outside, [ast.Expr(called(writer, node, items, place, value))]))
    _pay_by_size(writer, items)
    changed = writer.keep(ast.List([ast.Starred(items, ast.Load())], ast.Load()))
    writer.emit(nodes.assign_item(changed, nodes.binary(place, "-", nodes.literal(1)), value))
    return writer.keep(nodes.call(tuple, changed))


def _with_key(writer: Writer, node: ir.Operation) -> ast.expr | None:
    if not is_flat(node.arguments[1].type):
        return None
    pairs, key, value = writer.atoms(node.arguments)
    changed = writer.keep(nodes.call(Map, pairs))
    writer.emit(nodes.assign_item(changed, key, value))
    _pay_by_size(writer, changed)
    return changed


def _joined(writer: Writer, node: ir.Operation) -> ast.expr:
    left, right = writer.operands(node.arguments)
    both = writer.keep(nodes.binary(left, "+", right))
    _pay_by_size(writer, both)
    return both


def _slice(writer: Writer, node: ir.Operation) -> ast.expr:
    items, count = writer.atoms(node.arguments)
    end = ast.IfExp(nodes.binary(count, ">", nodes.literal(0)), count, nodes.literal(0))
    part = ast.Slice(None, end) if node.operation is lists.take else ast.Slice(end, None)
    return _if_short(writer, node, nodes.subscript(items, part), items, count)


def _following(writer: Writer, node: ir.Operation) -> ast.expr | None:
    if not _has_flat_items(node.arguments[1]):
        return None
    wanted, items = writer.atoms(node.arguments)
    _pay_by_size(writer, items)
    from_end = nodes.binary(
        nodes.binary(nodes.method(items, "index", wanted), "+", nodes.literal(1)), "-", nodes.call(len, items)
    )
    return ast.IfExp(
        nodes.binary(wanted, "in", items), nodes.subscript(items, from_end), called(writer, node, wanted, items)
    )


def _rearranged(writer: Writer, node: ir.Operation) -> ast.expr | None:
    if not _has_flat_items(node.arguments[0]):
        return None
    (items,) = writer.atoms(node.arguments)
    quick = (
        nodes.call(sorted, items)
        if node.operation is lists.ordered
        else nodes.method(nodes.name("dict"), "fromkeys", items)
    )
    return _if_short(writer, node, nodes.call(tuple, quick), items)


def _of_map(writer: Writer, node: ir.Operation) -> ast.expr:
    (pairs,) = writer.atoms(node.arguments)
    return _if_short(writer, node, nodes.call(tuple, nodes.method(pairs, node.operation.name)), pairs)


def _value_at(writer: Writer, node: ir.Operation) -> ast.expr | None:
    return nodes.subscript(*writer.operands(node.arguments)) if is_light(node.arguments[1].type) else None


def _membership(writer: Writer, node: ir.Operation) -> ast.expr | None:
    if not is_flat(node.arguments[0].type):
        return None
    item, holder = writer.atoms(node.arguments)
    if node.operation is lists.contains:
        _pay_by_size(writer, holder)
    return nodes.binary(item, "in", holder)


_INLINED: dict[Operation, Callable[[Writer, ir.Operation], ast.expr | None]] = {
    lists.item: element,
    lists.last: element,
    lists.first: _first,
    lists.least: _extreme,
    lists.most: _extreme,
    lists.without: _without,
    lists.with_item: _with_item,
    lists.joined: _joined,
    lists.take: _slice,
    lists.drop: _slice,
    lists.following: _following,
    lists.ordered: _rearranged,
    lists.distinct: _rearranged,
    lists.contains: _membership,
    lists.count: lambda writer, node: nodes.call(len, *writer.operands(node.arguments)),
    lists.weighed: lambda writer, node: writer.expression(node.arguments[0]) if is_flat(node.type) else None,
    maps.has_key: _membership,
    maps.value_at: _value_at,
    maps.with_key: _with_key,
    maps.keys: _of_map,
    maps.values: _of_map,
    numbers.between: _between,
    numbers.clamp: _clamp,
    numbers.rank: lambda writer, node: nodes.attribute(writer.expression(node.arguments[0]), "rank"),
}
