"""What variants change, in an author's words: the data behind `referee diff`."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from referee.checker.program import Constant, Function, Program
from referee.compiler.image import Mode
from referee.diagnostics import Report, Span, shorten
from referee.pipeline import Build
from referee.playtest.examples import run_case
from referee.playtest.listing import signature
from referee.playtest.suites import plan
from referee.runtime.lookups import Lookup, Row
from referee.runtime.printing import literal
from referee.runtime.types import Family, Field

SECTIONS = ("settings", "cells", "entries", "state", "rules", "examples")


class Difference(NamedTuple):
    section: str
    change: str  # added, changed or removed
    name: str
    before: str | None
    after: str | None
    span: Span | None
    doc: str = ""

    def plain(self) -> dict[str, Any]:
        span = self.span
        where = {"file": span and span.source.name, "line": span and span.line}
        variant = (span and span.source.variant) or None
        told = {"change": self.change, "name": self.name, "before": self.before, "after": self.after, "doc": self.doc}
        return {**told, **where, "variant": variant}


class _Fact(NamedTuple):
    """One thing that a program says, in a form that can be held against another program's."""

    section: str
    name: str
    value: str | None
    span: Span | None
    doc: str = ""
    part_of: object = None  # the entry whose coming or going says this already


def differences(base: Build, varied: Build, max_steps: int) -> list[Difference]:
    program = varied.image(Mode.TABLE).program
    before, after = dict(_facts(base.image(Mode.TABLE).program)), dict(_facts(program))
    found = []
    for key, new in after.items():
        old = before.get(key)
        if old is None and (new.part_of is None or new.part_of in before):
            found.append(Difference(new.section, "added", new.name, None, new.value, new.span, new.doc))
        elif old and old.value != new.value:
            found.append(Difference(new.section, "changed", new.name, old.value, new.value, new.span, new.doc))
    for key, old in before.items():
        if key not in after and (old.part_of is None or old.part_of in after):
            found.append(Difference(old.section, "removed", old.name, old.value, None, old.span))
    return [*found, *_examples(base, varied, max_steps)]


def _facts(program: Program) -> Iterator[tuple[object, _Fact]]:
    for name, symbol in program.names.items():
        if isinstance(symbol, Constant):
            yield name, _Fact("settings", name, literal(symbol.value), symbol.set_at, symbol.doc)
        elif isinstance(symbol, Family):
            yield name, _Fact("rules", f"{symbol.sort} {name}", None, symbol.span, symbol.doc)
            yield from _entries(symbol)
        elif isinstance(symbol, Function) and symbol.role != "hook":
            yield name, _Fact("rules", f"{symbol.role} {signature(symbol)}", None, symbol.span, symbol.doc)
            if symbol.table is not None:
                yield from _cells(symbol.table, symbol.table.rows, (), name)
    for field in program.state:
        if field.span:
            yield ("state", str(field)), _state(program, field)
    for function in program.functions:
        if function.role in ("hook", "view", "always", "check") and not function.beneath_hooks:
            key = (function.span.source.name, function.span.start)
            yield key, _Fact("rules", function.name, None, function.span, function.doc)


def _state(program: Program, field: Field) -> _Fact:
    start = program.starting_values.get(field)
    span = start.span if start else field.span
    return _Fact("state", str(field), f"{field.type}" + (f" = {start.span.text}" if start else ""), span, field.doc)


def _entries(family: Family) -> Iterator[tuple[object, _Fact]]:
    for name, member in family.members.items():
        entry = (family.name, name)
        place = f"step {member.rank:+}" if family.sort == "ladder" else None
        yield entry, _Fact("entries", f"{family}.{name}", place, member.span, part_of=family.name)
        for field in family.fields.values():
            if not field.is_state:
                value, span = literal(field.column[member]), field.cell_spans.get(member, member.span)
                yield (
                    (*entry, field.name),
                    _Fact("entries", f"{family}.{name}.{field.name}", value, span, part_of=entry),
                )


def _cells(table: Lookup, rows: list[Row], path: tuple[Row, ...], name: str) -> Iterator[tuple[object, _Fact]]:
    for row in rows:
        keys = (*path, row)
        if len(keys) < len(table.parameters):
            yield from _cells(table, row.content, keys, name)
        else:
            meaning = tuple((each.keys.bands, frozenset(map(literal, each.keys.values))) for each in keys)
            written = f"{name}({', '.join(each.label for each in keys)})"
            yield (name, meaning), _Fact("cells", written, literal(row.content), row.content_span, part_of=name)


def _examples(base: Build, varied: Build, max_steps: int) -> Iterator[Difference]:
    meant = {planned.case.name for planned in plan(varied, Report()) if planned.changed_by}
    for case, _, changed_by in plan(base, Report()):
        if changed_by is None and "with" not in case.body and not run_case(base, case, max_steps):
            for failure in run_case(varied, case, max_steps)[:1]:
                note = "Changed on purpose." if case.name in meant else "The variant does not say that it changes this."
                now = shorten(failure.message, 200)
                yield Difference("examples", "changed", str(case.name), None, now, case.name.span, note)
