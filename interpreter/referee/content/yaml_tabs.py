"""Lets ruamel.yaml's pure parser take a tab for white space, as YAML does everywhere but in indentation."""

import re
from functools import cached_property

from ruamel.yaml.reader import Reader

_INDENTATION_OR_TAB = re.compile(r"^([ \t]*+)(?=[^\n\0#])|\t", re.MULTILINE)


class TabReader(Reader):
    """The scanner finds tokens with `peek` and takes their text with `prefix`, so a tab inside a value stays a tab."""

    @cached_property
    def _spaced(self) -> str:
        return _INDENTATION_OR_TAB.sub(lambda found: " " if found[1] is None else found[1], self.buffer)

    def peek(self, index: int = 0) -> str:
        return self._spaced[self.pointer + index]
