"""A game in progress, for programs."""

from typing import Any, NamedTuple

from referee.game.match import Match
from referee.game.sight import Sight, sight
from referee.runtime.printing import plain
from referee.runtime.questions import OpenQuestion


class Question(NamedTuple):
    seat: str
    name: str
    prompt: str
    options: list[Any] | None  # None for a form
    optional: bool
    taking: int | None  # how many different options make an answer, if it is a list of them
    type: str  # of the answer, as the rules write it


class Game:
    """Made by `Ruleset.start`."""

    def __init__(self, match: Match) -> None:
        self._match = match

    @property
    def players(self) -> list[str]:
        return list(self._match.setup.players)

    @property
    def over(self) -> bool:
        return self._match.session.over

    @property
    def result(self) -> Any:
        """What the game gave, or None until it is over."""
        return plain(self._match.session.result)

    def questions(self) -> list[Question]:
        """The open questions, at most one a seat. Show each only to its own seat."""
        return [self._public(question) for question in self._match.session.questions()]

    def answer(self, seat: str, answer: Any) -> None:
        """None declines an optional question. A refusal raises, and changes nothing."""
        self._match.answer(seat, answer)

    def log(self, seat: str) -> list[str]:
        """The lines that this seat was told. The host is told everything."""
        return [message.text for message in self._sight(seat, with_view=False).messages]

    def view(self, seat: str) -> dict[str, Any]:
        return {label: plain(value) for label, value in self._sight(seat).view.items()}

    def chats(self, seat: str) -> dict[str, list[str]]:
        """The rooms that this seat is in, each with its members."""
        return {room: plain(members) for room, members in self._sight(seat).rooms.items()}

    def evaluate(self, expression: str) -> Any:
        """The host's look at the game. Players are named by their names."""
        return plain(self._match.evaluate(expression))

    def _sight(self, seat: str, with_view: bool = True) -> Sight:
        session = self._match.session
        return sight(session, session.seat(seat), with_view)

    def _public(self, question: OpenQuestion) -> Question:
        options = None if question.options is None else plain(question.options)
        seat, form = question.seat.name, str(question.form)
        return Question(
            seat, question.name, question.prompt, options, question.optional, question.taking, form
        )
