"""Converts between an editor's lines and columns and the offsets in spans, which count in the text after `tidy`."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from lsprotocol import types

from referee.content.decoding import tidy

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Text:
    """A file as the editor holds it. `encoding` is the unit of its columns."""

    def __init__(self, raw: str, encoding: str = "utf-16") -> None:
        self.raw = raw
        self._codec, self._unit = _CODECS[encoding]

    @cached_property
    def tidied(self) -> str:
        return tidy(self.raw)

    @cached_property
    def _lines(self) -> list[str]:
        return re.split(r"\r\n?|\n", self.raw)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(tidy(line)) + 1 for line in self._lines[:-1])]

    def offset(self, position: types.Position) -> int:
        if position.line >= len(self._lines):
            return len(self.tidied)
        before = self._lines[position.line].encode(self._codec, "replace")[: position.character * self._unit]
        return self._starts[position.line] + len(tidy(before.decode(self._codec, "ignore")))

    def position(self, offset: int) -> types.Position:
        number = bisect_right(self._starts, offset) - 1
        line, column = self._lines[number], offset - self._starts[number]
        if not line.isascii():  # the last place that fits, so that an accent stays with its letter
            column = bisect_right(range(len(line) + 1), column, key=lambda end: len(tidy(line[:end]))) - 1
        return types.Position(number, self._width(line[:column]))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(max(start, end)))

    def whole(self) -> types.Range:
        return types.Range(types.Position(0, 0), types.Position(len(self._lines) - 1, self._width(self._lines[-1])))

    def _width(self, text: str) -> int:
        return len(text.encode(self._codec, "replace")) // self._unit
