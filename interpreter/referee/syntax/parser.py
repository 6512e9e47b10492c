"""Parses a file of declarations, or a snippet: an expression or some statements."""

import functools
import io
import os
import re
from typing import Any

import lark
from lark.lexer import Lexer

from referee import cache
from referee.diagnostics import Diagnostic, RefereeError, Report, Source, Span
from referee.syntax import tree
from referee.syntax.builder import Locate, build
from referee.syntax.mistakes import explain
from referee.syntax.scanner import Lexeme, Mistake, Scanner
from referee.syntax.words import DECLARATIONS


def parse_file(source: Source, report: Report) -> list[tree.Declaration]:
    """Parses each declaration by itself, so that every broken one is reported."""
    text = source.text
    opening = rf"^(?:{'|'.join(DECLARATIONS)})(?:[^\S\n]+[^\s:=]|(?<=view)\s*[(:])"
    starts = sorted({0, *(match.start() for match in re.finditer(opening, text, re.MULTILINE))})
    declarations: list[tree.Declaration] = []
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        chunk = text[start:end]
        if not re.search(r"^[^\S\n]*[^\s#]", chunk, re.MULTILINE):
            continue
        locate = functools.partial(_shifted, source, start)
        try:
            declaration = _parse(chunk, "declaration", locate)
        except Mistake as mistake:
            report.add(_diagnostic(mistake, locate))
            if named := re.match(
                r"(?:let|setting|kind|record|piece|catalog|ladder|state|lookup|rule)\s+([\w.]+)", chunk
            ):
                name = tree.Word(locate(*named.span(1)), named[1])
                declarations.append(tree.Broken(name.span, name))
            continue
        for documented in (declaration, *getattr(declaration, "fields", ())):
            documented.doc = doc_above(documented.span)
        declarations.append(declaration)
    return declarations


def parse_snippet(text: str, locate: Locate) -> tree.Expression | list[tree.Statement]:
    """One expression if it reads as one, and otherwise statements."""
    mistakes = []
    for start in ("lone_expression", "statements"):
        try:
            parsed: tree.Expression | list[tree.Statement] = _parse(text, start, locate)
        except Mistake as mistake:
            mistakes.append(mistake)
        else:
            if not (isinstance(parsed, tree.Name) and parsed.text in ("pass", "give")):
                return parsed
    raise RefereeError([_diagnostic(max(mistakes, key=lambda mistake: mistake.reached), locate)])


def doc_above(span: Span) -> str:
    """The `##` comment on the lines just above."""
    lines: list[str] = []
    for number in range(span.line - 1, 0, -1):
        line = span.source.line_text(number).strip()
        if not line.startswith("#"):
            break
        if line.startswith("##"):
            lines.append(line.lstrip("#").strip())
    return "\n".join(reversed(lines))


def _shifted(source: Source, offset: int, start: int, end: int) -> Span:
    return Span(source, offset + start, offset + end)


def _diagnostic(mistake: Mistake, locate: Locate) -> Diagnostic:
    return Diagnostic(mistake.code, mistake.message, locate(mistake.start, mistake.end), mistake.help)


def _parse(text: str, start: str, locate: Locate) -> Any:
    grammar, keywords = _grammar()
    state = grammar.parse_interactive(start=start).parser_state
    table = state.parse_conf.states
    scanner = Scanner(text, keywords, lambda terminal: terminal in table[state.state_stack[-1]])
    lexeme = scanner.previous
    stack: list[Any] = []
    try:
        for lexeme in scanner:
            stack = state.state_stack[:]
            state.feed_token(_token(lexeme))
        stack = state.state_stack[:]
        lexeme = Lexeme("$END", "", lexeme.end, lexeme.end)
        return build(state.feed_token(_token(lexeme), True), locate)
    except lark.UnexpectedToken:
        fitting = {name for name in table[stack[-1]] if name.isupper() and _can_shift(state, stack, name)}
        mistake = scanner.unclosed_before(lexeme) or explain(text, lexeme, scanner.previous, fitting, keywords)
    except Mistake as raised:
        mistake = raised
    mistake.reached = lexeme.end
    raise mistake


def _token(lexeme: Lexeme) -> lark.Token:
    return lark.Token(lexeme.kind, lexeme.text, lexeme.start, 1, 1, 1, 1, lexeme.end)


def _can_shift(state: Any, stack: list[Any], terminal: str) -> bool:
    """LALR merges the lookaheads of its states, so only following the reductions tells for sure."""
    table, stack = state.parse_conf.states, stack[:]
    while terminal in table[stack[-1]]:
        action, rule = table[stack[-1]][terminal]
        if action.name == "Shift":
            return True
        del stack[len(stack) - len(rule.expansion) :]
        stack.append(table[stack[-1]][rule.origin.name][1])
        if stack[-1] == state.parse_conf.end_state:
            return terminal == "$END"
    return False


class _Fed(Lexer):
    """Stands where Lark wants a lexer: tokens are fed to the parser one by one instead."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, lexer_state: object, parser_state: object) -> Any:
        return iter(())


@functools.cache
def _grammar() -> tuple[lark.Lark, dict[str, str]]:
    key = cache.digest("grammar", lark.__version__)
    if saved := cache.fetch(key):
        grammar = lark.Lark.load(io.BytesIO(saved))
    else:
        with open(os.path.join(os.path.dirname(__file__), "grammar.lark"), encoding="utf-8") as file:
            starts = ["declaration", "lone_expression", "statements"]
            grammar = lark.Lark(file.read(), parser="lalr", lexer=_Fed, start=starts, propagate_positions=True)
        grammar.save(buffer := io.BytesIO())
        cache.store(key, buffer.getvalue())
    return grammar, {terminal.pattern.value: terminal.name for terminal in grammar.terminals}
