"""The LALR(1) tables that Lark makes from grammar.lark, as plain data.

Importing Lark and loading its parser would take a fifth of a warm start, so the tables are cached in this
form, and Lark is imported only to make them.
"""

import functools
import os
from typing import Any, NamedTuple

from referee import cache

_STARTS = ("declaration", "lone_expression", "statements")


class Automaton(NamedTuple):
    actions: list[dict[str, int]]  # by state and symbol: the state to shift to, or ~number of the rule to reduce
    rules: list[tuple[str, int, str, bool, tuple[int | None, ...]]]  # see `_rule`
    starts: dict[str, tuple[int, int]]  # the first state and the last
    keywords: dict[str, str]  # each word and sign, with its terminal


@functools.cache
def automaton() -> Automaton:
    key = cache.digest("grammar")
    tables: Automaton | None = cache.fetch(key)
    if tables is None:
        cache.store(key, tables := _made())
    return tables


def _made() -> Automaton:
    import lark

    with open(os.path.join(os.path.dirname(__file__), "grammar.lark"), encoding="utf-8") as file:
        grammar = lark.Lark(file.read(), parser="lalr", lexer="basic", start=list(_STARTS))
    table: Any = grammar.parse_interactive(start=_STARTS[0]).parser_state.parse_conf.parse_table
    numbers = {rule: number for number, rule in enumerate(grammar.rules)}
    actions = [
        {
            str(symbol): to if action.name == "Shift" else ~numbers[to]
            for symbol, (action, to) in table.states[n].items()
        }
        for n in range(len(table.states))
    ]
    starts = {start: (table.start_states[start], table.end_states[start]) for start in _STARTS}
    keywords = {str(terminal.pattern.value): str(terminal.name) for terminal in grammar.terminals}
    return Automaton(actions, [_rule(rule) for rule in grammar.rules], starts, keywords)


def _rule(rule: Any) -> tuple[str, int, str, bool, tuple[int | None, ...]]:
    """What it reduces to, its length, the node that it builds, whether a lone child stands for it, and which of
    its symbols are its children. None is a `[…]` that was left out."""
    places = iter(range(len(rule.expansion)))
    children: list[int | None] = []
    for left_out in rule.options.empty_indices or [False] * len(rule.expansion):
        place = None if left_out else next(places)
        if place is None or rule.options.keep_all_tokens or not getattr(rule.expansion[place], "filter_out", False):
            children.append(place)
    origin, inlines = str(rule.origin.name), bool(rule.options.expand1 and not rule.alias)
    return origin, len(rule.expansion), str(rule.alias or origin), inlines, tuple(children)
