"""Some of a game's state in a form that can be hashed and put back. Odds and bots' games branch by these."""

from collections.abc import Iterable
from typing import Any

from referee.runtime.together import Stage, close, put
from referee.runtime.types import ABSENT, Field, Value

Snapshot = tuple[Value, ...]


def snapshot(namespace: dict[str, Any], fields: Iterable[Field]) -> Snapshot:
    return tuple([tuple(namespace[f.symbol].items()) if f.owner else namespace.get(f.symbol, ABSENT) for f in fields])


def restore(namespace: dict[str, Any], fields: Iterable[Field], taken: Snapshot) -> None:
    for field, value in zip(fields, taken, strict=False):
        put(namespace, field.symbol, dict(value) if field.owner else value)


def merge_snapshots(stage: Stage, items: Value, changed: tuple[Field, ...], *rest: Value) -> tuple[Value, ...]:
    """Closes a `together` whose branches ran one after another."""
    names, writes, before, after = rest
    thawed = [([dict(v) if f.owner else v for f, v in zip(changed, state, strict=True)], own) for state, own in after]
    return close(stage, items, changed, names, writes, before[1], thawed)
