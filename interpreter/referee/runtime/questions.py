"""What running rules hand to the game: a question that waits for an answer, and a message."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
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
        self.options = None if options is None else tuple(dict.fromkeys(options))
        self.taking = taking
        self.choices = choices
        self.check = check
        self.bot = bot
        self.group: object = None  # the same for all the questions of one `together`
        self.branch = 0  # counted from 1 inside `together`
        self.outlook: Callable[[], AbstractContextManager[None]] = nullcontext  # the state as the asker sees it

    def can_be_asked(self) -> bool:
        """An optional question with no options is passed over; other shortages are faults."""
        if self.options is None:
            is_empty = isinstance(self.form, Whole) and self.form.low is not None and self.form.high < self.form.low
            if is_empty and not self.optional:
                message = f"No answer to `{self.name}` can be in {self.form}."
                raise Fault("no-answer", message, "Ask only when there is one, or make the question `optional`.")
            return not is_empty
        if self.taking is not None and self.taking < 0:
            raise Fault("out-of-range", f"The question `{self.name}` takes {self.taking} options.")
        if not self.options and self.optional:
            return False
        if len(self.options) < (1 if self.taking is None else self.taking):
            needed = "" if self.taking is None else f" takes {self.taking}, but"
            message = f"The question `{self.name}`{needed} has {counted(len(self.options), 'option')}."
            help = "Ask only when there are enough, or make it `optional` so that no options give nothing."
            raise Fault("no-answer", message, help)
        return True
