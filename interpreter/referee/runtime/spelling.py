"""Names, options and numbers, however a person has typed them."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction

from referee.runtime import limits
from referee.runtime.misreads import refuse_huge
from referee.runtime.printing import literal, plain, say
from referee.runtime.types import ABSENT, Value
from referee.runtime.values import Member, Record


def fold(name: str) -> str:
    """Names match regardless of case, and a space serves for an underscore."""
    return " ".join(name.replace("_", " ").casefold().split())


def find_option(data: object, options: Iterable[Value]) -> Value:
    """The option that this names, exactly if possible, or ABSENT."""
    refuse_huge(data)
    options = list(options)
    for option in options:
        if data is option or (plain(option, 0) == data and isinstance(option, bool) == isinstance(data, bool)):
            return option
    if isinstance(data, str | int):
        wanted = fold(say(data))
        for spell in (_written, say):
            for option in options:
                if fold(spell(option)) == wanted:
                    return option
    elif isinstance(data, Mapping):
        return next((option for option in options if _has_fields(option, data)), ABSENT)
    return ABSENT


def _has_fields(option: Value, data: Mapping[object, object]) -> bool:
    """Whether this is the record that these pairs spell. A field that is left out has its default."""
    if not isinstance(option, Record):
        return False
    given = {fold(str(name)): part for name, part in data.items()}
    if len(given) < len(data) or not given.keys() <= set(map(fold, option[0].fields)):
        return False
    return all(
        _spells(given[fold(name)], value) if fold(name) in given else value == option[0].fields[name].default
        for name, value in option.fields().items()
    )


def _spells(data: object, value: Value) -> bool:
    if isinstance(data, list) and type(value) is tuple:
        return len(data) == len(value) and all(map(_spells, data, value))
    return find_option(data, [value]) is not ABSENT


def _written(option: Value, /) -> str:
    return option.name if isinstance(option, Member) else literal(option)


def read_number(text: str) -> int | Fraction | None:
    text = text.strip().replace("−", "-")
    if len(text) > limits.DIGITS or not re.fullmatch(r"[-+]?([0-9]+(/0*[1-9][0-9]*)?|[0-9]*\.[0-9]+)", text):
        return None
    return Fraction(text) if "/" in text or "." in text else int(text)
