"""Parses a file of declarations, or a snippet: an expression or some statements."""

import functools
import re
from typing import Any

from referee.diagnostics import Diagnostic, RefereeError, Report, Source, Span
from referee.runtime import limits
from referee.syntax import tree
from referee.syntax.driver import END, Driver, Locate
from referee.syntax.mistakes import explain
from referee.syntax.scanner import Lexeme, Mistake, Scanner
from referee.syntax.words import DECLARATIONS

_NAMED = r"(?:let|setting|kind|record|piece|catalog|ladder|state|lookup|rule)\s+([\w.]+)"
_OPENING_COMMENT = (
    r"(?:\s*\n|[^\S\n]*extends\b.*\n)*+((?:[^\S\n]*##.*\n)+)"
    r"(?=\s*\n|\Z|\s*(?:set|remove|instead|before|after|extends|excludes|changes)\b)"
)


def parse_file(source: Source, report: Report, lexemes: list[Lexeme] | None = None) -> list[tree.Declaration]:
    """Parses each declaration by itself, so that every broken one is reported. Adds its tokens to any `lexemes`."""
    text = source.text
    opening = rf"^(?:{'|'.join(DECLARATIONS)})(?:[^\S\n]+[^\s:=]|(?<=view)\s*[(:])"
    starts = sorted({0, *(match.start() for match in re.finditer(opening, text, re.MULTILINE))})
    declarations: list[tree.Declaration] = []
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        chunk = text[start:end]
        if not re.search(r"^[^\S\n]*[^\s#]", chunk, re.MULTILINE):
            continue
        locate = functools.partial(_shifted, source, start)
        taken: list[Lexeme] = []
        try:
            declaration = _parse(chunk, "declaration", locate, None if lexemes is None else taken)
        except Mistake as mistake:
            report.add(_diagnostic(mistake, locate))
            if named := re.match(_NAMED, chunk):
                name = tree.Word(locate(*named.span(1)), named[1])
                declarations.append(tree.Broken(name.span, name))
            continue
        for documented in (declaration, *getattr(declaration, "fields", ())):
            documented.doc = _doc_above(documented.span)
        declarations.append(declaration)
        if lexemes is not None:
            lexemes += (Lexeme(each.kind, each.text, start + each.start, start + each.end) for each in taken)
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


def _doc_above(span: Span) -> str:
    """The `##` comment on the lines just above."""
    lines: list[str] = []
    for number in range(span.line - 1, 0, -1):
        line = span.source.line_text(number).strip()
        if not line.startswith("#"):
            break
        if line.startswith("##"):
            lines.append(line.lstrip("#").strip())
    return "\n".join(reversed(lines))


def file_doc(source: Source) -> str:
    """A file's first `##` comment describes the file, unless it documents a declaration with a name."""
    opening = re.match(_OPENING_COMMENT, source.text + "\n")
    return " ".join(line.strip().lstrip("#").strip() for line in opening[1].splitlines()) if opening else ""


def _shifted(source: Source, offset: int, start: int, end: int) -> Span:
    return Span(source, offset + start, offset + end)


def _diagnostic(mistake: Mistake, locate: Locate) -> Diagnostic:
    return Diagnostic(mistake.code, mistake.message, locate(mistake.start, mistake.end), mistake.help)


def _parse(text: str, start: str, locate: Locate, taken: list[Lexeme] | None = None) -> Any:
    if text.count(",") > limits.ITEMS:  # reading so many would take a minute
        raise Mistake(f"A list is limited to {limits.ITEMS:,} items.", "", 0, 1, "limit")
    driver = Driver(start, locate)
    scanner = Scanner(text, driver.keywords, driver.may_fit)
    lexeme = scanner.previous
    try:
        for lexeme in scanner:
            if not driver.feed(lexeme):
                break
            if taken is not None:
                taken.append(lexeme)
        else:
            if driver.feed(lexeme := Lexeme(END, "", lexeme.end, lexeme.end)):
                return driver.result
        unclosed = scanner.unclosed_before(lexeme)
        mistake = unclosed or explain(text, lexeme, scanner.previous, driver.fitting(), driver.keywords)
    except Mistake as raised:
        mistake = raised
    mistake.reached = lexeme.end
    raise mistake
