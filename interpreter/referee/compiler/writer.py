"""What the compiler's modules share while they write one function.

An expression compiles to a Python expression plus any statements that must run first. So a comprehension
is a plain loop, even when it asks questions, and each run-time check has a line of its own.
"""

import ast
import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TypeVar

from referee.checker import ir
from referee.checker.effects import never_played, weight
from referee.checker.program import Function, Program
from referee.compiler import nodes
from referee.compiler.forks import Fork
from referee.compiler.image import Mark, Mode, Site
from referee.compiler.nodes import Code
from referee.diagnostics import Span
from referee.runtime.types import Field, Value

Node = TypeVar("Node", ast.expr, ast.stmt)

_NODES_A_STEP = 50


class Shelf:
    """What the functions of one unit have in common: its sites and its constants."""

    def __init__(self, name: str, mode: Mode, program: Program) -> None:
        self.name = name
        self.has_invariants = bool(program.with_role("always"))
        self.has_views = bool(program.with_role("view"))
        self.marks_reach = mode in (Mode.BOTS, Mode.COVER)
        self.never_played = never_played(program) if self.marks_reach and not name else set()
        self.mode = mode
        self.sites: dict[Site, int] = {}
        self.values: dict[str, Value] = {}
        self.symbols: dict[int, str] = {}
        self.marks: list[Mark] = []


class Writer(ABC):
    def __init__(self, shelf: Shelf, function: Function) -> None:
        self.shelf = shelf
        self.mode = shelf.mode
        self.function = function
        self.code: Code = []
        self.span = function.span
        self.assigned_globals: set[str] = set()
        self.branch_result: ast.expr | None = None  # directly inside `together`: what `skip` returns
        self.traces = shelf.mode is Mode.TRACE and (function.is_written or function.role == "entry")
        self.only_compared: set[ir.Expression] = set()  # sums that are not kept, so cannot grow
        self._numbers = itertools.count()

    @cached_property
    def fixed_values(self) -> dict[ir.Variable, ir.Node]:
        return self.function.fixed_values()

    @abstractmethod
    def expression(self, node: ir.Expression) -> ast.expr: ...

    @abstractmethod
    def statements(self, body: Iterable[ir.Statement]) -> None: ...

    def placed(self, node: Node, span: Span, field: Field | None = None) -> Node:
        if not hasattr(node, "lineno"):
            sites = self.shelf.sites
            node.lineno = sites.setdefault(Site(span, self.function, field), len(sites) + 1)
        return node

    def emit(self, *statements: ast.stmt) -> None:
        self.code += [self.placed(statement, self.span) for statement in statements]

    def do(self, function: str, *arguments: ast.expr) -> None:
        self.emit(ast.Expr(nodes.call(function, *arguments)))

    def fail_if(self, condition: ast.expr, function: str, *arguments: ast.expr) -> None:
        self.emit(nodes.when(condition, [ast.Expr(nodes.call(function, *arguments))]))

    @contextmanager
    def nested(self) -> Iterator[Code]:
        """Collects what is emitted inside, instead of emitting it."""
        outer, self.code = self.code, []
        yield self.code
        self.code = outer

    @contextmanager
    def inner_function(self, parameters: Iterable[str], symbol: str | None = None) -> Iterator[ast.Name]:
        symbol = symbol or self.fresh()
        outer = self.assigned_globals, self.branch_result
        self.assigned_globals, self.branch_result = set(), None
        with self.nested() as body:
            yield nodes.name(symbol)
        if self.assigned_globals:
            body.insert(0, ast.Global(sorted(self.assigned_globals)))
        self.assigned_globals, self.branch_result = outer
        self.emit(nodes.define(symbol, parameters, body))

    def fresh(self) -> str:
        return f"t{next(self._numbers)}"

    def keep(self, value: ast.expr) -> ast.Name:
        """Puts a value in a new temporary."""
        self.emit(nodes.assign(symbol := self.fresh(), value))
        return nodes.name(symbol)

    def atom(self, value: ast.expr) -> ast.expr:
        """The value in a form that can be used twice, or later."""
        return value if is_atom(value) else self.keep(value)

    def operands(self, operands: Iterable[ir.Expression]) -> list[ast.expr]:
        """Compiles expressions that run left to right, even when a later one needs statements."""
        values: list[ast.expr] = []
        settled = 0
        for operand in operands:
            with self.nested() as first:
                value = self.expression(operand)
            if first:
                values[settled:] = [self.atom(earlier) for earlier in values[settled:]]
                settled = len(values)
                self.code += first
            values.append(value)
        return values

    def atoms(self, operands: Iterable[ir.Expression]) -> list[ast.expr]:
        return [self.atom(value) for value in self.operands(operands)]

    def value(self, value: Value) -> ast.expr:
        if value is None or type(value) in (int, bool, str):
            return nodes.literal(value)
        shelf = self.shelf
        symbol = shelf.symbols.setdefault(id(value), f"k{shelf.name}_{len(shelf.symbols)}")
        shelf.values[symbol] = value
        return nodes.name(symbol)

    def set_global(self, symbol: str, value: ast.expr) -> None:
        self.assigned_globals.add(symbol)
        self.emit(nodes.assign(symbol, value))

    def pay(self, steps: ast.expr) -> None:
        self.set_global("steps", nodes.binary(nodes.name("steps"), "-", steps))
        self.fail_if(nodes.binary(nodes.name("steps"), "<", nodes.literal(0)), "meter.exhausted")

    def pay_by_size(self, items: ast.expr) -> None:
        """Only a long list is held to the limits at once. After a short one, the next loop or call will be."""
        size = self.keep(nodes.call("len", items))
        self.set_global("steps", nodes.binary(nodes.name("steps"), "-", size))
        self.fail_if(nodes.binary(size, ">", nodes.literal(_NODES_A_STEP)), "meter.paid_for", size)

    def pay_for(self, code: Iterable[ir.Node]) -> None:
        self.pay(nodes.literal(1 + weight(code) // _NODES_A_STEP))

    def fork(self, draw: ast.expr, setup: Code | None = None) -> ast.expr:
        """In the odds mode: each outcome of a distribution in turn."""
        fork = Fork()
        fork.setup, fork.target, fork.draw = setup or [], self.fresh(), self.placed(draw, self.span)
        self.emit(fork)
        return nodes.name(fork.target)

    def mark(self, kind: str, span: Span) -> None:
        if self.shelf.marks_reach and self.function.is_written and self.function not in self.shelf.never_played:
            self.emit(nodes.assign_item(nodes.name("reached"), nodes.literal(len(self.shelf.marks)), nodes.literal(1)))
            self.shelf.marks.append(Mark(kind, span, self.function.title))

    def note(self, kind: str, text: str, span: Span | None, value: ast.expr) -> ast.expr:
        """The same value, noted in the trace if there is one."""
        if not self.traces:
            return value
        return nodes.call("trace.noted", nodes.literal(kind), nodes.literal(text), self.value(span), value)


def is_atom(value: ast.expr) -> bool:
    """Constants, variables and temporaries: working out an expression never changes one."""
    return isinstance(value, ast.Constant) or (isinstance(value, ast.Name) and value.id[0] in "vtkc")
