"""The one door by which anything about a game reaches a seat."""

from collections import Counter
from typing import Any, NamedTuple

from referee.game.session import Session
from referee.runtime.printing import plain
from referee.runtime.questions import Message, OpenQuestion
from referee.runtime.types import Value
from referee.runtime.values import Map, Member, Piece, Record


class Sight(NamedTuple):
    messages: list[Message]
    view: dict[str, Value]
    rooms: dict[str, tuple[Member, ...]]  # each chat that the seat is in, with its members
    question: OpenQuestion | None

    def plain_view(self) -> dict[str, Any]:
        return {label: plain(value, pieces=0) for label, value in self.view.items()}

    def plain_rooms(self) -> dict[str, list[str]]:
        return {room: plain(members) for room, members in self.rooms.items()}


def sight(session: Session, seat: Member, with_view: bool = True) -> Sight:
    """All that a seat may see. Only the host learns who else was told a message."""
    machine = session.machine
    is_host = seat is machine.program.host
    told = machine.logs.get(seat, [])
    messages = list(told) if is_host else [Message(message.text, (seat,)) for message in told]
    question = next((question for question in session.open if question.seat is seat), None)
    if not with_view:
        return Sight(messages, {}, {}, question)
    views = {viewer: _view(session, viewer) for viewer in (machine.seats if is_host else [seat])}
    rooms = {room: members for _, chats in views.values() for room, members in chats.items()}
    view = _combined({viewer: shown for viewer, (shown, _) in views.items()}) if is_host else views[seat][0]
    return Sight(messages, view | _view(session, seat)[0] if is_host else view, rooms, question)


def describe(question: OpenQuestion) -> dict[str, Any]:
    """A question as plain data. An option that is a piece gives only its name: its fields may be secret."""
    return {
        "seat": question.seat.name,
        "name": question.name,
        "prompt": question.prompt,
        "options": None if question.options is None else offered(question.options),
        "optional": question.optional,
        "taking": question.taking,
        "type": str(question.form),
    }


def offered(options: tuple[Value, ...]) -> list[Any]:
    shown = [plain(option, pieces=0) for option in options]
    namesakes = {name for name, times in Counter(map(str, shown)).items() if times > 1}
    return [o.name if isinstance(o, Piece) and s in namesakes else s for o, s in zip(options, shown, strict=True)]


def _view(session: Session, viewer: Member) -> tuple[dict[str, Value], dict[str, tuple[Member, ...]]]:
    machine = session.machine
    machine.shown = []
    with machine.faults():
        for view in machine.program.with_role("view"):
            if bool(view.parameters) != (viewer is machine.program.host):
                machine.call(view, *[viewer] * len(view.parameters))
    lines = {label: _revealed(value) for word, label, value in machine.shown if word == "show"}
    return lines, {room: members for word, room, members in machine.shown if word == "chat" and viewer in members}


def _revealed(value: Value) -> Value:
    """Showing a piece shows its fields. A piece inside one of those stays a name: see `plain_view`."""
    if isinstance(value, Piece):
        fields = value.fields()
        return Record((value.family, *(fields.get(name) for name in value.family.fields)))
    if isinstance(value, Map):
        return Map({key: _revealed(item) for key, item in value.items()})
    return tuple(map(_revealed, value)) if type(value) is tuple else value


def _combined(views: dict[Member, dict[str, Value]]) -> dict[str, Value]:
    """What all players see alike is shown once, and the rest player by player."""
    combined = {}
    for label in dict.fromkeys(label for view in views.values() for label in view):
        by_viewer = Map({viewer: view[label] for viewer, view in views.items() if label in view})
        first = next(iter(by_viewer.values()))
        alike = len(by_viewer) == len(views) and all(value == first for value in by_viewer.values())
        combined[label] = first if alike else by_viewer
    return combined
