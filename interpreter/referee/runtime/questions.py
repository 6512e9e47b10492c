"""What running rules hand to the game: a question that waits for an answer, and a message."""

from collections.abc import Callable
from typing import NamedTuple

from referee.diagnostics import Span, counted
from referee.runtime.faults import Fault
from referee.runtime.types import Field, Type, Value, Whole
from referee.runtime.values import Member


class Message(NamedTuple):
    text: str
    audience: tuple[Member, ...]


class Choice(NamedTuple):
    """A `choose` line. It narrows a record's field or, with no field, the form's own keys or items."""

    name: str
    field: Field | None
    options: Callable[..., tuple[Value, ...]]  # given the fields that come before this one


class Asking(NamedTuple):
    """What an `ask` says every time."""

    name: str
    span: Span
    optional: bool


class OpenQuestion:
    def __init__(
        self,
        asking: Asking,
        seat: Member,
        prompt: str,
        form: Type,
        options: tuple[Value, ...] | None,
        taking: int | None,
        choices: tuple[Choice, ...],
        check: Callable[[Value], None] | None,
        bot: Callable[[], Value] | None,
    ) -> None:
        self.name, self.span, self.optional = asking
        self.seat = seat
        self.prompt = prompt
        self.form = form  # the type of an answer, or with `taking` of each part of it
        self.options = None if options is None else without_repeats(options)
        self.taking = taking
        self.choices = choices
        self.check = check
        self.bot = bot
        self.branch = 0  # counted from 1 inside `together`


def without_repeats(options: tuple[Value, ...]) -> tuple[Value, ...]:
    return options if len(set(options)) == len(options) else tuple(dict.fromkeys(options))


def can_be_asked(asking: Asking, form: Type, options: tuple[Value, ...] | None, taking: int | None) -> bool:
    """An optional question with no options is passed over; other shortages are faults."""
    name, _, optional = asking
    if options is None:
        is_empty = isinstance(form, Whole) and form.low is not None and form.high < form.low
        if is_empty and not optional:
            message = f"No answer to `{name}` can be in {form}."
            raise Fault("no-answer", message, "Ask only when there is one, or make the question `optional`.")
        return not is_empty
    if taking is not None and taking < 0:
        raise Fault("out-of-range", f"The question `{name}` takes {taking} options.")
    if not options and optional:
        return False
    if len(set(options)) < (1 if taking is None else taking):
        needed = "" if taking is None else f" takes {taking}, but"
        message = f"The question `{name}`{needed} has {counted(len(set(options)), 'option')}."
        help = "Ask only when there are enough, or make it `optional` so that no options give nothing."
        raise Fault("no-answer", message, help)
    return True
