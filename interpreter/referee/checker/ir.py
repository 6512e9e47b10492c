"""Checked code: every name resolved, every expression typed, and every run-time check written out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from referee.diagnostics import Span
from referee.runtime.operations import registry
from referee.runtime.types import Field, Type, Value
from referee.syntax.node import node

if TYPE_CHECKING:
    from referee.checker.program import Constant, Function


class Variable:
    def __init__(self, name: str, type: Type, symbol: str, span: Span) -> None:
        self.name = name  # empty for one that the checker made up
        self.type = type
        self.symbol = symbol
        self.span = span


@node
class Node:
    span: Span

    def children(self) -> Iterator[Node]:
        for part in vars(self).values():
            if isinstance(part, Node):
                yield part
            elif type(part) is list:
                yield from (each for each in part if isinstance(each, Node))


def walk(roots: Iterable[Node]) -> Iterator[Node]:
    waiting = list(roots)[::-1]
    while waiting:
        current = waiting.pop()
        yield current
        waiting += list(current.children())[::-1]


@node
class Expression(Node):
    type: Type


@node
class Const(Expression):
    value: Value


@node
class Local(Expression):
    variable: Variable


@node
class Global(Expression):
    constant: Constant


@node
class Get(Expression):
    """Reads state, a cell of an entry, or a field of a record."""

    field: Field
    owner: Expression | None


@node
class Binary(Expression):
    operator: str  # arithmetic on numbers, a comparison, `and` or `or`
    left: Expression
    right: Expression


@node
class Unary(Expression):
    operator: str  # `not`, or a way of rounding
    operand: Expression


@node
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@node
class Otherwise(Expression):
    wanted: Expression
    fallback: Expression


@node
class Operation(Expression):
    operation: registry.Operation
    arguments: list[Expression]


@node
class Build(Expression):
    """A list, a record, or a map from its keys and values in turn."""

    parts: list[Expression]


@node
class Clause(Node):
    variables: list[Variable]
    source: Expression
    conditions: list[Expression]


@node
class Gather(Expression):
    into: str  # list, map, count, sum, any, all or first
    clauses: list[Clause]
    key: Expression | None
    item: Expression


@node
class Draw(Expression):
    way: str  # roll, roll_each, pick or shuffle
    operand: Expression


@node
class Call(Expression):
    function: Function
    arguments: list[Expression]
    cell: Expression | None = None  # for a field that holds rules: which of them


@node
class Read(Expression):
    table: Expression
    keys: list[Expression]


class Create(Expression):
    """A new piece, with no fields set yet."""


@node
class Narrow(Expression):
    operand: Expression
    role: str
    bounds: list[Expression]  # those in its type that are worked out at run time


@node
class Block(Expression):
    statements: list[Statement]
    value: Expression


class Statement(Node):
    pass


@node
class Assign(Statement):
    variable: Variable
    value: Expression


@node
class Store(Statement):
    field: Field
    owner: Expression | None
    value: Expression
    quiet: bool = False  # left out of explanations


@node
class Branch(Node):
    condition: Expression
    body: list[Statement]


@node
class If(Statement):
    branches: list[Branch]
    otherwise: list[Statement]


@node
class For(Statement):
    clause: Clause
    body: list[Statement]


@node
class While(Statement):
    condition: Expression | None
    body: list[Statement]


@node
class Exit(Statement):
    word: str  # stop, skip or give
    value: Expression | None = None


@node
class Do(Statement):
    call: Expression


@node
class Require(Statement):
    condition: Expression
    message: Expression
    at: Expression | None


@node
class Emit(Statement):
    word: str  # tell, show or chat
    label: Expression
    value: Expression


@node
class Choose(Node):
    name: str
    field: Field | None
    earlier: list[Variable]
    options: Expression


@node
class Bot(Node):
    answer: Expression


@node
class Ask(Statement):
    variable: Variable
    optional: bool
    seat: Expression
    options: Expression | None
    taking: Expression | None
    form: Type
    bounds: list[Expression]
    prompt: Expression
    choices: list[Choose]
    candidate: Variable  # the answer while it is being checked
    checks: list[Statement]
    bot: Bot | None


@node
class Together(Statement):
    variable: Variable
    source: Expression
    carried: list[Variable]  # the rule's own variables that the branches assign
    body: list[Statement]
    changed: list[Field]  # the state that the branches can change, known once effects are
