"""The checked program: everything that a ruleset and its variants declare."""

from __future__ import annotations

from enum import Flag, auto
from typing import Any, Literal, NamedTuple

from referee.checker import ir
from referee.diagnostics import Diagnostic, Note, Span
from referee.runtime.boards import PlaceType
from referee.runtime.dice import Die
from referee.runtime.lookups import Lookup
from referee.runtime.types import ABSENT, BROKEN, VOID, Basic, Family, Field, ListOf, PlayerType, Signature, Type, Value
from referee.runtime.values import Member

Role = Literal[
    "rule",
    "lookup",
    "hook",
    "cell",  # the rule text in one cell
    "field",  # stands for every cell of a field that holds rules
    "glue",  # joins a rule to its hooks
    "usual",
    "when",
    "value",  # of a constant, or the default of some state
    "view",
    "always",
    "check",
    "entry",  # an expression given to a command or to the API
]


class Effect(Flag):
    READS = auto()
    CHANGES = auto()
    DRAWS = auto()
    ASKS = auto()
    TELLS = auto()
    CREATES = auto()
    BRANCHES = auto()


PURE = Effect(0)


class Function:
    def __init__(self, name: str, role: Role, symbol: str, span: Span, doc: str = "") -> None:
        self.name = name
        self.role: Role = role
        self.symbol = symbol
        self.span = span
        self.doc = doc
        self.parameters: list[ir.Variable] = []
        self.defaults: dict[ir.Variable, ir.Expression] = {}
        self.result: Type = VOID
        self.body: list[ir.Statement] = []
        self.cells: list[Function] = []
        self.table: Lookup | None = None  # of a lookup
        self.entry_checks: list[ir.Statement] = []  # of the ranges that a caller cannot know
        self.mentions: set[str] = set()  # in a starting value: the fields of `this`, and "" for all of it
        self.hooked = False  # if so, its body only calls its hooks and a copy that has the written body
        self.beneath_hooks = False  # true of that copy
        # Found once every body is checked:
        self.nodes: list[ir.Node] = []  # all those in its body, in the order of `ir.walk`
        self.callees: list[Function] = []  # the functions that it calls directly, and its cells
        # Inferred at the same time, and true of all that it calls as well:
        self.effects = PURE
        self.reads: frozenset[Field] = frozenset()
        self.changes: frozenset[Field] = frozenset()
        self.uses: frozenset[str] = frozenset()  # the names of constants, tables and rules
        self.weight = 0  # the steps that a caller is charged for calling it; 0 if it charges them itself
        self.counts_depth = False

    @property
    def suspends(self) -> bool:
        return Effect.ASKS in self.effects

    @property
    def forks(self) -> bool:
        """Whether, with bots answering, it can go more than one way."""
        return bool(self.effects & (Effect.DRAWS | Effect.ASKS))

    @property
    def moves_the_game(self) -> bool:
        """If so, every `always` must hold when a run of it ends."""
        return bool(self.effects & (Effect.CHANGES | Effect.ASKS))

    @property
    def title(self) -> str:
        return f"{self.role} {self.name}" if self.role in ("rule", "lookup") else self.name

    @property
    def is_written(self) -> bool:
        """Whether its body is the author's own, and so a link in a chain of rules."""
        return self.role not in ("glue", "usual", "entry") and not self.hooked

    def fixed_values(self) -> dict[ir.Variable, ir.Node]:
        """The variables that are given a value in one place only: its expression, or the clause of its loop."""
        given: dict[ir.Variable, list[ir.Node]] = {p: [ir.Node(p.span)] for p in self.parameters}
        for node in self.nodes:
            if type(node) is ir.Assign:
                given.setdefault(node.variable, []).append(node.value)
            elif isinstance(node, (ir.Clause, ir.Ask, ir.Together)):
                for variable in node.variables if isinstance(node, ir.Clause) else [node.variable]:
                    given.setdefault(variable, []).append(node)
        return {variable: values[0] for variable, values in given.items() if len(values) == 1}

    def __getstate__(self) -> dict[str, Any]:
        """A cached program is only called, never compiled again, so it leaves its bodies behind."""
        return {**vars(self), "body": [], "entry_checks": [], "cells": [], "nodes": [], "callees": []}


class Constant:
    def __init__(self, name: str, symbol: str, span: Span, doc: str, is_setting: bool) -> None:
        self.name = name
        self.symbol = symbol
        self.span = span
        self.doc = doc
        self.is_setting = is_setting
        self.type: Type = BROKEN
        self.value: Value = ABSENT  # until it is folded or worked out
        self.function = Function(f"the value of {name}", "value", f"{symbol}_value", span)
        self.set_at: Span | None = span  # where the value that holds was written, if it was in a file
        self.depends_on = {name}


class About(NamedTuple):
    """What a ruleset or variant says of itself."""

    name: str
    title: str
    summary: str
    credits: str


Symbol = Function | Constant | Field | Family | Basic  # BROKEN for a declaration that did not parse


def sort_of(symbol: object) -> str:
    """The word that declares a type or a function, such as `catalog` or `lookup`. Empty for anything else."""
    return symbol.keyword if isinstance(symbol, Family) else symbol.role if isinstance(symbol, Function) else ""


class Program:
    def __init__(self) -> None:
        self.layers: list[About] = []
        self.player_counts: tuple[int, int] | None = None
        self.names: dict[str, Symbol] = {}
        self.layer_of: dict[str, int] = {}
        self.members: dict[str, list[tuple[Member, int]]] = {}  # by bare name, each with its layer
        self.dice: dict[str, Die] = {}
        self.player = PlayerType("Player")
        self.player.instances = Field("players", ListOf(self.player), "players", None, None)
        self.player.instances.is_state = True
        self.host = Member(self.player, "host", 0)
        self.built_in_types: dict[str, Family] = {family.name: family for family in (self.player, PlaceType())}
        self.functions: list[Function] = []
        self.constants: list[Constant] = []  # each after those that it needs
        self.state: list[Field] = []  # each after those that its default reads
        self.starting_values: dict[Field, Function] = {}
        self.rule_fields: dict[Signature, Function] = {}
        self.folded: set[str] = set()  # the constants whose values were needed while checking
        self.warnings: list[Diagnostic] = []
        self.changes: list[tuple[str, Note]] = []  # what variants changed, by the name of the thing

    def with_role(self, role: Role) -> list[Function]:
        return [function for function in self.functions if function.role == role]
