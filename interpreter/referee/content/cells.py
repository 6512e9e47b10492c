"""Reads the cells of files by their declared types, reporting each fault at its line and going on."""

import re
from collections.abc import Callable, Mapping

from referee.content import data as located
from referee.content.changes import Ledger
from referee.content.lookup_data import LookupData
from referee.content.yaml_files import QUOTE_IT, read_yaml
from referee.diagnostics import RefereeError, Report, Source, Span
from referee.runtime.dice import Die
from referee.runtime.reading import Misread, Reader, fold
from referee.runtime.types import (
    NUMBER,
    TEXT,
    Family,
    Field,
    Instanced,
    ListOf,
    MapOf,
    MemberType,
    RecordType,
    Signature,
    Type,
    Value,
    present,
)
from referee.runtime.values import Record

RuleReader = Callable[[Signature, located.Scalar], Value]


class CellReader(Reader):
    def __init__(self, dice: Mapping[str, Die], report: Report, read_rule: RuleReader) -> None:
        super().__init__(dice)
        self.report = report
        self.read_rule = read_rule
        self._near: Span | None = None  # where to point for a part of a title, which has no position of its own
        self.unsound: set[Family] = set()  # tables whose files could not be read
        self._field_name = ""

    def read(self, type: Type, data: object) -> Value:
        shape = present(type)
        if shape in self.unsound:
            return None
        if isinstance(data, located.SheetCell) and data[:1] in ("[", "{") and _is_compound(shape):
            data = _moved(read_typed_text(data, shape), data.span)
        if type is TEXT and data == "" and data.__class__ is located.Scalar and getattr(data, "bare", False):
            return self.misread(Misread(data, "This text is missing.", 'Write it, or `""` if it is meant to be empty.'))
        if shape is NUMBER and isinstance(data, located.SheetCell) and re.fullmatch(r"[-+]?[0-9]+,[0-9]+", data):
            if re.fullmatch(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}", data):
                help = f"Write `{data.replace(',', '')}` or `{data.replace(',', '.')}`."
                return self.misread(Misread(data, f"The comma in `{data}` could mark thousands or decimals.", help))
            data = located.Scalar.at(data.replace(",", "."), data.span)
        return super().read(type, data)

    def misread(self, misread: Misread) -> Value:
        self.report.add(misread.at(getattr(misread.data, "span", self._near)))

    def unexpected(self, type: Type, data: object) -> Misread:
        misread = super().unexpected(type, data)
        if type is TEXT:
            misread.help = f"YAML reads `: `, a leading `- `, `[` and `{{` as structure. {QUOTE_IT}"
        return misread

    def items(self, type: ListOf, data: object) -> list[object]:
        if isinstance(data, located.Scalar) and (data == "" or present(type.item) is not TEXT):
            parts = data.replace(";", ",").split(",") if data else []
            return [located.Scalar.at(part.strip(), data.span) for part in parts]
        return super().items(type, data)

    def record(self, family: RecordType, data: object) -> Record:
        self._near = getattr(data, "span", self._near)
        return super().record(family, data)

    def field(self, field: Field, data: object, earlier: list[Value]) -> Value:
        self._field_name = str(field)
        return self.read(field.type, data)

    def member(self, family: MemberType, data: object) -> Value:
        if isinstance(family, Instanced):
            raise Misread(data, f"A table cannot name a {family}: there is none until a game starts.")
        return super().member(family, data)

    def callable(self, signature: Signature, data: object) -> Value:
        if not signature.is_lookup:
            if not isinstance(data, located.Scalar):
                raise Misread(data, "This should be rule text, but YAML has read it as structure.", QUOTE_IT)
            return self.read_rule(signature, data)
        if not isinstance(data, located.Mapping):
            raise Misread(data, "This should be the rows of a lookup.", "Write one `key: value` a line.")
        lookup = LookupData(self._field_name, signature, self, self.report, Ledger())
        lookup.span = data.span
        rows = data["rows"] if isinstance(data.get("rows"), located.Mapping) else data
        columns = data.get("columns") if rows is not data else None
        lookup.rows = lookup.read_rows(rows, columns if isinstance(columns, located.Sequence) else None)
        return lookup.finish([])


def read_typed_text(text: str, type: Type) -> Value:
    """A list, map or record that had to fit on one line, as data. Any other text stays as it is."""
    shape = present(type)
    if not _is_compound(shape) or (shape is not type and text.strip() == "nothing"):
        return text
    if isinstance(shape, RecordType) and not _starts_with_a_field(shape, text):  # named by its title
        return text
    opener, closer = "[]" if isinstance(shape, ListOf) else "{}"
    line = str(text) if text.lstrip().startswith(opener) else f"{opener}{text}{closer}"
    report = Report()
    try:
        data = read_yaml(Source("", line), report)[0]
    except RefereeError:
        return text
    return text if report.errors else data


def _starts_with_a_field(record: RecordType, text: str) -> bool:
    """Or tries to. A title can hold a colon too."""
    name, colon, _ = text.partition(":")
    is_field = not record.title or fold(name) in map(fold, record.fields)
    return text.lstrip().startswith("{") or (bool(colon) and is_field)


def _is_compound(type: Type) -> bool:
    is_lookup = isinstance(type, Signature) and type.is_lookup
    return is_lookup or isinstance(type, ListOf | MapOf | RecordType)


def _moved(data: Value, span: Span) -> Value:
    """The same data, with every part of it placed at this span."""
    data.span = span
    if not isinstance(data, str):
        for part in [*data, *data.values()] if isinstance(data, dict) else data:
            _moved(part, span)
    return data
