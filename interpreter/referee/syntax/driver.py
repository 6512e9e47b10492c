"""Runs the parse tables over tokens, building each node of our tree as its rule is reduced."""

from collections.abc import Callable
from typing import Any, NamedTuple

from referee.diagnostics import Span
from referee.runtime import limits
from referee.syntax import tree
from referee.syntax.automaton import automaton
from referee.syntax.builder import GROUPS, build
from referee.syntax.scanner import Lexeme, too_deep

Locate = Callable[[int, int], Span]

END = "$END"


class _Repeated(list[Any]):
    """The children that a `*` or a `+` has gathered so far."""


class _Built(NamedTuple):
    value: Any
    start: int
    end: int
    depth: int


class Driver:
    def __init__(self, start: str, locate: Locate) -> None:
        self.actions, self.rules, starts, self.keywords = automaton()
        first, self.last = starts[start]
        self.states = [first]
        self.values: list[Lexeme | _Built] = []
        self.locate = locate

    @property
    def result(self) -> Any:
        assert isinstance(self.values[-1], _Built)
        return self.values[-1].value

    def may_fit(self, terminal: str) -> bool:
        return terminal in self.actions[self.states[-1]]

    def fits(self, terminal: str) -> bool:
        """LALR merges the lookaheads of its states, so only following the reductions tells for sure."""
        states = self.states[:]
        while (action := self.actions[states[-1]].get(terminal)) is not None:
            if action >= 0:
                return True
            origin, length = self.rules[~action][:2]
            del states[len(states) - length :]
            states.append(self.actions[states[-1]][origin])
            if states[-1] == self.last and terminal == END:
                return True
        return False

    def fitting(self) -> set[str]:
        return {symbol for symbol in self.actions[self.states[-1]] if symbol.isupper() and self.fits(symbol)}

    def feed(self, lexeme: Lexeme) -> bool:
        """If the token does not fit, gives False with the states as they were."""
        actions, states, before = self.actions, self.states, self.states[:]
        while (action := actions[states[-1]].get(lexeme.kind)) is not None:
            if action >= 0:
                states.append(action)
                self.values.append(lexeme)
                return True
            origin, length, name, inlines, children = self.rules[~action]
            if not (inlines and children == (0,) and length == 1 and type(self.values[-1]) is _Built):
                self.values[-length:] = [self._reduced(self.values[-length:], name, inlines, children)]
            del states[-length:]
            states.append(actions[states[-1]][origin])
            if states[-1] == self.last and lexeme.kind == END:
                return True
        self.states = before
        return False

    def _reduced(
        self, parts: list[Lexeme | _Built], name: str, inlines: bool, places: tuple[int | None, ...]
    ) -> _Built:
        start, end, depth = parts[0].start, parts[-1].end, 0
        children = _Repeated()
        for place in places:
            part = None if place is None else parts[place]
            if not isinstance(part, _Built):
                children.append(part and tree.Word(self.locate(part.start, part.end), part.text))
                continue
            depth = max(depth, part.depth)
            if type(part.value) is not _Repeated:
                children.append(part.value)
            elif children:
                children += part.value
            else:
                children = part.value  # not copied, or a long list would take quadratic time
        if name.startswith("_") or (inlines and len(children) == 1):
            return _Built(children if name.startswith("_") else children[0], start, end, depth)
        depth += name not in GROUPS
        if depth > limits.NESTING + 3:
            raise too_deep(start, end)
        return _Built(build(name, self.locate(start, end), children, start, end), start, end, depth)
