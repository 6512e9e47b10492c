"""Assignment, control flow, messages, questions and `together`."""

import ast

from referee.checker import ir
from referee.compiler import nodes
from referee.compiler.expressions import test, type_value
from referee.compiler.loops import looping
from referee.compiler.writer import Writer
from referee.runtime.questions import Asking

# Python nests each `else if` in the one before, and cannot compile very many.
_LONGEST_CHAIN = 25


def assign(writer: Writer, node: ir.Assign) -> None:
    value = writer.expression(node.value)
    if node.variable.name:
        value = writer.note("change", node.variable.name, node.span, value)
    writer.emit(nodes.assign(node.variable.symbol, value))


def store(writer: Writer, node: ir.Store) -> None:
    field = node.field
    if node.owner is None:
        value = writer.expression(node.value)
        writer.set_global(field.symbol, value if node.quiet else writer.note("change", field.name, node.span, value))
        return
    owner, value = writer.operands([node.owner, node.value])
    if field.owner and field.owner.sort == "player":
        owner = writer.atom(owner)
        writer.fail_if(nodes.negated(nodes.attribute(owner, "rank")), "host_has_no_state")
    if writer.traces and not node.quiet:
        value = writer.atom(value)
        writer.do("trace.changed", nodes.literal(field.name), owner, writer.value(node.span), value)
    writer.emit(nodes.assign_item(nodes.name(field.symbol), owner, value))


def if_statement(writer: Writer, node: ir.If) -> None:
    branches = node.branches
    if len(branches) <= _LONGEST_CHAIN:
        _chain(writer, branches, node.otherwise)
        return
    undecided = writer.keep(nodes.literal(True))
    for branch in [*branches, None]:
        with writer.nested() as attempt:
            if branch is None:
                writer.statements(node.otherwise)
            else:
                condition = test(writer, branch.condition, "if")
                with writer.nested() as body:
                    writer.emit(nodes.assign(undecided.id, nodes.literal(False)))
                    writer.statements(branch.body)
                writer.emit(nodes.when(condition, body))
        writer.emit(nodes.when(undecided, attempt))


def _chain(writer: Writer, branches: list[ir.Branch], otherwise: list[ir.Statement]) -> None:
    if not branches:
        writer.statements(otherwise)
        return
    condition = test(writer, branches[0].condition, "if")
    with writer.nested() as body:
        writer.statements(branches[0].body)
    with writer.nested() as rest:
        _chain(writer, branches[1:], otherwise)
    writer.emit(nodes.when(condition, body, rest))


def for_statement(writer: Writer, node: ir.For) -> None:
    outer, writer.branch_result = writer.branch_result, None
    with looping(writer, node.clause, node.body):
        writer.statements(node.body)
    writer.branch_result = outer


def while_statement(writer: Writer, node: ir.While) -> None:
    outer, writer.branch_result = writer.branch_result, None
    with writer.nested() as body:
        if node.condition:
            writer.emit(nodes.when(nodes.negated(test(writer, node.condition, "while")), [ast.Break()]))
        writer.pay_for([node.condition, *node.body] if node.condition else node.body)
        writer.statements(node.body)
    writer.emit(ast.While(nodes.literal(True), body, []))
    writer.branch_result = outer


def exit_statement(writer: Writer, node: ir.Exit) -> None:
    if node.word == "stop":
        writer.emit(ast.Break())
    elif node.word == "skip":
        writer.emit(ast.Return(writer.branch_result) if writer.branch_result else ast.Continue())
    elif node.value is None:
        writer.emit(ast.Return(None))
    else:
        value = writer.expression(node.value)
        is_noted = node.span.text.startswith("give") and writer.function.role != "entry"
        writer.emit(ast.Return(writer.note("give", "give", node.span, value) if is_noted else value))


def do(writer: Writer, node: ir.Do) -> None:
    writer.emit(ast.Expr(writer.expression(node.call)))


def require(writer: Writer, node: ir.Require) -> None:
    condition = writer.expression(node.condition)
    with writer.nested() as failure:
        message, *at = writer.operands([node.message, node.at] if node.at else [node.message])
        writer.do("machine.unmet", message, writer.value(node.span), *at)
    writer.emit(nodes.when(nodes.negated(condition), failure))


def emit(writer: Writer, node: ir.Emit) -> None:
    writer.do(f"machine.{node.word}", *writer.operands([node.label, node.value]), writer.value(node.span))


def ask(writer: Writer, node: ir.Ask) -> None:
    nothing = ir.Const(node.span, node.form, None)
    seat, options, taking, prompt = writer.atoms(
        [node.seat, node.options or nothing, node.taking or nothing, node.prompt]
    )
    if node.options:
        writer.do("meter.weigh", options)
    form = type_value(writer, node.form)
    choices = []
    for choice in node.choices:
        narrowed = _giving(writer, choice.earlier, choice.options)
        choices.append(nodes.call("Choice", nodes.literal(choice.name), writer.value(choice.field), narrowed))
    check: ast.expr = nodes.literal(None)
    if node.checks:
        with writer.inner_function([node.candidate.symbol]) as check:
            writer.statements(node.checks)
    bot = _giving(writer, [], node.bot.answer) if node.bot else nodes.literal(None)
    asking = writer.value(Asking(node.variable.name, node.span, node.optional))
    question = nodes.call("OpenQuestion", asking, seat, prompt, form, options, taking, nodes.pack(choices), check, bot)
    writer.emit(nodes.assign(node.variable.symbol, ast.YieldFrom(nodes.call("machine.ask", question))))


def _giving(writer: Writer, parameters: list[ir.Variable], value: ir.Expression) -> ast.expr:
    with writer.inner_function(parameter.symbol for parameter in parameters) as function:
        writer.emit(ast.Return(writer.expression(value)))
    return function


def _written(node: ir.Assign | ir.Store) -> str:
    return node.variable.name if isinstance(node, ir.Assign) else node.field.name


def together(writer: Writer, node: ir.Together) -> None:
    items = writer.atom(writer.expression(node.source))
    carried = [variable.symbol for variable in node.carried]
    with writer.inner_function([node.variable.symbol, *carried]) as branch:
        writer.branch_result = nodes.pack(map(nodes.name, carried))
        writer.pay_for(node.body)
        writer.statements(node.body)
        writer.emit(ast.Return(writer.branch_result), ast.Expr(ast.Yield()))  # a generator even if it never asks
    changed, names = tuple(node.changed), tuple(variable.name for variable in node.carried)
    writes = {_written(part): part.span for part in ir.walk(node.body) if isinstance(part, ir.Assign | ir.Store)}
    run = nodes.call(
        "machine.together",
        branch,
        items,
        writer.value(changed),
        writer.value(names),
        writer.value(writes),
        nodes.pack(map(nodes.name, carried)),
    )
    writer.emit(ast.Assign([nodes.unpack(carried)], ast.YieldFrom(run)))
