"""Operations on text."""

from referee.runtime import limits
from referee.runtime.meter import CHARACTERS_A_STEP, Meter
from referee.runtime.operations.registry import LIST, Items, builtin, operation
from referee.runtime.printing import say
from referee.runtime.types import TEXT, Value
from referee.runtime.values import Member, Record

_PLAIN = (str, int, Member)  # these read as Python prints them


@builtin("join", {"list": LIST, "separator": TEXT}, TEXT, prints=True)
def join(meter: Meter, parts: Items, separator: str) -> str:
    """One text, with the separator between the items."""
    said = []
    gap = len(separator)
    length = -gap
    for part in parts:
        said.append(text := str(part) if type(part) in _PLAIN else say(meter.printed(part, pieces=0)))
        if (length := length + gap + len(text)) > limits.CHARACTERS:
            meter.charge(len(parts))
            meter.characters(length)  # which refuses it
    meter.charge(len(parts) + length // CHARACTERS_A_STEP if parts else 0)
    return separator.join(said)


@operation(prints=True, is_field=True)
def title(meter: Meter, record: Record) -> Value:
    return join.run(meter, (record,), "")


@builtin("lower", {"text": TEXT}, TEXT)
def lower(meter: Meter, text: str) -> str:
    """The text in small letters."""
    meter.characters(len(text))
    return text.lower()


@builtin("trim", {"text": TEXT}, TEXT)
def trim(meter: Meter, text: str) -> str:
    """The text without spaces, tabs or new lines at either end."""
    meter.characters(len(text))
    return text.strip()
