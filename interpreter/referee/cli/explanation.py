"""A trace as a tree, with each step's file and line beside it."""

from collections.abc import Iterator

from referee.cli.output import paint
from referee.runtime.trace import Step, Trace

_WIDEST_STEP = 64


def explanation(trace: Trace) -> Iterator[str]:
    rows = [row for step in trace.root.steps for row in _rows(step, "", "")]
    column = max((len(lead + text) for lead, text, _ in rows if len(lead + text) <= _WIDEST_STEP), default=0)
    for lead, text, step in rows:
        gap = " " * (2 + max(0, column - len(lead + text)))
        role = {"rule": "strong", "hook": "warning", "roll": "frame", "pick": "frame"}.get(step.kind, "")
        yield paint(lead, "faint") + paint(text, role) + (gap + paint(step.where, "faint") if step.where else "")
    if trace.cut_short:
        yield paint("… and more steps than can be shown.", "faint")


def _rows(step: Step, lead: str, indent: str) -> Iterator[tuple[str, str, Step]]:
    yield lead, step.line, step
    for inner in step.steps:
        last = inner is step.steps[-1]
        yield from _rows(inner, indent + ("└─ " if last else "├─ "), indent + ("   " if last else "│  "))
