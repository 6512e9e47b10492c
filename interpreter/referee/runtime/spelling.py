"""Names, options and numbers, however a person has typed them."""

import re
from collections.abc import Iterable
from fractions import Fraction

from referee.runtime import limits
from referee.runtime.misreads import refuse_huge
from referee.runtime.printing import literal, plain, say
from referee.runtime.types import ABSENT, Value
from referee.runtime.values import Member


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
    return ABSENT


def _written(option: Value, /) -> str:
    return option.name if isinstance(option, Member) else literal(option)


def read_number(text: str) -> int | Fraction | None:
    text = text.strip().replace("−", "-")
    if len(text) > limits.DIGITS or not re.fullmatch(r"[-+]?([0-9]+(/0*[1-9][0-9]*)?|[0-9]*\.[0-9]+)", text):
        return None
    return Fraction(text) if "/" in text or "." in text else int(text)
