"""The syntax tree: rule text as it was written, with no names resolved."""

from __future__ import annotations

from referee.diagnostics import Span
from referee.syntax.node import node


@node
class Node:
    span: Span


@node
class Word(Node):
    text: str


# Expressions


class Expression(Node):
    pass


@node
class Literal(Expression):
    value: object


@node
class Name(Expression):
    text: str


@node
class DiceLiteral(Expression):
    notation: str
    count: Expression | None


@node
class Text(Expression):
    parts: list[str | Expression]


@node
class Unary(Expression):
    operator: str  # -, +, not, roll, or a way of rounding
    operand: Expression


@node
class Binary(Expression):
    left: Expression
    operator: str
    right: Expression


@node
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@node
class Attribute(Expression):
    owner: Expression
    name: Word


@node
class Index(Expression):
    owner: Expression
    key: Expression


@node
class Argument(Node):
    name: Word | None
    value: Expression


@node
class Call(Expression):
    callee: Expression
    arguments: list[Argument]


@node
class New(Expression):
    name: Word
    arguments: list[Argument]


@node
class Every(Expression):
    name: Word


@node
class List(Expression):
    items: list[Expression]


@node
class Map(Expression):
    pairs: list[tuple[Expression, Expression]]


@node
class Clause(Node):
    variables: list[Word]
    source: Expression
    conditions: list[Expression]


@node
class Comprehension(Expression):
    key: Expression | None  # of a map
    item: Expression
    clauses: list[Clause]
    by: Expression | None


# Types


@node
class Type(Node):
    form: str  # a type's name, or one of "or nothing", "list of", "map of"
    parts: list[Type]


@node
class RangeType(Type):
    low: Expression
    high: Expression


@node
class Field(Node):
    """A field or a parameter."""

    name: Word
    type: Type
    default: Expression | None
    doc: str = ""


@node
class SignatureType(Type):
    parameters: list[Field]
    result: Type | None


# Statements


class Statement(Node):
    pass


@node
class Let(Statement):
    name: Word
    type: Type | None
    value: Expression


@node
class Assignment(Statement):
    target: Expression
    operator: str
    value: Expression


@node
class If(Statement):
    branches: list[tuple[Expression, list[Statement]]]
    otherwise: list[Statement] | None


@node
class For(Statement):
    variables: list[Word]
    source: Expression
    body: list[Statement]


class Together(For):
    pass


@node
class While(Statement):
    condition: Expression | None  # None for `repeat`
    body: list[Statement]


@node
class Simple(Statement):
    word: str  # stop, skip, pass, give, bot, or "call"
    value: Expression | None


@node
class Require(Statement):
    condition: Expression
    message: Expression
    at: Expression | None


@node
class Labelled(Statement):
    word: str  # tell, show or chat
    label: Expression
    value: Expression


@node
class Choose(Statement):
    name: Word
    options: Expression


@node
class Ask(Statement):
    seat: Expression
    optional: bool
    name: Word
    options: Expression | None
    taking: Expression | None
    form: Type | None
    prompt: Expression
    body: list[Statement]


# Declarations


class Declaration(Node):
    doc = ""


@node
class Named(Declaration):
    name: Word


class Broken(Named):
    """A declaration that did not parse. Its name is kept, so that its uses are not reported too."""


@node
class Constant(Named):
    type: Type | None
    value: Expression
    is_setting: bool


@node
class Kind(Named):
    members: list[Word]


@node
class Die(Named):
    faces: Expression


@node
class Structure(Named):
    sort: str  # record, piece, catalog or ladder
    fields: list[Field]


@node
class State(Named):
    owner: Word | None
    type: Type | None
    default: Expression | None


@node
class Rule(Named):
    parameters: list[Field]
    result: Type | None
    body: list[Statement] | None  # None for a lookup


@node
class Hook(Declaration):
    timing: str
    target: Word
    name: Word | None
    when: Expression | None
    body: list[Statement]


@node
class Always(Declaration):
    title: Word
    when: Expression | None
    condition: Expression


@node
class View(Declaration):
    parameters: list[Field] | None  # None for the host's own
    body: list[Statement]


@node
class Check(Declaration):
    title: Word
    body: list[Statement]


@node
class Change(Declaration):
    target: Expression
    value: Expression | None  # None for `remove`


@node
class Header(Declaration):
    word: str  # extends, excludes or changes
    value: Word
