"""The syntax tree: rule text as it was written, with no names resolved."""

from __future__ import annotations

import typing

from referee.diagnostics import Span
from referee.syntax.node import node

Arithmetic = typing.Literal["+", "-", "*", "/", "mod"]
Comparison = typing.Literal["==", "!=", "<", "<=", ">", ">="]
Rounding = typing.Literal["down", "up", "toward zero", "to nearest"]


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
    operator: typing.Literal["-", "+", "not", "roll"] | Rounding
    operand: Expression


@node
class Binary(Expression):
    left: Expression
    operator: Arithmetic | Comparison | typing.Literal["and", "or", "otherwise", "in", "not in", ".."]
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
class NamedType(Node):
    name: str


@node
class OptionalType(Node):
    present: Type


@node
class ListType(Node):
    item: Type


@node
class MapType(Node):
    key: Type
    value: Type


@node
class RangeType(Node):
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
class SignatureType(Node):
    sort: typing.Literal["rule", "lookup"]
    parameters: list[Field]
    result: Type | None


Type = NamedType | OptionalType | ListType | MapType | RangeType | SignatureType


def is_text(type: Type) -> bool:
    return isinstance(type, NamedType) and type.name == "text"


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
    operator: typing.Literal["+", "-"] | None  # of a `+=` or a `-=`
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
    word: typing.Literal["stop", "skip", "pass", "give", "bot", "call"]
    value: Expression | None


@node
class Require(Statement):
    condition: Expression
    message: Expression
    at: Expression | None


@node
class Labelled(Statement):
    word: typing.Literal["tell", "show", "chat"]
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


class Documented(Node):
    doc = ""


@node
class Named(Documented):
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
    sort: typing.Literal["record", "piece", "catalog", "ladder"]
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
class Hook(Documented):
    timing: typing.Literal["before", "after", "instead of"]
    target: Word
    name: Word | None
    when: Expression | None
    body: list[Statement]


@node
class Always(Documented):
    title: Word
    when: Expression | None
    condition: Expression


@node
class View(Documented):
    parameters: list[Field] | None  # None for the host's own
    body: list[Statement]


@node
class Check(Documented):
    title: Word
    body: list[Statement]


@node
class Change(Documented):
    target: Expression
    value: Expression | None  # None for `remove`


@node
class Header(Documented):
    word: typing.Literal["extends", "excludes", "changes"]
    value: Word


Declaration = Broken | Constant | Kind | Die | Structure | State | Rule | Hook | Always | View | Check | Change | Header
