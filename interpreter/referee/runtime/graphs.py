"""Tarjan's strongly connected components, without recursion, since the graphs are an author's."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def components(roots: Iterable[Node], successors: Callable[[Node], Iterable[Node]]) -> Iterator[list[Node]]:
    """Gives each component after all those that it leads to."""
    lowest: dict[Node, int] = {}
    finished: set[Node] = set()
    stack: list[Node] = []
    path: list[tuple[Node, int, Iterator[Node]]] = []

    def enter(node: Node) -> None:
        lowest[node] = len(stack)
        path.append((node, len(stack), iter(successors(node))))
        stack.append(node)

    for root in roots:
        if root not in lowest:
            enter(root)
        while path:
            node, place, waiting = path[-1]
            for successor in waiting:
                if successor not in lowest:
                    enter(successor)
                    break
                if successor not in finished:
                    lowest[node] = min(lowest[node], lowest[successor])
            else:
                path.pop()
                if lowest[node] == place:
                    component = stack[place:]
                    del stack[place:]
                    finished.update(component)
                    yield component
                else:
                    parent = path[-1][0]
                    lowest[parent] = min(lowest[parent], lowest[node])


def reached_from(roots: Iterable[Node], successors: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """The roots and all that they lead to. Except within a cycle, each comes after those that it leads to."""
    return [node for component in components(roots, successors) for node in component]
