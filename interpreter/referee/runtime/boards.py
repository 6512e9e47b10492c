"""A board is a list of the built-in record `Place`, so a view shows one like any other value."""

from referee.runtime.types import ABSENT, NUMBER, TEXT, Field, ListOf, RecordType, Type, Value
from referee.runtime.values import Record

_FIELDS: dict[str, tuple[Type, Value]] = {
    "name": (TEXT, ABSENT),
    "x": (NUMBER, ABSENT),
    "y": (NUMBER, ABSENT),
    "links": (ListOf(TEXT), ()),
    "label": (TEXT, ""),
    "colour": (TEXT, ""),
}


def place_family() -> RecordType:
    family = RecordType("Place")
    for name, (type, default) in _FIELDS.items():
        family.fields[name] = Field(name, type, "", family, None)
        family.fields[name].default = default
    return family


def is_board(value: Value) -> bool:
    """An author's own `Place` has a span, and the built-in one has none."""
    return type(value) is tuple and bool(value) and isinstance(value[0], Record) and value[0][0].span is None
