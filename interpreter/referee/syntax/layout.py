"""The layout of a file: its blocks, its comments and its blank lines. No line is joined or split."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.syntax.scanner import Lexeme
from referee.syntax.spacing import CLOSERS, STEP, later_indents, space_before

Line = list[tuple[str, str]]  # each token or comment, after the space that goes before it; empty if blank


class _Statement(NamedTuple):
    """A declaration's head, a field or a statement, with any lines that carry it on."""

    depth: int
    tokens: list[Lexeme]


def lay_out(text: str, lexemes: list[Lexeme]) -> list[Line]:
    statements = list(_statements(text, lexemes))
    tall = _tall_declarations(text, statements)
    ends = set(tall.values())
    page = _Page(text)
    for number, (depth, tokens) in enumerate(statements):
        opens_block = number + 1 < len(statements) and statements[number + 1].depth > depth
        page.start_statement(tokens[0].start, depth, number in ends, number in tall)
        page.write(tokens, depth, opens_block)
    page.start_statement(len(text), 0, len(statements) in ends, False)
    return page.lines[:-1] if page.lines and not page.lines[-1] else page.lines


def _statements(text: str, lexemes: list[Lexeme]) -> Iterator[_Statement]:
    """A text and all its fill-ins become one token."""
    depth = texts = 0
    tokens: list[Lexeme] = []
    for lexeme in lexemes:
        if lexeme.kind in ("_INDENT", "_DEDENT"):
            depth += 1 if lexeme.kind == "_INDENT" else -1
        elif lexeme.kind == "_NL":
            yield _Statement(depth, tokens)
            tokens = []
        elif not texts:
            tokens.append(lexeme)
        texts += (lexeme.kind == "_OPEN_TEXT") - (lexeme.kind == "_CLOSE_TEXT")
        if lexeme.kind == "_CLOSE_TEXT" and not texts:
            tokens[-1] = tokens[-1]._replace(text=text[tokens[-1].start : lexeme.end], end=lexeme.end)


def _tall_declarations(text: str, statements: list[_Statement]) -> dict[int, int]:
    """For each declaration of several lines, the numbers of its first statement and of the one after its last."""
    starts = [number for number, statement in enumerate(statements) if not statement.depth]
    return {
        first: following
        for first, following in zip(starts, [*starts[1:], len(statements)], strict=False)
        if "\n" in text[statements[first].tokens[0].start : statements[following - 1].tokens[-1].end]
    }


class _Page:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.lines: list[Line] = []
        self.margins: list[int] = []  # how far the author indented each open block

    def start_statement(self, start: int, depth: int, after_tall: bool, before_tall: bool) -> None:
        """Writes the comments and blank lines above a statement, or above the end of the file."""
        *above, margin = self._lines_before(start)
        at_end = start == len(self.text)
        if at_end:
            above.append(margin)
        doc = len(above) if at_end else _start_of_doc(above)
        set_apart = after_tall or (before_tall and all(line.strip() for line in above))
        level = max(len(self.margins) - 1, depth)
        for number, line in enumerate(above):
            # A comment at the foot of a block stays in it, unless it documents what follows.
            while line.strip() and level > depth and (number >= doc or _width(line) < self.margins[level]):
                level -= 1
            if set_apart and level == 0:
                self._blank()
                set_apart = False
            self._comment(line, STEP * level)
        if set_apart:
            self._blank()
        self.margins[depth:] = [_width(margin)]

    def write(self, tokens: list[Lexeme], depth: int, opens_block: bool) -> None:
        breaks = {at for at in range(1, len(tokens)) if "\n" in self.text[tokens[at - 1].end : tokens[at].start]}
        indents = later_indents(tokens, breaks, opens_block)
        for at, token in enumerate(tokens):
            indent = STEP * depth + indents.get(at, 0)
            if at in breaks:
                for line in self._lines_before(token.start)[:-1]:
                    self._comment(line, indent + STEP * (token.text in CLOSERS))
            if at == 0 or at in breaks:
                self.lines.append([(" " * indent, token.text)])
            else:
                self.lines[-1].append((space_before(tokens, at), token.text))
            self.position = token.end

    def _lines_before(self, start: int) -> list[str]:
        """Ends the line in hand with its comment, and gives the lines from there on. The last is a margin."""
        lines = self.text[self.position : start].split("\n")
        if self.position and (comment := lines.pop(0).strip()):
            self.lines[-1].append(("  ", comment))
        return lines or [""]

    def _comment(self, line: str, indent: int) -> None:
        if line.strip():
            self.lines.append([(" " * indent, line.strip())])
        else:
            self._blank()

    def _blank(self) -> None:
        if self.lines and self.lines[-1]:
            self.lines.append([])


def _start_of_doc(above: list[str]) -> int:
    """Where the `##` comment starts that no blank line parts from what follows."""
    start = len(above)
    for number in reversed(range(len(above))):
        if not above[number].strip():
            break
        if above[number].lstrip().startswith("##"):
            start = number
    return start


def _width(line: str) -> int:
    return len(line.removesuffix(line.lstrip()).expandtabs(STEP))
