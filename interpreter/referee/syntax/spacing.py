"""The layout of one statement: the spaces between its tokens, and how far in its later lines start."""

from referee.syntax.scanner import Lexeme

STEP = 4
_OPENERS = ("(", "[", "{")
CLOSERS = (")", "]", "}")

_OPERANDS = frozenset({"NAME", "NUMBER", "DICE", "DIE_AFTER_COUNT", "_OPEN_TEXT"})
_ENDS_OPERAND = frozenset({*CLOSERS, "yes", "no", "nothing", "down", "up", "zero", "nearest"})
_TAKES_PARAMETERS = frozenset({"RULE", "LOOKUP", "VIEW"})


def space_before(tokens: list[Lexeme], at: int) -> str:
    previous, token = tokens[at - 1], tokens[at]
    is_sign = previous.text in ("-", "+") and not _ends_operand(tokens[at - 2])
    tight = (
        is_sign
        or previous.text in (*_OPENERS, ".", "..")
        or token.text in (*CLOSERS, ".", "..", ",", ":")
        or token.kind == "DIE_AFTER_COUNT"
        or _is_applied(previous, token)
    )
    return "" if tight else " "


def later_indents(tokens: list[Lexeme], breaks: set[int], opens_block: bool) -> dict[int, int]:
    """For each token in `breaks`, which start a line, how much further in than the statement it goes."""
    hanging = STEP * (1 + opens_block)  # so that it does not look like a line of the block
    closers = _closers(tokens)
    brackets: list[_Bracket] = []
    indents: dict[int, int] = {}
    indent = 0
    for at, token in enumerate(tokens):
        if at in breaks:
            indent = indents[at] = brackets[-1].indent_of(tokens[at - 1], token) if brackets else hanging
        if token.text in _OPENERS:
            inside = indent + STEP if indent or closers[at] in breaks else hanging
            brackets.append(_Bracket(indent, inside, token.text != "(" or _is_applied(tokens[at - 1], token)))
        elif token.text in CLOSERS:
            brackets.pop()
    return indents


class _Bracket:
    def __init__(self, outside: int, inside: int, holds_items: bool) -> None:
        self.outside, self.inside, self.holds_items = outside, inside, holds_items
        self.item_began_line = False

    def indent_of(self, previous: Lexeme, token: Lexeme) -> int:
        """Items and clauses line up, and the rest of one goes a step further in."""
        if token.text in CLOSERS:
            return self.outside
        starts_clause = token.kind in ("FOR", "IF", "BY") and _ends_operand(previous)
        if starts_clause or previous.text in (*_OPENERS, ",") or token.text == ",":
            self.item_began_line = self.holds_items
            return self.inside
        return self.inside + STEP * self.item_began_line


def _closers(tokens: list[Lexeme]) -> dict[int, int]:
    closers, opened = {}, []
    for at, token in enumerate(tokens):
        if token.text in _OPENERS:
            opened.append(at)
        elif token.text in CLOSERS:
            closers[opened.pop()] = at
    return closers


def _ends_operand(token: Lexeme) -> bool:
    return token.kind in _OPERANDS or token.text in _ENDS_OPERAND


def _is_applied(previous: Lexeme, token: Lexeme) -> bool:
    """Whether this opens arguments, parameters or an index."""
    return token.text in ("(", "[") and (_ends_operand(previous) or previous.kind in _TAKES_PARAMETERS)
