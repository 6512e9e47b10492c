"""Compiles checked functions into a unit of Python code."""

import ast
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from referee.checker import ir
from referee.checker.program import Function, Program
from referee.compiler import arithmetic, asking, draws, expressions, loops, nodes, operations, statements, unattended
from referee.compiler.forks import Cutter
from referee.compiler.image import Mode, Unit
from referee.compiler.memos import handles_maps, is_worth_memoising, read_through_parameters
from referee.compiler.secrecy import Commitments
from referee.compiler.writer import Shelf, Writer, is_atom
from referee.diagnostics import failure
from referee.runtime import limits

_EXPRESSIONS: dict[type, Callable[[Writer, Any], ast.expr]] = {
    ir.Const: expressions.const,
    ir.Local: expressions.local,
    ir.Global: expressions.global_constant,
    ir.Get: expressions.get,
    ir.Binary: arithmetic.binary,
    ir.Unary: arithmetic.unary,
    ir.Conditional: expressions.conditional,
    ir.Otherwise: expressions.otherwise,
    ir.Operation: operations.operation,
    ir.Build: expressions.build,
    ir.Gather: loops.gather,
    ir.Draw: draws.draw,
    ir.Call: expressions.call,
    ir.Read: expressions.read,
    ir.Create: expressions.create,
    ir.Narrow: expressions.narrow,
    ir.Block: expressions.block,
}

_STATEMENTS: dict[type, Callable[[Writer, Any], None]] = {
    ir.Assign: statements.assign,
    ir.Store: statements.store,
    ir.If: statements.if_statement,
    ir.For: statements.for_statement,
    ir.While: statements.while_statement,
    ir.Exit: statements.exit_statement,
    ir.Do: statements.do,
    ir.Require: statements.require,
    ir.Emit: statements.emit,
    ir.Ask: asking.ask,
    ir.Together: asking.together,
}

_UNATTENDED_MODES = (Mode.BOTS, Mode.ODDS)
_UNATTENDED: dict[type, Callable[[Writer, Any], None]] = {
    **_STATEMENTS,
    ir.Emit: unattended.emit,
    ir.Ask: unattended.ask,
    ir.Together: unattended.together,
}


class _FunctionWriter(Writer):
    @cached_property
    def commitments(self) -> Commitments:
        return Commitments(self.function)

    def expression(self, node: ir.Expression) -> ast.expr:
        outer, self.span = self.span, node.span
        value = _EXPRESSIONS[type(node)](self, node)
        if node in self.commitments.after and self.mode not in _UNATTENDED_MODES:
            value = self.keep(self.placed(value, node.span))
            self.do("machine.commit")
        self.span = outer
        return value if is_atom(value) else self.placed(value, node.span)

    def statements(self, body: Iterable[ir.Statement]) -> None:
        outer = self.span
        for statement in body:
            self.span = statement.span
            if self.mode in _UNATTENDED_MODES:
                _UNATTENDED[type(statement)](self, statement)
                continue
            if statement in self.commitments.before:
                self.do("machine.commit")
            _STATEMENTS[type(statement)](self, statement)
            if statement in self.commitments.after:
                self.do("machine.commit")
        self.span = outer

    def write(self) -> list[ast.stmt]:
        function, mode = self.function, self.mode
        is_cut = mode is Mode.ODDS and function.forks
        counts_depth = function.counts_depth and not is_cut
        parameters = ["depth"] * counts_depth + [parameter.symbol for parameter in function.parameters]
        with self.inner_function(parameters, function.symbol):
            if counts_depth and mode is Mode.ODDS:
                self.do("odds.reached_depth", nodes.name("depth"))
            if counts_depth:
                self.fail_if(nodes.binary(nodes.name("depth"), ">", nodes.literal(limits.CALL_DEPTH)), "too_deep")
            if not function.weight:
                self.pay_for(function.body)
            if function.role != "always" and not (function.role == "cell" and _is_trivial(function)):
                self.mark("rule", function.span)
            self.statements(function.body)
            if function.suspends and mode not in _UNATTENDED_MODES:  # a generator even if only its fellow cells ask
                self.emit(ast.Return(None), ast.Expr(ast.Yield()))
        if mode is Mode.TRACE:
            self._wrap("machine.watched", self.value(function))
        elif mode in _UNATTENDED_MODES and is_worth_memoising(function):
            self._wrap("memoised", nodes.name("namespace"))
        elif is_cut:
            self._cut(parameters)
        return self.code

    def _cut(self, parameters: list[str]) -> None:
        """Replaces the function just written with its plan for the odds engine."""
        function, definition = self.function, self.code.pop()
        assert isinstance(definition, ast.FunctionDef)
        nodes.fill_lines(definition)
        code, start, points = Cutter(function.symbol, parameters, definition.body).functions()
        narrowed = self.value(read_through_parameters(function))
        plan = nodes.call("Plan", self.value(function), narrowed, nodes.literal(handles_maps(function)), start, points)
        self.emit(*code, nodes.assign(function.symbol, plan))

    def _wrap(self, wrapper: str, *arguments: ast.expr) -> None:
        symbol = self.function.symbol
        self.emit(nodes.assign(symbol, nodes.call(wrapper, nodes.name(symbol), *arguments)))


def _is_trivial(function: Function) -> bool:
    return all(isinstance(node, ir.Exit | ir.Const) for node in ir.walk(function.body))


def compile_functions(program: Program, functions: Iterable[Function], mode: Mode, name: str = "") -> Unit:
    shelf = Shelf(name, mode, program)
    written = (_FunctionWriter(shelf, function).write() for function in functions if function.role != "field")
    module = ast.Module([statement for code in written for statement in code], [])
    nodes.fill_lines(module)
    filename = f"<rules {name}>"
    try:
        code = compile(module, filename, "exec", dont_inherit=True)
    except SyntaxError as error:
        if "nested blocks" not in error.msg:
            raise
        span = list(shelf.sites)[(error.lineno or 1) - 1].span
        raise failure("limit", "There are too many loops inside loops here.", span, "Move some into a rule.") from None
    return Unit(filename, code, shelf.values, list(shelf.sites), shelf.marks)
