"""A board is a list of the built-in record `Place`, so a view shows one like any other value."""

from referee.runtime.types import ABSENT, NUMBER, TEXT, Field, ListOf, RecordType, Type, Value

_FIELDS: dict[str, tuple[Type, Value]] = {
    "name": (TEXT, ABSENT),
    "x": (NUMBER, ABSENT),
    "y": (NUMBER, ABSENT),
    "links": (ListOf(TEXT), ()),
    "label": (TEXT, ""),
    "colour": (TEXT, ""),
}


class PlaceType(RecordType):
    """A list of an author's own record is never a board, even if that record is also called `Place`."""

    def __init__(self) -> None:
        super().__init__("Place")
        for name, (type, default) in _FIELDS.items():
            self.fields[name] = Field(name, type, "", self, None)
            self.fields[name].default = default
