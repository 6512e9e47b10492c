"""Compiled code, with what it needs to run and to point back at the author's lines."""

import marshal
from enum import Enum
from types import CodeType
from typing import Any, NamedTuple

from referee.checker.program import Function, Program
from referee.diagnostics import Span
from referee.runtime.types import Field, Value


class Mode(Enum):
    FAST = "fast"  # dice are inlined
    TABLE = "table"  # every die goes through the source of chance, which can script or record it
    TRACE = "trace"  # as TABLE, and each step is noted for `--explain`
    COVER = "cover"  # as TABLE, and what is reached is marked
    BOTS = "bots"  # as FAST; bots answer in place, pure rules are memoised, and what is reached is marked
    ODDS = "odds"  # functions are cut at each point of chance


class Site(NamedTuple):
    """What a line number in compiled code stands for."""

    span: Span
    function: Function
    field: Field | None  # the state that is read there


class Mark(NamedTuple):
    """A rule or a branch, whose place in `reached` is set when it runs."""

    kind: str
    span: Span
    title: str


class Unit:
    """The functions of a ruleset, or of one entry."""

    def __init__(
        self, filename: str, code: CodeType, values: dict[str, Value], sites: list[Site], marks: list[Mark]
    ) -> None:
        self.filename = filename
        self.code = code
        self.values = values  # the constants that Python has no literal for
        self.sites = sites
        self.marks = marks

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "code": marshal.dumps(self.code)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, code=marshal.loads(state["code"]))


class Image(NamedTuple):
    program: Program
    mode: Mode
    unit: Unit
