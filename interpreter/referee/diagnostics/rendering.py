"""A diagnostic as text: the source line marked, other places that matter, and what to do."""

import unicodedata
from collections.abc import Callable
from itertools import groupby

from referee.diagnostics.record import Diagnostic
from referee.diagnostics.spans import Span
from referee.diagnostics.wording import printable

Paint = Callable[[str, str], str]  # (text, what it is: "error", "warning", "frame" or "strong")

_WIDEST_LINE = 140
_LONGEST_CHAIN = 12


def render(diagnostic: Diagnostic, paint: Paint = lambda text, role: text) -> str:
    severity = diagnostic.severity
    heading = paint(f"{severity}[{diagnostic.code}]", severity)
    lines = [f"{heading}: {paint(_indented(diagnostic.message), 'strong')}"]
    spans = [note.span for note in diagnostic.notes] + ([diagnostic.span] if diagnostic.span else [])
    margin = max((len(str(span.line)) for span in spans), default=1) + 1
    if diagnostic.span:
        lines += _excerpt(diagnostic.span, "^", "", severity, margin, paint)
    for note in diagnostic.notes:
        lines += _excerpt(note.span, "-", note.text, "frame", margin, paint)
    lines += [f"{' ' * margin} {link}" for link in _chain(diagnostic)]
    if diagnostic.help:
        lines.append(f"{' ' * margin} {paint('help:', 'frame')} {_indented(diagnostic.help, margin + 7)}")
    return "\n".join(lines)


def _indented(text: str, by: int = 4) -> str:
    return printable(text).replace("\n", "\n" + " " * by)


def _excerpt(span: Span, mark: str, remark: str, role: str, margin: int, paint: Paint) -> list[str]:
    if not span.source.text:  # the file as a whole
        return [f"{' ' * margin} {paint('─', 'frame')} {_indented(span.source.name)}"]
    text = span.source.line_text(span.line)
    start = span.column - 1
    if len(text) > _WIDEST_LINE:
        cut = max(0, start - _WIDEST_LINE // 2)
        more = "…" * (len(text) > cut + _WIDEST_LINE)
        text = "…" * bool(cut) + text[cut : cut + _WIDEST_LINE] + more
        start += bool(cut) - cut
    before, marked = text[:start], text[start : start + span.end - span.start].rstrip()
    underline = f"{mark * max(1, _width(marked))} {_indented(remark)}".rstrip()
    blank = " " * margin
    place = printable(f"{span}:{span.column}").replace("\n", " ")
    return [
        f"{blank} {paint('┌─', 'frame')} {place}",
        f"{paint(f'{span.line:>{margin}} │', 'frame')} {printable(text.replace(chr(9), '    '))}".rstrip(),
        f"{blank} {paint('│', 'frame')} {' ' * _width(before)}{paint(underline, role)}",
    ]


def _width(text: str) -> int:
    return sum(4 if c == "\t" else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def _chain(diagnostic: Diagnostic) -> list[str]:
    links: list[str] = []
    if len(diagnostic.chain) == 1 and diagnostic.chain[0].span == diagnostic.span:
        return [_indented(f"in {diagnostic.chain[0].text}")]
    for link, repeats in groupby(f"in {note.text}, at {note.span}" for note in diagnostic.chain):
        times = len(list(repeats))
        links.append(_indented(link) + (f" ({times} times)" if times > 1 else ""))
    if len(links) > _LONGEST_CHAIN:
        half = _LONGEST_CHAIN // 2
        links[half:-half] = [f"… {len(links) - _LONGEST_CHAIN} more …"]
    return links
