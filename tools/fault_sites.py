"""Every place in a game where plant_faults.py can plant a fault."""

import re
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple
from unittest import mock

from referee import pipeline
from referee.content.cells import CellReader
from referee.content.data import Mapping, Scalar, locator
from referee.content.entry_data import EntryData
from referee.content.folders import Place
from referee.content.lookup_data import LookupData
from referee.diagnostics import Report, Source, Span
from referee.runtime.types import FLAG, TEXT, Family, RecordType, Signature, present
from referee.syntax import tree
from referee.syntax.parser import parse_file, parse_snippet

NAME, LINK, TYPE, DROP, OVERLAP = FOR_CHECK = ("name", "link", "type", "drop", "overlap")
NUMBER, COMPARISON = FOR_TEST = ("number", "comparison")
FLIPPED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "!=", "!=": "==", "in": "not in", "not in": "in"}


class Fault(NamedTuple):
    sort: str
    span: Span
    text: str  # what is written there instead
    tunable: bool = False

    def planted(self) -> str:
        source, start, end = self.span
        return source.text[:start] + self.text + source.text[end:]

    def __str__(self) -> str:
        line = self.span.source.line_text(self.span.line).strip()
        change = f"`{self.span.text}` to `{self.text.strip()}`"
        return f"{self.span}:{self.span.column}: {change}{' (tunable)' * self.tunable}  {line[:110]}"


