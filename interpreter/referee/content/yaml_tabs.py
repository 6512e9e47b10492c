"""Makes ruamel.yaml's pure parser take a tab for white space, as YAML does everywhere but in indentation."""

import re
from functools import cached_property
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.reader import Reader
from ruamel.yaml.scanner import Scanner

_INDENTATION_OR_TAB = re.compile(r"^([ \t]*+)(?=[^\n\0#])|\t", re.MULTILINE)
_BLANK_LINE = re.compile(r"[ \t]*\n")


def tolerant_parser() -> YAML:
    parser = YAML(typ="safe", pure=True)
    parser.Reader, parser.Scanner = _Reader, _Scanner
    return parser


class _Reader(Reader):
    """The scanner finds tokens with `peek` and takes their text with `prefix`, so a tab inside a value stays a tab."""

    @cached_property
    def _spaced(self) -> str:
        return _INDENTATION_OR_TAB.sub(lambda found: " " if found[1] is None else found[1], self.buffer)

    def peek(self, index: int = 0) -> str:
        return self._spaced[self.pointer + index]


class _Scanner(Scanner):
    def scan_block_scalar_indentation(self) -> Any:
        """White space on the blank lines at the top of a `|` block does not set the block's indentation."""
        breaks = []
        while blank := _BLANK_LINE.match(self.reader.buffer, self.reader.pointer):
            self.reader.forward(len(blank[0]))
            breaks.append("\n")
        more, indentation, end = super().scan_block_scalar_indentation()
        return breaks + more, indentation, end
