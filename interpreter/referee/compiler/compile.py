"""Compiles checked functions into a unit of Python code."""

import ast
from collections.abc import Callable, Iterable
from typing import Any

from referee.checker import ir
from referee.checker.program import Function
from referee.compiler import arithmetic, draws, expressions, loops, nodes, statements
from referee.compiler.image import Mode, Unit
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
    ir.Operation: expressions.operation,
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
    ir.Ask: statements.ask,
    ir.Together: statements.together,
}


class _FunctionWriter(Writer):
    def expression(self, node: ir.Expression) -> ast.expr:
        outer, self.span = self.span, node.span
        value = _EXPRESSIONS[type(node)](self, node)
        self.span = outer
        return value if is_atom(value) else self.placed(value, node.span)

    def statements(self, body: Iterable[ir.Statement]) -> None:
        outer = self.span
        for statement in body:
            self.span = statement.span
            _STATEMENTS[type(statement)](self, statement)
        self.span = outer

    def write(self) -> list[ast.stmt]:
        function = self.function
        parameters = ["depth"] * function.counts_depth + [parameter.symbol for parameter in function.parameters]
        with self.inner_function(parameters, function.symbol):
            if function.counts_depth:
                self.fail_if(nodes.binary(nodes.name("depth"), ">", nodes.literal(limits.CALL_DEPTH)), "too_deep")
            if not function.weight:
                self.pay_for(function.body)
            self.statements(function.body)
            if function.suspends:  # a generator even if only its fellow cells ask
                self.emit(ast.Return(None), ast.Expr(ast.Yield()))
        if self.mode is Mode.TRACE:
            self.emit(
                nodes.assign(
                    function.symbol,
                    nodes.call("machine.watched", nodes.name(function.symbol), self.value(function)),
                )
            )
        return self.code


def compile_functions(functions: Iterable[Function], mode: Mode, name: str = "") -> Unit:
    shelf = Shelf(name, mode)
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
    return Unit(filename, code, shelf.values, list(shelf.sites))
