"""Lark's LALR(1) parser for grammar.lark, fed one token at a time."""

import functools
import io
import os
from typing import Any

import lark

from referee import cache
from referee.diagnostics import Diagnostic
from referee.runtime import limits
from referee.syntax.builder import Builder, Token
from referee.syntax.mistakes import explain
from referee.syntax.scanner import Lexeme, Locate, Mistake, Scanner


class Parser:
    """One parse of one text. `start` is `declaration`, `lone_expression` or `statements`."""

    def __init__(self, text: str, start: str, locate: Locate) -> None:
        self.start, self.locate = start, locate
        self.lark = _lark().parse_interactive("", start)
        self.scanner = Scanner(text, keywords(), self.lark.choices)
        self.taken: list[Lexeme] = []
        self.last = self.scanner.previous  # the token that the parse ended at
        self.mistake: Mistake | None = None  # what ended it, unless that token simply did not fit
        self.result: Any = None

    def parse(self) -> bool:
        """Whether the whole text parses. If so `result` is its tree, and if not `diagnostic` says why."""
        try:
            if self.scanner.text.count(",") > limits.ITEMS:  # reading so many would take a minute
                raise Mistake(f"A list is limited to {limits.ITEMS:,} items.", "", 0, 1, "limit")
            for lexeme in self.scanner:
                self.last = lexeme
                if not self.feed(lexeme):
                    return False
            self.last = Lexeme("$END", "", self.last.end, self.last.end)
            return self.feed(self.last)
        except Mistake as mistake:
            self.mistake = mistake
            return False

    def diagnostic(self) -> Diagnostic:
        mistake = (
            self.mistake
            or self.scanner.unclosed_before(self.last)
            or explain(self.scanner.text, self.last, self.scanner.previous, self.fitting(), keywords())
        )
        return Diagnostic(mistake.code, mistake.message, self.locate(mistake.start, mistake.end), mistake.help)

    def feed(self, lexeme: Lexeme) -> bool:
        """Whether the token fits. After one that does not, no more can be fed."""
        kind, text, start, end = lexeme
        token = Token(kind, text)
        token.start, token.end, token.locate = start, end, self.locate
        try:
            finished = self.lark.feed_token(token)
        except lark.UnexpectedToken:
            return False
        if finished:
            self.result = finished.value
        else:
            self.taken.append(lexeme)
        return True

    def fitting(self) -> set[str]:
        """The terminals that can follow those taken. Lark may move on before it refuses one, so this starts again."""
        again = Parser("", self.start, self.locate)
        for lexeme in self.taken:
            again.feed(lexeme)
        terminals: set[str] = again.lark.accepts()
        return terminals


@functools.cache
def keywords() -> dict[str, str]:
    """Each word and sign of the grammar, with the name of its terminal."""
    return {terminal.pattern.value: terminal.name for terminal in _lark().terminals}


@functools.cache
def _lark() -> lark.Lark:
    key = cache.digest("grammar", lark.__version__)
    if saved := cache.fetch(key):
        return lark.Lark.load(io.BytesIO(saved))
    parser = lark.Lark.open(
        os.path.join(os.path.dirname(__file__), "grammar.lark"),
        parser="lalr",
        lexer="basic",
        start=["declaration", "lone_expression", "statements"],
        keep_all_tokens=True,  # a node's span takes in its keywords and brackets
        transformer=Builder(),
    )
    parser.save(saved := io.BytesIO())
    cache.store(key, saved.getvalue())
    return parser
