"""Operations on lists."""

import operator
from collections import Counter

from referee.diagnostics import shorten
from referee.runtime.faults import Fault, Missing
from referee.runtime.meter import Meter
from referee.runtime.operations.numbers import climb
from referee.runtime.operations.registry import Items, operation
from referee.runtime.printing import literal
from referee.runtime.types import Value
from referee.runtime.values import Map, Member


@operation
def whole_range(meter: Meter, low: int, high: int) -> Items:
    meter.items(max(0, high - low + 1))
    meter.charge(max(0, high - low + 1) * (max(abs(low), abs(high)).bit_length() // 64))
    return tuple(range(low, high + 1))


@operation
def step_range(meter: Meter, low: Member, high: Member) -> Items:
    return tuple(climb(meter, low, by) for by in whole_range(meter, 0, high.rank - low.rank))


@operation
def count(meter: Meter, items: Items | Map | str) -> int:
    return len(items)


@operation
def item(meter: Meter, items: Items, place: int) -> Value:
    if not 1 <= place <= len(items):
        help = "Lists count from 1. For the ends, write `first(…)` and `last(…)`." if place < 1 else ""
        raise Missing(f"There is no item {place} in a list of {len(items)}.", help)
    return items[place - 1]


def _filled(items: Items, function: str) -> Items:
    if not items:
        raise Missing(f"`{function}` was given an empty list.")
    return items


@operation
def first(meter: Meter, items: Items) -> Value:
    return _filled(items, "first")[0]


@operation
def last(meter: Meter, items: Items) -> Value:
    return _filled(items, "last")[-1]


@operation
def least(meter: Meter, items: Items) -> Value:
    return min(_filled(meter.weigh(items), "min"))


@operation
def most(meter: Meter, items: Items) -> Value:
    return max(_filled(meter.weigh(items), "max"))


@operation
def position(meter: Meter, wanted: Value, items: Items) -> int:
    if not contains(meter, wanted, items):
        raise Missing(f"{shorten(literal(meter.weigh(wanted)))} is not in this list.")
    return items.index(wanted) + 1


@operation
def following(meter: Meter, wanted: Value, items: Items) -> Value:
    return items[position(meter, wanted, items) % len(items)]


@operation
def contains(meter: Meter, wanted: Value, items: Items | str) -> bool:
    return wanted in meter.weigh(items)


@operation
def joined(meter: Meter, left: Items, right: Items) -> Items:
    meter.items(len(left) + len(right))
    return left + right


@operation
def without(meter: Meter, items: Items, unwanted: Items) -> Items:
    owed: Counter[Value] = Counter(meter.weigh(unwanted))
    kept = []
    for each in meter.weigh(items):
        if owed.get(each):
            owed[each] -= 1
        else:
            kept.append(each)
    for each in +owed:
        message = f"{shorten(literal(each))} cannot be taken out of this list: it is not there."
        raise Fault("not-there", message, "Test for it first, with `if … in …`.")
    return tuple(kept)


@operation
def take(meter: Meter, items: Items, how_many: int) -> Items:
    meter.charge(min(len(items), max(0, how_many)))
    return items[: max(0, how_many)]


@operation
def drop(meter: Meter, items: Items, how_many: int) -> Items:
    meter.charge(len(items))
    return items[max(0, how_many) :]


@operation
def backwards(meter: Meter, items: Items) -> Items:
    meter.charge(len(items))
    return items[::-1]


@operation
def distinct(meter: Meter, items: Items) -> Items:
    return tuple(dict.fromkeys(meter.weigh(items)))


@operation
def ordered(meter: Meter, items: Items) -> Items:
    meter.charge(len(items) * len(items).bit_length() // 4)
    return tuple(sorted(meter.weigh(items)))


@operation
def ordered_by(meter: Meter, pairs: Items, descending: bool) -> Items:
    """Sorts (item, key) pairs by key alone, so that ties keep their order."""
    meter.charge(len(pairs) * len(pairs).bit_length() // 4)
    meter.weigh(tuple(key for _, key in pairs))
    return tuple(each for each, _ in sorted(pairs, key=operator.itemgetter(1), reverse=descending))


@operation
def any_of(meter: Meter, flags: Items) -> bool:
    return any(meter.weigh(flags))


@operation
def all_of(meter: Meter, flags: Items) -> bool:
    return all(meter.weigh(flags))


@operation
def with_item(meter: Meter, items: Items, place: int, value: Value) -> Items:
    item(meter, items, place)
    meter.charge(len(items))
    return (*items[: place - 1], value, *items[place:])


@operation
def weighed(meter: Meter, value: Value) -> Value:
    return meter.weigh(value)
