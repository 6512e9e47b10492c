"""Questions, messages and `together` in the modes where bots play every seat, so nothing has to wait."""

import ast

from referee.checker import ir
from referee.checker.effects import effects_in
from referee.checker.program import Effect
from referee.checker.typing_rules import is_light
from referee.compiler import nodes, statements
from referee.compiler.asking import asking_of, merge_arguments, question
from referee.compiler.expressions import type_value
from referee.compiler.image import Mode
from referee.compiler.writer import Writer
from referee.runtime.operations import texts
from referee.runtime.types import FLAG, CatalogType, Whole


def emit(writer: Writer, node: ir.Emit) -> None:
    """Nobody reads a message, but working it out may roll dice or find a fault. A view is drawn as in play."""
    if node.word != "tell":
        statements.emit(writer, node)
        return
    for part in (node.label, node.value):
        _work_out(writer, part)


def _work_out(writer: Writer, node: ir.Expression) -> None:
    if isinstance(node, ir.Build) or (isinstance(node, ir.Operation) and node.operation is texts.join):
        for part in node.parts if isinstance(node, ir.Build) else node.arguments:
            _work_out(writer, part)
    elif not isinstance(node, ir.Const | ir.Local | ir.Global) and not (
        isinstance(node, ir.Get) and not node.field.span
    ):
        writer.emit(ast.Expr(writer.expression(node)))


def ask(writer: Writer, node: ir.Ask) -> None:
    _work_out(writer, node.seat)
    nothing = ir.Const(node.span, node.form, None)
    options, taking = writer.atoms([node.options or nothing, node.taking or nothing])
    _work_out(writer, node.prompt)
    form = writer.atom(type_value(writer, node.form)) if not node.options else writer.value(node.form)
    answer = node.variable.symbol
    with writer.nested() as asked:
        if writer.mode is Mode.BOTS:
            _begin_question(writer)
        if writer.shelf.has_invariants:
            writer.do("machine.check_invariants")
        _tell_sampler(writer, "at_question")
        parts = [nodes.literal(None), nodes.literal(""), form, options, taking]
        if node.bot:
            _scripted(writer, node, node.bot, parts)
        else:
            _even(writer, node, parts)
        if writer.mode is Mode.BOTS and isinstance(node.form, CatalogType) and not (node.taking or node.optional):
            writer.emit(nodes.assign_item(nodes.name("entries_reached"), nodes.name(answer), nodes.literal(1)))
    if node.options or (isinstance(node.form, Whole) and node.form.low is not None):
        asking = asking_of(writer, node)
        possible: ast.expr = nodes.call("can_be_asked", asking, form, options, taking)
        if node.options and not node.taking:
            possible = nodes.binary(options, "or", possible)
        writer.emit(nodes.when(possible, asked, [nodes.assign(answer, nodes.literal(None))]))
    else:
        writer.emit(*asked)


def _begin_question(writer: Writer) -> None:
    # Taking one item of an iterator is the quickest way that Python has to count down.
    give_up: list[ast.stmt] = [ast.Expr(nodes.call("bots.give_up"))]
    writer.emit(ast.For(nodes.target(writer.fresh()), nodes.name("answers_left"), [ast.Break()], give_up))
    writer.set_global("steps", nodes.name("most_steps"))


def _tell_sampler(writer: Writer, event: str, *arguments: ast.expr) -> None:
    """`sampler` is playtest's ViewSampler in the games whose views are drawn, and None in the others."""
    if writer.mode is Mode.BOTS and writer.shelf.has_views:
        writer.emit(nodes.when(nodes.name("sampler"), [ast.Expr(nodes.call(f"sampler.{event}", *arguments))]))


def _scripted(writer: Writer, node: ir.Ask, bot: ir.Bot, parts: list[ast.expr]) -> None:
    own_stream = writer.mode is Mode.BOTS and Effect.DRAWS in effects_in([bot.answer])
    if own_stream:
        writer.do("machine.use_chance", nodes.name("bots_chance"))
    writer.emit(nodes.assign(node.variable.symbol, writer.expression(bot.answer)))
    if own_stream:
        writer.do("machine.use_chance", nodes.name("game_chance"))
    answer = nodes.name(node.variable.symbol)
    if node.form is FLAG and not node.options and not node.checks:
        return
    with writer.nested() as vetting:
        writer.do("bots.vet", question(writer, node, parts, with_bot=False), answer)
    if node.options and not node.taking and not node.checks:
        vetting = [nodes.when(nodes.negated(nodes.binary(answer, "in", parts[3])), vetting)]
    writer.emit(*vetting)


def _even(writer: Writer, node: ir.Ask, parts: list[ast.expr]) -> None:
    answer = node.variable.symbol
    if writer.mode is Mode.ODDS:
        with writer.nested() as setup:
            draw = nodes.call("odds.answers", question(writer, node, parts, with_bot=False))
        writer.emit(nodes.assign(answer, writer.fork(draw, setup)))
    elif node.options and is_light(node.form) and not (node.taking or node.checks or node.optional):
        # The same draw that engine.bots would make.
        options = writer.keep(parts[3])
        writer.pay_by_size(options)
        repeats = nodes.binary(nodes.call("len", nodes.call("set", options)), "!=", nodes.call("len", options))
        writer.emit(nodes.when(repeats, [nodes.assign(options.id, nodes.call("without_repeats", options))]))
        place = nodes.call("floor", nodes.binary(nodes.call("bots_random"), "*", nodes.call("len", options)))
        writer.emit(nodes.assign(answer, nodes.subscript(options, place)))
    else:
        writer.emit(nodes.assign(answer, nodes.call("bots.answer", question(writer, node, parts, with_bot=False))))


def together(writer: Writer, node: ir.Together) -> None:
    """The branches run one after another, each from the state as it stood."""
    items = writer.atom(writer.expression(node.source))
    carried = [variable.symbol for variable in node.carried]
    changed, variables = writer.value(tuple(node.changed)), nodes.pack(map(nodes.name, carried))
    namespace = nodes.name("namespace")
    before = writer.keep(nodes.pack([nodes.call("snapshot", namespace, changed), variables]))
    versions = writer.keep(nodes.pack([]))
    with writer.nested() as branch:
        writer.pay_for(node.body)
        with writer.nested() as body:
            writer.statements(node.body)
        writer.emit(ast.For(nodes.target(writer.fresh()), nodes.pack([nodes.literal(0)]), body or [ast.Pass()], []))
        after = nodes.pack([nodes.call("snapshot", namespace, changed), variables])
        writer.emit(nodes.assign(versions.id, nodes.binary(versions, "+", nodes.pack([after]))))
        writer.do("restore", namespace, changed, nodes.subscript(before, nodes.literal(0)))
        writer.emit(ast.Assign([nodes.unpack(carried)], nodes.subscript(before, nodes.literal(1))))
    _tell_sampler(writer, "in_together", changed, nodes.subscript(before, nodes.literal(0)))
    writer.emit(ast.For(nodes.target(node.variable.symbol), items, branch, []))
    _tell_sampler(writer, "in_together")
    merged = nodes.call(
        "merge_snapshots", nodes.name("machine"), items, *merge_arguments(writer, node), before, versions
    )
    writer.emit(ast.Assign([nodes.unpack(carried)], merged))
