"""`for` over a list, a range or a map, and comprehensions, which compile to the same loops."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import pairwise

from referee.checker import ir
from referee.checker.effects import effects_in
from referee.checker.program import Effect
from referee.compiler import nodes
from referee.compiler.arithmetic import within_digits
from referee.compiler.image import Mode
from referee.compiler.writer import Writer
from referee.runtime.operations import lists


@contextmanager
def looping(writer: Writer, clause: ir.Clause, work: Iterable[ir.Node] | None) -> Iterator[ast.For]:
    """What is emitted inside runs for each item that meets the conditions. Each turn pays for `work`."""
    symbols = [variable.symbol for variable in clause.variables]
    if isinstance(clause.source, ir.Operation) and clause.source.operation is lists.whole_range:
        low, high = writer.operands(clause.source.arguments)
        source: ast.expr = nodes.call("range", low, nodes.binary(high, "+", nodes.literal(1)))
    else:
        source = writer.expression(clause.source)
    if len(symbols) == 2:
        loop = ast.For(nodes.unpack(symbols), nodes.call(nodes.attribute(source, "items")), [], [])
    else:
        loop = ast.For(nodes.target(symbols[0]), source, [], [])
    with writer.nested() as loop.body:
        if work is not None:
            writer.pay_for([*clause.conditions, *work])
        for condition in clause.conditions:
            writer.emit(nodes.when(nodes.negated(writer.expression(condition)), [ast.Continue()]))
        yield loop
    writer.emit(loop)


def gather(writer: Writer, node: ir.Gather, may_miss: bool = False) -> ast.expr:
    starts: dict[str, ast.expr] = {
        "list": ast.List([], ast.Load()),
        "map": nodes.call("Map"),
        "count": nodes.literal(0),
        "sum": nodes.literal(0),
        "any": nodes.literal(False),
        "all": nodes.literal(True),
        "first": nodes.literal(None),
    }
    # A list or map that is half built at a point of chance is shared by every outcome, so it must not change.
    frozen = writer.mode is Mode.ODDS and bool(effects_in([node]) & (Effect.DRAWS | Effect.ASKS))
    result = writer.keep(nodes.pack([]) if frozen and node.into == "list" else starts[node.into])
    work = [part for part in (node.key, node.item) if part]
    with ExitStack() as blocks:
        loops = [
            blocks.enter_context(looping(writer, clause, [later.source] if later else work))
            for clause, later in zip(node.clauses, [*node.clauses[1:], None], strict=True)
        ]
        _take(writer, node, result, frozen)
    if node.into in ("any", "all", "first"):
        for outer, inner in pairwise(loops):  # a `break` leaves them all
            inner.orelse = [ast.Continue()]
            outer.body.append(ast.Break())
    if node.into == "first" and not may_miss:
        writer.fail_if(nodes.is_none(result), "op_first", nodes.name("meter"), nodes.pack([]))
    if node.into in ("list", "map"):
        return nodes.call(f"meter.made_{node.into}", result)
    return within_digits(writer, result) if node.into == "sum" else result


def _take(writer: Writer, node: ir.Gather, result: ast.Name, frozen: bool) -> None:
    if node.key:
        key, value = writer.operands([node.key, node.item])
        if frozen:
            writer.emit(nodes.assign(result.id, nodes.call("op_with_key", nodes.name("meter"), result, key, value)))
        else:
            writer.emit(nodes.assign_item(result, writer.atom(key), value))
        return
    item = writer.expression(node.item)
    if node.into == "list" and frozen:
        writer.emit(nodes.assign(result.id, nodes.call("op_joined", nodes.name("meter"), result, nodes.pack([item]))))
    elif node.into == "list":
        writer.do(f"{result.id}.append", item)
    elif node.into == "count":
        writer.atom(item)
        writer.emit(nodes.assign(result.id, nodes.binary(result, "+", nodes.literal(1))))
    elif node.into == "sum":
        writer.emit(nodes.assign(result.id, nodes.binary(result, "+", item)))
    elif node.into == "first":
        writer.emit(nodes.assign(result.id, item), ast.Break())
    else:
        found = [nodes.assign(result.id, nodes.literal(node.into == "any")), ast.Break()]
        writer.emit(nodes.when(item if node.into == "any" else nodes.negated(item), found))
