"""Rule text in the one layout, with proof that it still says the same."""

from referee.diagnostics import RefereeError, Report, Source, failure
from referee.syntax import tree
from referee.syntax.layout import Line, lay_out
from referee.syntax.parser import file_doc, parse_file
from referee.syntax.scanner import Lexeme


def formatted_lines(source: Source) -> list[Line]:
    """Raises the syntax errors if the text does not parse."""
    lines, meaning = _read(source)
    try:
        same = _read(Source(source.name, joined(lines))) == (lines, meaning)
    except RefereeError:
        same = False
    if not same:
        raise would_change(source)
    return lines


def joined(lines: list[Line]) -> str:
    return "".join("".join(space + text for space, text in line) + "\n" for line in lines)


def would_change(source: Source) -> RefereeError:
    message = "Formatting would change what this file says, so it is left as it is."
    help = "This is a fault in referee, and not in your file. Please report it, with the file."
    return failure("internal", message, Source(source.name, "").whole(), help)


def _read(source: Source) -> tuple[list[Line], object]:
    """The text's layout, and all that a layout must keep."""
    report = Report()
    lexemes: list[Lexeme] = []
    declarations = parse_file(source, report, lexemes)
    report.raise_errors()
    # Taken from the text, and not from the layout, so that a dropped comment or a joined line shows.
    marks = ["".join(line.split()) for line in source.text.split("\n") if line.strip()]
    return lay_out(source.text, lexemes), (_shape(declarations), file_doc(source), marks)


def _shape(part: object) -> object:
    """A tree without its positions."""
    if isinstance(part, tree.Node):
        return type(part), {name: _shape(value) for name, value in vars(part).items() if name != "span"}
    return [_shape(each) for each in part] if isinstance(part, list | tuple) else part
