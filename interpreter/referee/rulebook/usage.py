"""The names that a piece of rule text uses, and the variables that it declares."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from referee.diagnostics import RefereeError, Source, Span
from referee.syntax import tree
from referee.syntax.parser import parse_snippet


class Usage(NamedTuple):
    used: list[str]  # in the order written
    used_by_bots: list[str]
    variables: frozenset[str]


def usage(code: object) -> Usage:
    nodes = list(_walk(code, False))
    variables = frozenset(word.text for node, _ in nodes for word in _declared(node))
    called = {node.callee for node, _ in nodes if isinstance(node, tree.Call)}
    used: dict[bool, list[str]] = {False: [], True: []}
    for node, is_bots in nodes:
        if isinstance(node, tree.Name) and (node in called or node.text not in variables):
            used[is_bots].append(node.text)
        elif isinstance(node, tree.New | tree.Every):
            used[is_bots].append(node.name.text)
        elif isinstance(node, tree.NamedType):
            used[is_bots].append(node.name)
    return Usage(used[False], used[True], variables)


def parsed(text: str) -> object:
    """A cell's or an example's rule text as a tree, or None if it does not parse."""
    try:
        return parse_snippet(text, Source("", text).whole().part)
    except RefereeError:
        return None


@lru_cache(maxsize=1024)
def usage_in(text: str) -> Usage:
    return usage(parsed(text))


def _walk(code: object, is_bots: bool) -> Iterator[tuple[tree.Node, bool]]:
    if isinstance(code, tree.Node):
        is_bots = is_bots or (isinstance(code, tree.Simple) and code.word == "bot")
        yield code, is_bots
        code = list(vars(code).values())
    if isinstance(code, list | tuple) and not isinstance(code, Span):
        for part in code:
            yield from _walk(part, is_bots)


def _declared(node: tree.Node) -> list[tree.Word]:
    if isinstance(node, tree.For | tree.Clause):
        return node.variables
    return [node.name] if isinstance(node, tree.Let | tree.Ask | tree.Choose | tree.Field) else []
