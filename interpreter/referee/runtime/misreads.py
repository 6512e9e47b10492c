"""What is said of data that does not fit its type."""

from collections.abc import Mapping
from fractions import Fraction

from referee.diagnostics import Note, listed, shorten, suggest
from referee.runtime import limits
from referee.runtime.faults import Fault
from referee.runtime.printing import say
from referee.runtime.types import (
    DICE,
    FLAG,
    NUMBER,
    TEXT,
    CatalogType,
    Enumerated,
    Family,
    ListOf,
    MapOf,
    RecordType,
    Type,
    Whole,
)

_WANTED: dict[Type, str] = {FLAG: "yes or no", TEXT: "text", NUMBER: "a number", DICE: "dice"}


class Misread(Fault):
    """Carries the piece of data at fault, which knows its position if it came from a file."""

    def __init__(self, data: object, message: str, help: str = "", notes: tuple[Note, ...] = ()) -> None:
        if isinstance(data, str) and data.startswith(tuple("“”„‘’«")):
            help = 'A word processor has curled these quotes, so they are read as text. Use straight ones: `"`.'
        super().__init__("bad-cell", message, help, notes)
        self.data = data


def refuse_huge(data: object) -> None:
    """Comes first, because Python cannot even print such a number."""
    if isinstance(data, int | Fraction) and max(abs(data.numerator), data.denominator) >= limits.TOO_BIG:
        raise Misread(data, f"A number is limited to {limits.DIGITS:,} digits.")


def wrong_shape(type: Type, data: object, spelled: bool) -> Misread:
    """Unless a whole or a flag may be `spelled` as text, being text may be the very fault."""
    wanted = _WANTED.get(type)
    help = ""
    if isinstance(type, Whole):
        wanted = "a whole number"
    elif isinstance(type, ListOf):
        wanted, help = f"a {type}", "Write it in square brackets: `[a, b]`."
    elif isinstance(type, MapOf | RecordType):
        wanted, help = f"a {type}", "Write it as `name: value` pairs."
    if isinstance(data, Mapping):
        found = "a set of `name: value` pairs"
    elif isinstance(data, list | tuple):
        found = "a list"
    elif isinstance(data, str):
        found = f"`{shorten(data)}`" if data else "empty"
        if data and not spelled:
            found = f"the text {found}"
    else:
        found = f"`{shorten(say(data))}`"
    return Misread(data, f"This should be {wanted or f'a {type}'}, but it is {found}.", help)


def unknown_field(family: Family, name: object) -> Misread:
    names = [field.name for field in family.fields.values() if not field.is_state]
    help = suggest(str(name), names, f"Its fields are {listed(names)}.")
    return Misread(name, f"{family} has no field `{shorten(str(name))}`.", help)


def unknown_member(family: Enumerated, data: object) -> Misread:
    name = str(data).strip()
    if removal := family.removed.get(name):
        return Misread(
            data,
            f"`{name}` is still needed here, but a variant removes it from {family}.",
            "Keep it, or have the variant change this too.",
            (Note(removal, "removed here"),),
        )
    options = f"It could be {listed(family.members, 'or')}."
    help = options if isinstance(family, CatalogType) and family.numbered else suggest(name, family.members, options)
    return Misread(data, f"{family} has no `{shorten(name)}`." if name else f"This needs a {family}.", help)
