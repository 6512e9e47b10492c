"""Questions and `together`, where the rules wait for people: each is a `yield from`."""

import ast

from referee.checker import ir
from referee.compiler import nodes
from referee.compiler.expressions import type_value
from referee.compiler.writer import Writer
from referee.runtime.questions import Asking


def ask(writer: Writer, node: ir.Ask) -> None:
    nothing = ir.Const(node.span, node.form, None)
    seat, options, taking, prompt = writer.atoms(
        [node.seat, node.options or nothing, node.taking or nothing, node.prompt]
    )
    opened = question(writer, node, [seat, prompt, type_value(writer, node.form), options, taking], with_bot=True)
    writer.emit(nodes.assign(node.variable.symbol, ast.YieldFrom(nodes.call("machine.ask", opened))))


def question(writer: Writer, node: ir.Ask, parts: list[ast.expr], with_bot: bool) -> ast.expr:
    """`parts` are the seat, the prompt, the form, the options and how many are taken."""
    if node.options:
        writer.do("meter.weigh", parts[3])
    choices = []
    for choice in node.choices:
        narrowed = _giving(writer, choice.earlier, choice.options)
        choices.append(nodes.call("Choice", nodes.literal(choice.name), writer.value(choice.field), narrowed))
    check: ast.expr = nodes.literal(None)
    if node.checks:
        with writer.inner_function([node.candidate.symbol]) as check:
            writer.statements(node.checks)
    bot = _giving(writer, [], node.bot.answer) if node.bot and with_bot else nodes.literal(None)
    asking = asking_of(writer, node)
    return nodes.call("OpenQuestion", asking, *parts, nodes.pack(choices), check, bot)


def asking_of(writer: Writer, node: ir.Ask) -> ast.expr:
    return writer.value(Asking(node.variable.name, node.span, node.optional))


def _giving(writer: Writer, parameters: list[ir.Variable], value: ir.Expression) -> ast.expr:
    with writer.inner_function(parameter.symbol for parameter in parameters) as function:
        writer.emit(ast.Return(writer.expression(value)))
    return function


def together(writer: Writer, node: ir.Together) -> None:
    items = writer.atom(writer.expression(node.source))
    carried = [variable.symbol for variable in node.carried]
    variables = nodes.pack(map(nodes.name, carried))
    with writer.inner_function([node.variable.symbol, *carried]) as branch:
        writer.branch_result = variables
        writer.pay_for(node.body)
        writer.statements(node.body)
        writer.emit(ast.Return(variables), ast.Expr(ast.Yield()))  # a generator even if it never asks
    run = nodes.call("machine.together", branch, items, *merge_arguments(writer, node), variables)
    writer.emit(ast.Assign([nodes.unpack(carried)], ast.YieldFrom(run)))


def merge_arguments(writer: Writer, node: ir.Together) -> list[ast.expr]:
    """The state and the variables that the branches can change, and where each is changed."""
    writes = {part.variable.name: part.span for part in ir.walk(node.body) if isinstance(part, ir.Assign)}
    writes |= {part.field.name: part.span for part in ir.walk(node.body) if isinstance(part, ir.Store)}
    return [writer.value(each) for each in (tuple(node.changed), tuple(v.name for v in node.carried), writes)]
