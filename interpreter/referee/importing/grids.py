"""Finds the roll and the result among the columns of a Markdown table or a CSV."""

import re
from collections.abc import Callable

from referee.content.csv_files import read_csv
from referee.content.data import Scalar
from referee.diagnostics import Report, Source, Span, listed, shorten
from referee.importing.tables import Table, die_in, is_key, read_die

Cells = list[Scalar]

_ROLL = r"(?i)rolls?|range|die|dice|die roll|dice roll"
_WEIGHT = r"(?i)weights?|weighting|frequency|probability|odds"
_ENDS = r"(?i)(min|minimum|low|from|start)\|(max|maximum|high|to|end)"


def read_sheet(source: Source, title: str, report: Report) -> list[Table]:
    header, rows = read_csv(source)
    above = Span(source, 0, source.line_starts[header[0].span.line - 1])
    if not re.fullmatch(r'(?i)("?sep=."?)?[\s,;|"]*', above.text):
        report.warn("bad-csv", f"`{shorten(above.text)}` is above the table, and is left out.", above)
    table = read_grid(title, header, rows, str, report)
    return [table] if table else []


def read_grid(
    title: str, header: Cells, rows: list[Cells], text_of: Callable[[Scalar], str], report: Report
) -> Table | None:
    """Gives None, with a warning, if the grid is not a roll table."""
    rows = [row for row in rows if any(row)]
    if is_key(header[0]):  # there is no header
        header, rows = [Scalar.at("", header[0].span)] * 2, [header, *rows]
    if re.fullmatch(_ENDS, "|".join(header[:2])):
        header = [header[0], *header[2:]]
        rows = [[Scalar.at(" to ".join(filter(None, row[:2])), row[0].span), *row[2:]] for row in rows]
    header, rows = _stacked(header, rows)
    roll = _roll_column(header, rows, text_of)
    others = [place for place in (*range((roll or 0) + 1, len(header)), *range(roll or 0)) if place != roll]
    others = [place for place in others if not read_die(header[place]) and not re.fullmatch(_WEIGHT, header[place])]
    if roll is None or not others:
        help = "A roll table has a column of rolls, such as `1-3`, and a column of results."
        report.warn("bad-layout", "This is not a roll table, so it is left out.", header[0].span, help)
        return None
    result = next((place for place in others if any(_cell(row, place) for row in rows)), others[0])
    _report_extras(header, rows, {roll, result}, report)
    pairs = [(_read(_cell(row, roll), text_of), text_of(_cell(row, result))) for row in rows]
    return Table(title, header[roll].span, die_in(header[roll]) or die_in(title), pairs)


def _cell(row: Cells, place: int) -> Scalar:
    return row[place] if place < len(row) else Scalar.at("", row[0].span)


def _read(cell: Scalar, text_of: Callable[[Scalar], str]) -> Scalar:
    return Scalar.at(text_of(cell), cell.span)


def _stacked(header: Cells, rows: list[Cells]) -> tuple[Cells, list[Cells]]:
    """Joins up a long table that is printed in parts side by side, each under the same headings."""
    width = header.index(header[0], 1) if header[0] and header[0] in header[1:] else 0
    if width < 2 or header != header[:width] * (len(header) // width) or any(any(r[len(header) :]) for r in rows):
        return header, rows
    parts = (row[start : start + width] for start in range(0, len(header), width) for row in rows)
    return header[:width], [part for part in parts if any(part)]


def _roll_column(header: Cells, rows: list[Cells], text_of: Callable[[Scalar], str]) -> int | None:
    named = [place for place, name in enumerate(header) if die_in(name) or re.fullmatch(_ROLL, name)]
    keys = sum(is_key(_read(row[0], text_of)) for row in rows)
    first_fits = keys * 2 > len(rows) and not re.fullmatch(_WEIGHT, header[0])
    for place in named[:10]:
        is_result = first_fits and place == len(header) - 1  # as in `No. | Coins (2d6)`
        if not is_result and any(is_key(_read(_cell(row, place), text_of)) for row in rows):
            return place
    return 0 if first_fits else None


def _report_extras(header: Cells, rows: list[Cells], kept: set[int], report: Report) -> None:
    filled = {place for row in rows for place, cell in enumerate(row[: len(header)]) if cell}
    if extra := sorted(filled - kept):
        names = listed(f"`{shorten(header[place])}`" if header[place] else place + 1 for place in extra)
        message = f"The columns {names} are left out." if extra[1:] else f"The column {names} is left out."
        report.warn("bad-layout", message, header[extra[0]].span, "Only one column of results is imported.")
    for row in rows:
        if beyond := [cell for cell in row[len(header) :] if cell]:
            message = f"`{shorten(', '.join(beyond))}` is past the last column, and is left out."
            help = "If it is part of the result, quote that cell in a CSV, or write `\\|` in Markdown."
            report.warn("bad-layout", message, beyond[0].span, help)
