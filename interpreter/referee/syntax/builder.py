"""The node that each rule of the grammar builds."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from referee.diagnostics import Span
from referee.syntax import tree
from referee.syntax.scanner import Mistake

# These only group their parts, so they do not count as nesting.
GROUPS = frozenset({"block", "statements", "branch", "arguments", "argument", "pair", "clauses", "for_clause"})


def build(rule: str, span: Span, parts: list[Any], start: int, end: int) -> Any:
    try:
        return _BUILDERS[rule](span, *parts)
    except _FilledIn:
        help = "Write it as plain text. For a brace, write `\\{`."
        raise Mistake("Nothing can be filled into this text.", help, start, end) from None


class _FilledIn(Exception):
    pass


def _word(written: tree.Word | tree.Text) -> tree.Word:
    if isinstance(written, tree.Word):
        return written
    if not all(isinstance(part, str) for part in written.parts):
        raise _FilledIn
    return tree.Word(written.span, "".join(map(str, written.parts)))


def _words(span: Span, *words: tree.Word) -> str:
    return " ".join(word.text for word in words)


def _list(span: Span, *parts: object) -> list[object]:
    return list(parts)


def _tuple(span: Span, *parts: object) -> tuple[object, ...]:
    return parts


def _number(span: Span, digits: tree.Word) -> tree.Literal:
    return tree.Literal(span, Fraction(digits.text) if "." in digits.text else int(digits.text))


def _ask(span: Span, seat: Any, optional: Any, name: Any, answer: Any, prompt: Any, body: Any) -> tree.Ask:
    options, taking, form = answer
    return tree.Ask(span, seat, bool(optional), name, options, taking, form, prompt, body or [])


def _labelled(word: str) -> Callable[..., tree.Labelled]:
    return lambda span, label, value: tree.Labelled(span, word, label, value)


def _unary(operator: str) -> Callable[..., tree.Unary]:
    return lambda span, operand: tree.Unary(span, operator, operand)


def _simple(word: str) -> Callable[..., tree.Simple]:
    return lambda span, value: tree.Simple(span, word, value)


_BUILDERS: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(["sort", "timing", "relation", "optional", "assigner", "rounding", "comparer"], _words),
    **dict.fromkeys(["or_word", "and_word", "otherwise_word", "range_dots", "adder", "multiplier"], _words),
    **dict.fromkeys(["block", "statements", "parameters", "arguments", "variables", "clauses"], _list),
    **dict.fromkeys(["branch", "pair"], _tuple),
    # Declarations
    "constant": lambda span, name, type, value: tree.Constant(span, name, type, value, False),
    "setting": lambda span, name, type, value: tree.Constant(span, name, type, value, True),
    "kind": lambda span, name, *members: tree.Kind(span, name, [_word(member) for member in members]),
    "die": tree.Die,
    "structure": lambda span, sort, name, *fields: tree.Structure(span, name, sort, list(fields)),
    "state": lambda span, owner, name, type, default: tree.State(span, name, owner, type, default),
    "lookup": lambda span, name, parameters, result: tree.Rule(span, name, parameters, result, None),
    "rule": tree.Rule,
    "hook": tree.Hook,
    "hook_named_last": lambda span, timing, on, when, name, body: tree.Hook(span, timing, on, name, when, body),
    "always": lambda span, title, when, condition: tree.Always(span, _word(title), when, condition),
    "view": lambda span, parameters, body: tree.View(span, parameters or [], body),
    "host_view": lambda span, body: tree.View(span, None, body),
    "check": lambda span, title, body: tree.Check(span, _word(title), body),
    "set": tree.Change,
    "remove": lambda span, target: tree.Change(span, target, None),
    "header": lambda span, word, value: tree.Header(span, word, _word(value)),
    "field": tree.Field,
    "parameter": tree.Field,
    # Types
    "named_type": lambda span, name: tree.Type(span, name.text, []),
    "optional_type": lambda span, present: tree.Type(span, "or nothing", [present]),
    "list_type": lambda span, item: tree.Type(span, "list of", [item]),
    "map_type": lambda span, key, value: tree.Type(span, "map of", [key, value]),
    "range_type": lambda span, low, high: tree.RangeType(span, "..", [], low, high),
    "rule_type": lambda span, parameters, result: tree.SignatureType(span, "rule", [], parameters, result),
    "lookup_type": lambda span, parameters, result: tree.SignatureType(span, "lookup", [], parameters, result),
    # Statements
    "if_statement": lambda span, *parts: tree.If(span, list(parts[:-1]), parts[-1]),
    "for_statement": tree.For,
    "while_statement": tree.While,
    "repeat_statement": lambda span, body: tree.While(span, None, body),
    "together": tree.Together,
    "ask": _ask,
    "options": lambda span, options, taking: (options, taking, None),
    "form": lambda span, form: (None, None, form),
    "let": tree.Let,
    "assignment": tree.Assignment,
    "call_statement": _simple("call"),
    "give": _simple("give"),
    "bot": _simple("bot"),
    "jump": lambda span, word: tree.Simple(span, word.text, None),
    "require": tree.Require,
    "tell": _labelled("tell"),
    "show": _labelled("show"),
    "chat": _labelled("chat"),
    "choose": tree.Choose,
    # Expressions
    "conditional": tree.Conditional,
    "binary": tree.Binary,
    "inversion": _unary("not"),
    "negation": _unary("-"),
    "positive": _unary("+"),
    "roll": _unary("roll"),
    "rounded": lambda span, operand, way: tree.Unary(span, way, operand),
    "attribute": lambda span, owner, name: tree.Attribute(span, owner, _word(name)),
    "index": tree.Index,
    "call": tree.Call,
    "argument": tree.Argument,
    "name": lambda span, word: tree.Name(span, word.text),
    "number": _number,
    "dice": lambda span, word: tree.DiceLiteral(span, word.text, None),
    "counted_dice": lambda span, count, die: tree.DiceLiteral(span, die.text, count),
    "constant_word": lambda span, word: tree.Literal(span, {"yes": True, "no": False}.get(word.text)),
    "text": lambda span, *parts: tree.Text(span, [p.text if isinstance(p, tree.Word) else p for p in parts]),
    "every": tree.Every,
    "new": tree.New,
    "list": lambda span, *items: tree.List(span, list(items)),
    "map": lambda span, *pairs: tree.Map(span, list(pairs)),
    "comprehension": lambda span, item, clauses, by: tree.Comprehension(span, None, item, clauses, by),
    "map_comprehension": lambda span, pair, clauses: tree.Comprehension(span, pair[0], pair[1], clauses, None),
    "for_clause": lambda span, variables, source, *tests: tree.Clause(span, variables, source, list(tests)),
}
