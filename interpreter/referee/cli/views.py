"""What a seat sees, as lines of text."""

from collections.abc import Iterator

from referee.cli.output import width, wrapped
from referee.diagnostics import listed, printable
from referee.game.seating import HOST
from referee.game.session import Session
from referee.game.sight import View
from referee.runtime.boards import is_board
from referee.runtime.printing import has_fields_to_show, say, spelled_out
from referee.runtime.questions import Message
from referee.runtime.types import Value
from referee.runtime.values import Map, Member, Record

_ONE_LINE = 60
# What starts a message's first line and its later ones, where a player's words could pass for our own lines.
QUOTED = "> ", ">     "


def message_line(session: Session, seat: str, message: Message) -> str:
    """The host, who reads every message, is shown whom a private one was for."""
    audience = message.audience
    is_private = seat == HOST and not set(session.machine.seats) <= set(audience)
    if is_private:
        return f"(to {listed(audience, most=100)}) {message.text}"
    looks_private = seat == HOST and "(to" in message.text.partition("\n")[0].lower()
    return f"(to everyone) {message.text}" if looks_private else message.text


def ending_line(session: Session) -> str:
    result = session.result
    return wrapped("The game is over." if result is None else f"The game is over. Result: {say(result)}", "", "    ")


def view_lines(seen: View) -> Iterator[str]:
    return _lines(seen.lines | {f"In the chat {room}": members for room, members in seen.rooms.items()}, "")


def _lines(view: dict[str, Value], indent: str) -> Iterator[str]:
    for label, value in view.items():
        value = spelled_out(value) if has_fields_to_show(value) else value
        text = say(value, in_full=True)
        is_long = type(value) is tuple and len(text) > _ONE_LINE and not _is_named(value[0])
        is_spread = isinstance(value, Map) and value and (not indent or len(text) > _ONE_LINE)
        if not (is_long or is_spread or is_board(value)):
            yield wrapped(f"{label}: {text}", indent, indent + "    ")
            continue
        yield wrapped(f"{label}:", indent)
        if is_board(value):
            yield from _board(value, indent + "  ")
        elif is_spread:
            yield from _lines({say(key): item for key, item in value.items()}, indent + "  ")
        else:
            yield from (wrapped(say(item, in_full=True), indent + "  ", indent + "    ") for item in value)


def _is_named(value: Value) -> bool:
    return isinstance(value, Member | Record) and not has_fields_to_show(value)


def _board(places: Value, indent: str) -> Iterator[str]:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    rows = [{name: say(value) if value else "" for name, value in place.fields().items()} for place in places]
    headings = {"name": "Place", "label": "Holds", "colour": "Colour", "links": "Leads to"}
    columns = [name for name in headings if any(row[name] for row in rows)]
    if "label" in columns and "colour" in columns:  # a colour only repeats it, and words need the room
        columns.remove("colour")
    table = Table(*(headings[name] for name in columns), box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(row[name]).replace("\n", " ")) for name in columns))
    console = Console(width=width() - len(indent), color_system=None)
    with console.capture() as drawn:
        console.print(table)
    return (indent + line.rstrip() for line in drawn.get().splitlines())
