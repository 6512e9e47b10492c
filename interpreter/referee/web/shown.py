"""Views and messages, shaped for the templates."""

import re
from typing import Any, Literal, NamedTuple

from referee.runtime.boards import is_board
from referee.runtime.printing import has_fields_to_show, say, spelled_out
from referee.runtime.types import Value
from referee.runtime.values import Map

_LONGEST_IN_A_ROW = 28


class Shown(NamedTuple):
    sort: Literal["text", "row", "list", "pairs", "table"]
    content: Any


def shown(value: Value) -> Shown:
    value = spelled_out(value) if has_fields_to_show(value) else value
    if isinstance(value, Map) and value:
        return Shown("pairs", [(say(key), shown(item)) for key, item in value.items()])
    if type(value) is not tuple or not value:
        return Shown("text", say(value))
    if all(map(has_fields_to_show, value)):
        rows = [[say(cell, in_full=True) for cell in item[1:]] for item in value]
        return Shown("table", (list(spelled_out(value[0])), rows))
    items = [say(item, in_full=True) for item in value]
    return Shown("row" if max(map(len, items)) <= _LONGEST_IN_A_ROW else "list", items)


def boards_and_rest(view: dict[str, Value]) -> tuple[dict[str, Value], dict[str, Value]]:
    """The host sees a board that differs between players as one for each."""
    boards: dict[str, Value] = {}
    rest = {}
    for label, value in view.items():
        if is_board(value):
            boards[label] = value
        elif isinstance(value, Map) and value and all(map(is_board, value.values())):
            boards |= {f"{label}: {say(key)}": each for key, each in value.items()}
        else:
            rest[label] = value
    return boards, rest


def passages(text: str) -> list[tuple[str, str]]:
    """A message's paragraphs, each a `title`, a `heading`, an `aside` or `prose`, going by how it is written."""
    found = []
    for paragraph in re.split(r"\n\s*\n", text.strip("\n")):
        first, _, rest = paragraph.partition("\n")
        if first.startswith("— ") and first.endswith(" —") and len(first) > 4:
            found.append(("heading", first[2:-2]))
            first, _, rest = (paragraph := rest).partition("\n")
        if first.isupper() and first.replace(" ", "").isalpha() and len(first) > 3:
            found.append(("title", first))
            paragraph = rest
        if paragraph.startswith("[") and paragraph.endswith("]") and paragraph.count("]") == 1:
            found.append(("aside", paragraph[1:-1]))
        elif paragraph.strip():
            found.append(("prose", paragraph))
    return found
