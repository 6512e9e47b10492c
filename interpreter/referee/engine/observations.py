"""What one seat has seen, in order. It never shows how many questions others were asked."""

from typing import NamedTuple

from referee.runtime.questions import Message
from referee.runtime.types import Value


class Asked(NamedTuple):
    name: str
    prompt: str
    options: tuple[Value, ...] | None


class Answered(NamedTuple):
    value: Value
    is_final: bool  # the silence after it may have told the seat something


Observation = Message | Asked | Answered


class History:
    def __init__(self) -> None:
        self.observations: list[Observation] = []
        self.messages: list[Message] = []  # those among them

    def tell(self, message: Message) -> None:
        self.observations.append(message)
        self.messages.append(message)

    def cut(self, length: int) -> None:
        """Forgets all but so many observations."""
        while len(self.observations) > length:
            if isinstance(self.observations.pop(), Message):
                self.messages.pop()
