"""The pipe tables of a Markdown file, each with the heading above it."""

import re
from collections.abc import Iterator

from referee.content.data import Scalar
from referee.diagnostics import Report, Source, Span
from referee.importing.grids import read_grid
from referee.importing.markup import plain_text
from referee.importing.tables import Table

_HEADING = r"#{1,6}\s+(.+)"
_HIDDEN = r"(?ms)\A---\n\w+:.*?^---$|^ {0,3}(`{3,}|~{3,}).*?(?:^ {0,3}\1|\Z)|^ {0,3}<!--.*?(?:-->|\Z)"


def read_markdown(source: Source, title: str, report: Report) -> list[Table]:
    def text_of(cell: Scalar) -> str:
        return plain_text(cell, cell.span, report, markdown=True)

    def label(cell: Scalar) -> Scalar:
        return Scalar.at(plain_text(cell, cell.span, Report(), markdown=True), cell.span)

    lines = list(_lines(source, report))
    tables = []
    at = 0
    while at < len(lines) - 1:
        line, below = lines[at : at + 2]
        at += 1
        if heading := re.fullmatch(_HEADING, line):
            title = label(Scalar.at(heading[1].rstrip("# "), line.span))
        elif "|" in line and "|" in below and all(re.fullmatch(r":?-+:?", cell) for cell in _cells(below)):
            rows = []
            while (at := at + 1) < len(lines) and "|" in lines[at] and not re.match(_HEADING, lines[at]):
                rows.append(_cells(lines[at]))
            if table := read_grid(title, [label(cell) for cell in _cells(line)], rows, text_of, report):
                tables.append(table)
        elif line and re.fullmatch(r"=+|-{2,}", below):
            title = label(line)
        elif line.startswith("|") and (at < 2 or not lines[at - 2].startswith("|")):
            help = "A table has a line such as `|---|---|` under its header, and no blank line between its rows."
            report.warn("bad-layout", "These rows are not part of a table, so they are left out.", line.span, help)
        elif re.match(r"(?i)<table\b", line):
            report.warn("bad-layout", "This table is in HTML, so it is left out.", line.span, "Write it with `|`.")
    return tables


def _lines(source: Source, report: Report) -> Iterator[Scalar]:
    """Each line without its indent or `>`. Front matter, code and comments are blank."""

    def blank(hidden: re.Match[str]) -> str:
        if re.search(r"-:? ?\| ?:?-", hidden[0]):
            span = Span(source, hidden.start(), hidden.start() + 3)
            report.warn("bad-layout", "The table in this code block or comment is left out.", span)
        return re.sub(r".", " ", hidden[0])

    for found in re.finditer(r"(?m)^[ \t>]*(.*)$", re.sub(_HIDDEN, blank, source.text) + "\n"):
        yield Scalar.at(found[1].rstrip(), Span(source, *found.span(1)))


def _cells(line: Scalar) -> list[Scalar]:
    source, start, _ = line.span
    cells = []
    parts = re.split(r"(?<!\\)\|", line)
    for part in parts:
        begin = start + len(part) - len(part.lstrip())
        cells.append(Scalar.at(part.strip().replace("\\|", "|"), Span(source, begin, begin + len(part.strip()))))
        start += len(part) + 1
    return cells[not parts[0] : len(cells) - (not parts[-1])] or cells[:1]
