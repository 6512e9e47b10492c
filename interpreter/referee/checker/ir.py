"""Checked code: every name resolved, every expression typed, and every run-time check written out."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, get_args

from referee.diagnostics import Span
from referee.runtime.operations import registry
from referee.runtime.types import Field, Type, Value
from referee.syntax.node import Fields, fields
from referee.syntax.tree import Arithmetic, Comparison, Rounding

if TYPE_CHECKING:
    from referee.checker.program import Constant, Function

Into = Literal["list", "map", "count", "sum", "any", "all", "first"]  # what a comprehension's items are gathered into
Way = Literal["roll", "roll_each", "pick", "shuffle"]  # of drawing on chance


class Variable:
    def __init__(self, name: str, type: Type, symbol: str, span: Span) -> None:
        self.name = name  # empty for one that the checker made up
        self.type = type
        self.symbol = symbol
        self.span = span


class Node(Fields):
    span: Span

    def children(self) -> list[AnyNode]:
        found = []
        for name in _CHILDREN[type(self)]:
            part = getattr(self, name)
            if type(part) is list:
                found += part
            elif part is not None:
                found.append(part)
        return found


def walk(roots: Iterable[Node]) -> Iterator[AnyNode]:
    """Each node, followed by all those inside it."""
    waiting: list[Any] = [*roots][::-1]
    while waiting:
        current = waiting.pop()
        yield current
        if _CHILDREN[type(current)]:
            waiting += current.children()[::-1]


class Expression(Node):
    type: Type


class Const(Expression):
    value: Value


class Local(Expression):
    variable: Variable


class Global(Expression):
    constant: Constant


class Get(Expression):
    """Reads state, a cell of an entry, or a field of a record."""

    field: Field
    owner: Expression | None


class Binary(Expression):
    operator: Arithmetic | Comparison | Literal["and", "or"]  # arithmetic is on numbers only
    left: Expression
    right: Expression


class Unary(Expression):
    operator: Literal["not"] | Rounding
    operand: Expression


class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


class Otherwise(Expression):
    wanted: Expression
    fallback: Expression


class Operation(Expression):
    operation: registry.Operation
    arguments: list[Expression]


class Build(Expression):
    """A list, a record, or a map from its keys and values in turn."""

    parts: list[Expression]


class Clause(Node):
    variables: list[Variable]
    source: Expression
    conditions: list[Expression]


class Gather(Expression):
    into: Into
    clauses: list[Clause]
    key: Expression | None
    item: Expression


class Draw(Expression):
    way: Way
    operand: Expression


class Call(Expression):
    function: Function
    arguments: list[Expression]
    cell: Expression | None = None  # for a field that holds rules: which of them


class Read(Expression):
    table: Expression
    keys: list[Expression]


class Create(Expression):
    """A new piece, with no fields set yet."""


class Narrow(Expression):
    operand: Expression
    role: str
    bounds: list[Expression]  # those in its type that are worked out at run time


class Block(Expression):
    statements: list[Statement]
    value: Expression


class Statement(Node):
    pass


class Assign(Statement):
    variable: Variable
    value: Expression


class Store(Statement):
    field: Field
    owner: Expression | None
    value: Expression
    quiet: bool = False  # left out of explanations


class Branch(Node):
    condition: Expression
    body: list[Statement]


class If(Statement):
    branches: list[Branch]
    otherwise: list[Statement]


class For(Statement):
    clause: Clause
    body: list[Statement]


class While(Statement):
    condition: Expression | None
    body: list[Statement]


class Exit(Statement):
    word: Literal["stop", "skip", "give"]
    value: Expression | None = None


class Do(Statement):
    call: Expression


class Require(Statement):
    condition: Expression
    message: Expression
    at: Expression | None


class Emit(Statement):
    word: Literal["tell", "show", "chat"]
    label: Expression
    value: Expression


class Choose(Node):
    name: str
    field: Field | None
    earlier: list[Variable]
    options: Expression


class Bot(Node):
    answer: Expression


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


class Together(Statement):
    variable: Variable
    source: Expression
    carried: list[Variable]  # the rule's own variables that the branches assign
    body: list[Statement]
    changed: list[Field]  # the state that the branches can change, known once effects are


# A new class must be added here before it can be walked. mypy then names each `match` that lacks a case for it.
AnyNode = (
    (Const | Local | Global | Get | Binary | Unary | Conditional | Otherwise | Operation | Build | Gather | Draw)
    | (Call | Read | Create | Narrow | Block)
    | (Assign | Store | If | For | While | Exit | Do | Require | Emit | Ask | Together)
    | (Clause | Branch | Choose | Bot)
)
_NODE_NAMES = {"Expression", "Statement", *(sort.__name__ for sort in get_args(AnyNode))}
# For each class, the fields whose types name a class of node.
_CHILDREN = {
    sort: [name for name, type in fields(sort).items() if _NODE_NAMES.intersection(re.findall(r"[\w.]+", type))]
    for sort in get_args(AnyNode)
}
