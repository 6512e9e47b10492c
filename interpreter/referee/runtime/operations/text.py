"""Operations on text."""

from referee.runtime import limits
from referee.runtime.meter import Meter
from referee.runtime.operations.registry import Items, operation
from referee.runtime.printing import say
from referee.runtime.values import Record


@operation
def join(meter: Meter, parts: Items, separator: str) -> str:
    said = []
    length = -len(separator)
    for part in parts:
        said.append(part if type(part) is str else say(meter.printed(part, pieces=0)))
        length += len(separator) + len(said[-1])
        if length > limits.CHARACTERS:
            break
    meter.charge(len(parts))
    meter.characters(max(0, length))
    return separator.join(said)


@operation
def title(meter: Meter, record: Record) -> str:
    return join(meter, (record,), "")


@operation
def lower(meter: Meter, text: str) -> str:
    meter.characters(len(text))
    return text.lower()


@operation
def trim(meter: Meter, text: str) -> str:
    meter.characters(len(text))
    return text.strip()
