"""Hover, go to definition and find references: three questions about what is under the cursor."""

import re
from functools import cached_property

from lsprotocol import types

from referee.checker import ir
from referee.checker.folding import fold
from referee.checker.scope import Scope
from referee.content.folders import Place
from referee.diagnostics import Span
from referee.editor.analysis import Analysis
from referee.editor.describing import Description, describe, odds
from referee.editor.mentions import Mention, data_of, declared_at, global_named, mentions
from referee.editor.workspace import Document, Workspace
from referee.runtime.dice import Dice, Die, add_dice, scale_dice
from referee.runtime.faults import Fault
from referee.runtime.types import DICE, Value
from referee.syntax import tree


class Navigator:
    def __init__(self, workspace: Workspace, place: Place) -> None:
        self.workspace = workspace
        self.place = place
        self.analysis = Analysis(place, workspace.drafts())

    @cached_property
    def _mentions(self) -> list[Mention]:
        return mentions(self.analysis)

    def hover(self, document: Document, offset: int) -> types.Hover | None:
        mention = self._mention_at(document, offset)
        description = describe(mention.meaning) if mention else None
        span = mention.span if mention else None
        if (not mention or isinstance(mention.meaning, Die)) and (rolled := self._dice_at(document, offset)):
            span, dice = rolled
            description = Description(description.code if description else "dice", odds(dice))
        if not (description and span):
            return None
        content = types.MarkupContent(types.MarkupKind.Markdown, description.markdown)
        return types.Hover(content, self.workspace.location(span).range)

    def definition(self, document: Document, offset: int) -> list[types.Location]:
        if not (mention := self._mention_at(document, offset)):
            return []
        spans = [span for span in (declared_at(self.analysis, mention.meaning),) if span]
        spans += data_of(self.analysis, mention.meaning)
        return [self.workspace.location(span) for span in [each for each in spans if each != mention.span] or spans]

    def references(self, document: Document, offset: int, with_declaration: bool) -> list[types.Location]:
        if not (mention := self._mention_at(document, offset)):
            return []
        wanted = self._identity(mention)
        spans = {each.span for each in self._mentions if self._identity(each) == wanted}
        spans -= set() if with_declaration else {declared_at(self.analysis, mention.meaning)}
        return [
            self.workspace.location(span) for span in sorted(spans, key=lambda span: (span.source.name, span.start))
        ]

    def _identity(self, mention: Mention) -> object:
        """One variable in the text can be several to the checker, as the answer to an `ask` is."""
        meaning = mention.meaning
        return (meaning.name, meaning.span) if isinstance(meaning, ir.Variable) else meaning

    def _covers(self, span: Span, document: Document, offset: int) -> bool:
        return span.start <= offset <= span.end and self.workspace.uri_of(span.source) == document.uri

    def _mention_at(self, document: Document, offset: int) -> Mention | None:
        near = [mention for mention in self._mentions if self._covers(mention.span, document, offset)]
        nearest = min(near, key=lambda each: (each.span.end == offset, each.span.end - each.span.start), default=None)
        return nearest or self._unparsed_name_at(document, offset)

    def _unparsed_name_at(self, document: Document, offset: int) -> Mention | None:
        """In a declaration that does not parse, a word is taken for the global of that name."""
        for layer in self.analysis.layers:
            for source in (each for each in layer.sources if self.workspace.uri_of(each) == document.uri):
                above = [n for n in layer.declarations if n.span.source is source and n.span.start <= offset]
                if above and isinstance(above[-1], tree.Broken):
                    start = source.text.rfind("\n", 0, offset) + 1
                    for word in re.compile(r'#.*|"[^"\n]*|\.?\w+|\n').finditer(source.text, start):
                        if word.end() > offset:
                            meaning = global_named(self.analysis, word[0]) if word.start() <= offset else None
                            return Mention(Span(source, *word.span()), meaning) if meaning else None
        return None

    def _dice_at(self, document: Document, offset: int) -> tuple[Span, Dice] | None:
        """The widest expression here that is only dice and fixed numbers, or a cell of dice."""
        found = [
            (node.span, _as_dice(checked.scope, checked.value))
            for node, checked in self.analysis.expressions.items()
            if self._covers(node.span, document, offset)
        ]
        found += [
            (c.written.span, c.value) for c in self.analysis.cells if self._covers(c.written.span, document, offset)
        ]
        dice = [(span, value) for span, value in found if isinstance(value, Dice)]
        return max(dice, key=lambda pair: pair[0].end - pair[0].start, default=None)


def _as_dice(scope: Scope, node: ir.Expression) -> Value:
    """Looks through `roll`, since `roll 2d6 + 1` comes to the same as `2d6 + 1`."""
    if isinstance(node, ir.Draw) and node.way == "roll":
        return _as_dice(scope, node.operand)
    if not isinstance(node, ir.Binary) or node.operator not in ("+", "-", "*") or node.type is DICE:
        return fold(scope, node)
    left, right = _as_dice(scope, node.left), _as_dice(scope, node.right)
    if not (isinstance(left, Dice | int) and isinstance(right, Dice | int)):
        return None
    try:
        if node.operator != "*":
            return add_dice(left, scale_dice(right, -1 if node.operator == "-" else 1))
        if isinstance(right, int):
            return scale_dice(left, right)
        return scale_dice(right, left) if isinstance(left, int) else None
    except Fault:
        return None
