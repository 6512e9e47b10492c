"""The rules, branches, rows and entries that a simulation never reached."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.compiler.image import Image
from referee.compiler.machine import Machine
from referee.diagnostics import Span, shorten
from referee.runtime.lookups import Lookup
from referee.runtime.types import Family

Reached = set[tuple[object, ...]]  # in a form that means the same in every process

KINDS = ("rules", "branches", "rows", "entries")


class Item(NamedTuple):
    kind: str
    name: str
    span: Span


def reached_by(machine: Machine, image: Image) -> Reached:
    reached: Reached = {("mark", place) for place, hit in enumerate(machine.namespace["reached"]) if hit}
    reached |= {("entry", entry.family.name, entry.name) for entry in machine.namespace["entries_reached"]}
    for table in _lookups(image):
        reached |= {("row", table.name, row.label) for row in table.rows_read}
    return reached


def never_reached(image: Image, reached: Reached) -> list[Item]:
    found = []
    missed_rules = set()
    for place, mark in enumerate(image.unit.marks):
        if ("mark", place) in reached:
            continue
        if mark.kind == "rule":
            missed_rules.add(mark.title)
            found.append(Item("rules", mark.title, mark.span))
        elif mark.title not in missed_rules or mark.title.startswith("the cell"):
            found.append(Item("branches", shorten(mark.span.source.line_text(mark.span.line).strip(), 60), mark.span))
    for table in _lookups(image):
        rows = (row for row in table.rows if ("row", table.name, row.label) not in reached)
        found += [Item("rows", f"{table.name}({row.label})", row.span) for row in rows]
    for family in image.program.names.values():
        if isinstance(family, Family) and family.sort == "catalog" and _has_cells(family):
            entries = (entry for entry in family.members.values() if ("entry", family.name, entry.name) not in reached)
            found += [Item("entries", f"{family}.{entry.name}", entry.span) for entry in entries]
    return found


def _has_cells(family: Family) -> bool:
    """An entry is reached when a cell of it is read or it is an answer, so one that is only a name cannot be judged."""
    return any(not field.is_state and name not in ("title", "name") for name, field in family.fields.items())


def _lookups(image: Image) -> Iterator[Lookup]:
    return (function.table for function in image.program.with_role("lookup") if function.table is not None)
