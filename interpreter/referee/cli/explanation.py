"""A trace as a tree, with each step's file and line beside it."""

from collections.abc import Iterator

from referee.cli.output import paint
from referee.runtime.trace import Step, Trace

_WIDEST_STEP = 64
_JOINERS = {"test": ": ", "tell": ": ", "answer": ": ", "give": " "}


def explanation(trace: Trace) -> Iterator[str]:
    rows = [row for step in trace.root.steps for row in _rows(step, "", "")]
    column = max((len(lead + text) for lead, text, _ in rows if len(lead + text) <= _WIDEST_STEP), default=0)
    for lead, text, step in rows:
        span = step.span
        where = "set for this run" if span is None else "" if span.source.name.startswith("<") else str(span)
        where += f"  [{span.source.variant}]" if span and span.source.variant else ""
        gap = " " * (2 + max(0, column - len(lead + text)))
        role = {"rule": "strong", "hook": "warning", "roll": "frame", "pick": "frame"}.get(step.kind, "")
        yield paint(lead, "faint") + paint(text, role) + (gap + paint(where, "faint") if where else "")
    if trace.cut_short:
        yield paint("… and more steps than can be shown.", "faint")


def _rows(step: Step, lead: str, indent: str) -> Iterator[tuple[str, str, Step]]:
    text = f"setting {step.text}" if step.kind == "setting" else step.text
    if step.result is not None:
        text += _JOINERS.get(step.kind, " = ") + step.result
    yield lead, text + (f"  ({step.detail})" if step.detail else ""), step
    for inner in step.steps:
        last = inner is step.steps[-1]
        yield from _rows(inner, indent + ("└─ " if last else "├─ "), indent + ("   " if last else "│  "))
