"""Short ways to build Python's `ast`. No source text is ever made, so an author's text cannot become code."""

import ast
from collections.abc import Iterable

Code = list[ast.stmt]


def name(symbol: str) -> ast.Name:
    return ast.Name(symbol, ast.Load())


def target(symbol: str) -> ast.Name:
    return ast.Name(symbol, ast.Store())


def literal(value: int | float | str | None) -> ast.Constant:
    return ast.Constant(value)


def is_local(symbol: str) -> bool:
    """Whether this is one of the author's variables or a temporary."""
    return symbol[0] in "vt" and (symbol[1] == "_" or symbol[1].isdigit())


def attribute(owner: ast.expr, field: str) -> ast.Attribute:
    return ast.Attribute(owner, field, ast.Load())


def call(function: str | ast.expr, *arguments: ast.expr) -> ast.Call:
    """A function given as text is a name or `name.method`."""
    if isinstance(function, str):
        owner, _, method = function.partition(".")
        function = attribute(name(owner), method) if method else name(owner)
    return ast.Call(function, list(arguments), [])


def subscript(owner: ast.expr, key: ast.expr) -> ast.Subscript:
    return ast.Subscript(owner, key, ast.Load())


def pack(items: Iterable[ast.expr]) -> ast.Tuple:
    return ast.Tuple(list(items), ast.Load())


def unpack(symbols: Iterable[str]) -> ast.Tuple:
    return ast.Tuple([target(symbol) for symbol in symbols], ast.Store())


_ARITHMETIC = {"+": ast.Add, "-": ast.Sub, "*": ast.Mult, "//": ast.FloorDiv, "mod": ast.Mod}
_COMPARISONS = {
    "==": ast.Eq,
    "!=": ast.NotEq,
    "<": ast.Lt,
    "<=": ast.LtE,
    ">": ast.Gt,
    ">=": ast.GtE,
    "is": ast.Is,
    "is not": ast.IsNot,
    "in": ast.In,
}


def binary(left: ast.expr, operator: str, right: ast.expr) -> ast.expr:
    if operator in _ARITHMETIC:
        return ast.BinOp(left, _ARITHMETIC[operator](), right)
    if operator in ("is", "is not") and isinstance(left, ast.Constant):  # which Python would warn of
        operator = "==" if operator == "is" else "!="
    if operator in _COMPARISONS:
        return ast.Compare(left, [_COMPARISONS[operator]()], [right])
    return ast.BoolOp(ast.And() if operator == "and" else ast.Or(), [left, right])


def between(low: ast.expr, value: ast.expr, high: ast.expr) -> ast.expr:
    return ast.Compare(low, [ast.LtE(), ast.LtE()], [value, high])


def negated(value: ast.expr) -> ast.expr:
    return ast.UnaryOp(ast.Not(), value)


def minus(value: ast.expr) -> ast.expr:
    return ast.UnaryOp(ast.USub(), value)


def is_none(value: ast.expr) -> ast.expr:
    return binary(value, "is", literal(None))


def assign(symbol: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([target(symbol)], value)


def assign_item(owner: ast.expr, key: ast.expr, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Subscript(owner, key, ast.Store())], value)


def when(condition: ast.expr, body: Code, otherwise: Code | None = None) -> ast.If:
    return ast.If(condition, body or [ast.Pass()], otherwise or [])


def define(symbol: str, parameters: Iterable[str], body: Code) -> ast.FunctionDef:
    arguments = ast.arguments([], [ast.arg(parameter) for parameter in parameters], None, [], [], None, [])
    return ast.FunctionDef(symbol, arguments, body or [ast.Pass()], [])


def fill_lines(root: ast.AST) -> None:
    """Gives each node without a line the line of its parent."""
    waiting = [(root, 1)]
    while waiting:
        node, line = waiting.pop()
        if "lineno" in node._attributes:
            line = getattr(node, "lineno", line)
            vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
        waiting += [(child, line) for child in ast.iter_child_nodes(node)]