class Sites:
    """Every fault that a game has room for. The engine says what each cell is, by being watched as it reads them."""

    def __init__(self, place: Place, random: Random) -> None:
        self.random = random
        self.faults: dict[tuple[str, str, int], Fault] = {}
        self.coordinates: set[Span] = set()
        self.entry_names: set[Span] = set()
        build = pipeline.load(place)
        files = {path: data.decode() for path, data in build.parts[0].folder.files.items()}
        self.words = set(re.findall(r"\w+", " ".join(files.values()).lower()))
        with (
            _watching(EntryData, "add", self._entry),
            _watching(CellReader, "read", self._cell),
            _watching(LookupData, "read_rows", self._rows),
        ):
            pipeline.Build(build.parts, {}).program()
        for path, text in files.items():
            if path.endswith(".rules"):
                self._code(parse_file(Source(place.inside(path).label, text), Report()), path == "bots.rules")

    def of(self, sort: str) -> list[Fault]:
        return [self.faults[key] for key in sorted(self.faults) if key[0] == sort]

    def _add(self, sort: str, span: Span, text: str, tunable: bool = False) -> None:
        self.faults.setdefault((sort, span.source.name, span.start), Fault(sort, span, text, tunable))

    def _misspell(self, sort: str, span: Span) -> None:
        """Doubles a letter, until it is no word that the game has."""
        if found := re.search(r"[^\W\d_]\w*", _written(span)):
            word, at = found[0], self.random.randrange(len(found[0]))
            while word.lower() in self.words:
                word = word[: at + 1] + word[at:]
            self._add(sort, _part(span, found), word)

    def _renumber(self, span: Span, tunable: bool) -> None:
        for found in re.finditer(r"\d+(?![\d.])", _written(span)):
            number = int(found[0])
            step = self.random.choice((-1, 1)) if number else 1
            self._add(NUMBER, _part(span, found), str(number + step), tunable)

    def _code(self, node: Any, tunable: bool) -> None:
        if isinstance(node, list | tuple) and not isinstance(node, Span):
            for part in node:
                self._code(part, tunable)
        elif isinstance(node, tree.Node):
            tunable = tunable or (isinstance(node, tree.Simple) and node.word == "bot")
            self._node(node, tunable)
            self._code(list(vars(node).values()), tunable)

    def _node(self, node: tree.Node, tunable: bool) -> None:
        match node:
            case tree.Name():
                self._misspell(NAME, node.span)
            case tree.Attribute() | tree.New() | tree.Every() | tree.Argument() if node.name:
                self._misspell(NAME, node.name.span)
            case tree.Hook():
                self._misspell(NAME, node.target.span)
            case tree.NamedType():
                self._misspell(NAME, node.span)
            case tree.Literal() | tree.DiceLiteral(count=None):
                self._renumber(node.span, tunable)
            case tree.If():
                for condition, _ in node.branches:
                    self._retype(condition, "7")
            case tree.Conditional() | tree.Require() | tree.While() | tree.Always():
                self._retype(node.condition, "7")
            case tree.Binary(operator="and" | "or"):
                self._retype(self.random.choice((node.left, node.right)), "7")
            case tree.Binary(operator="+" | "-" | "*" | "/" | "<" | "<=" | ">" | ">="):
                self._retype(self.random.choice((node.left, node.right)), "yes")
        if isinstance(node, tree.Binary) and node.operator in FLIPPED:
            between = Span(node.span.source, node.left.span.end, node.right.span.start)
            if found := re.search(re.escape(node.operator), _written(between)):
                self._add(COMPARISON, _part(between, found), FLIPPED[node.operator], tunable)

    def _retype(self, node: tree.Node | None, text: str) -> None:
        """Only a plain term is replaced: the span of a longer one may hold half of a pair of brackets."""
        if node and re.fullmatch(r"[\w.]+(\([^()]*\))?", _written(node.span)):
            self._add(TYPE, node.span, text)

    def _entry(self, name: Scalar, fields: Any, layer: object) -> None:
        """A paragraph's own number is a name. To change it only kills its links, which would flatter the figure."""
        self.entry_names.add(name.span)
        self._fields(fields)

    def _fields(self, fields: Any) -> None:
        for name, data in fields.items() if isinstance(fields, Mapping) else ():
            self._misspell(NAME, name.span)
            if name in ("x", "y"):
                self.coordinates.add(data.span)

    def _cell(self, type: Any, data: Any) -> None:
        type = present(type)
        if isinstance(type, RecordType):
            self._fields(data)
        elif not isinstance(data, Scalar) or type is TEXT or data in ("", "nothing") or data.span in self.entry_names:
            return
        elif isinstance(type, Signature):
            self._rule_text(data)
        elif isinstance(type, Family) and data.isdigit():
            self._add(LINK, data.span, str(int(data) + 90_000))
        elif isinstance(type, Family):
            self._misspell(LINK, data.span)
        elif type is FLAG or re.search(r"\d", data):
            self._add(TYPE, data.span, "plenty")
            self._renumber(data.span, data.span in self.coordinates)

    def _rule_text(self, data: Scalar) -> None:
        self._code(parse_snippet(str(data), locator(data)), tunable=False)

    def _rows(self, data: dict[Scalar, Any], columns: Any, level: int = 0) -> None:
        for key, content in () if level or "otherwise" in data else data.items():
            source, start, _ = key.span
            end = _end(content)
            if re.search(r"[{,] *\Z", source.text[:start]):
                comma = re.compile(r"(, *)?").match(source.text, end)
                row, joint = Span(source, start, end), ", "
                self._add(DROP, row._replace(end=comma.end()), "")
            else:
                row = Span(source, start, source.text.index("\n", end - 1))
                joint = "\n" + " " * (key.span.column - 1)
                self._add(DROP, row, "")
            rest = source.text[key.span.end : row.end]
            self._add(OVERLAP, row, f"{_written(row)}{joint}{_one_of(key)}{rest}")


def _watching(owner: type, name: str, watcher: Callable[..., None]) -> Any:
    method = getattr(owner, name)

    def watched(self: object, *arguments: Any) -> Any:
        watcher(*arguments)
        return method(self, *arguments)

    return mock.patch.object(owner, name, watched)


def _written(span: Span) -> str:
    return span.source.text[span.start : span.end]


def _part(span: Span, found: re.Match[str]) -> Span:
    return Span(span.source, span.start + found.start(), span.start + found.end())


def _end(data: Any) -> int:
    """The span of an indented block runs on to the next key, so this finds the end of its last value."""
    if isinstance(data, Scalar) or _written(data.span)[0] in "[{":
        return int(data.span.end)
    return _end([*(data.values() if isinstance(data, dict) else data)][-1])


def _one_of(key: str) -> str:
    """A key that this one covers, spelt differently if it can be, so that YAML does not just see it twice."""
    if found := re.match(r"-?\d+", key):
        return f"{key} to {key}" if found[0] == key else found[0]
    return re.split(r" or |,", key)[0]
