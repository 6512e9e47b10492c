"""A record's title that is made of its other fields, as in `title: text = "{this.rank} of {this.suit}"`.

It is not stored, so forms do not ask for it and equal records cannot differ in it.
"""

from referee.checker.scope import Context
from referee.diagnostics import listed, suggest
from referee.runtime.types import RecordType
from referee.runtime.values import TITLE_FIELDS
from referee.syntax import tree

_LONGEST_PART = 200  # printing a record is charged only for its fields, so the words between them must be few


def is_worked_out(node: tree.Field) -> bool:
    is_title = node.name.text in TITLE_FIELDS and tree.is_text(node.type)
    return is_title and isinstance(node.default, tree.Text) and not all(isinstance(p, str) for p in node.default.parts)


def declare_title(context: Context, family: RecordType, node: tree.Field) -> None:
    assert isinstance(node.default, tree.Text)
    if family.title or node.name.text in family.fields:
        context.report.error("duplicate-name", f"{family} has a title already.", node.name.span, "Keep one.")
    unused = list(family.fields)
    parts: list[str | int] = []
    for part in node.default.parts:
        if isinstance(part, str):
            parts.append(part)
            if len(part) > _LONGEST_PART:
                message = f"The words between a title's fields are limited to {_LONGEST_PART} characters."
                context.report.error("limit", message, node.default.span, "Put longer text in a rule.")
        elif (name := _field_named(part)) in unused:
            unused.remove(name)
            parts.append(1 + list(family.fields).index(name))
        else:
            ways = [f"this.{each}" for each in unused]
            wanted = f"this.{name or part.span.text}"
            help = suggest(wanted, ways, f"Use {listed((f'`{way}`' for way in ways), 'or')}, or write a rule for it.")
            message = "A record's title can fill in only the record's own fields, each once."
            context.report.error("misplaced", message, part.span, help if ways else "Write a rule for it.")
    family.title_name, family.title = node.name.text, tuple(parts)


def _field_named(part: tree.Expression) -> str:
    match part:
        case tree.Attribute(owner=tree.Name(text="this")):
            return part.name.text
    return ""
