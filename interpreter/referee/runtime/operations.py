"""What operators and built-in functions do. Each takes the meter first, and pays for its own work."""

import math
import operator
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from referee.diagnostics import shorten
from referee.runtime import limits
from referee.runtime.dice import Dice, add_dice, as_dice, scale_dice
from referee.runtime.faults import Fault, Missing
from referee.runtime.meter import Meter
from referee.runtime.printing import literal, say
from referee.runtime.types import Family, Value
from referee.runtime.values import Map, Member, ladder_ends, ladder_step

Items = tuple[Value, ...]
Number = int | Fraction
Operation = TypeVar("Operation", bound=Callable[..., Value])

OPERATIONS: dict[str, Callable[..., Value]] = {}
MAY_BE_MISSING = frozenset({"item", "value_at", "first", "last", "least", "most", "entry", "position"})

ARITHMETIC: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "mod": operator.mod,
}
COMPARISONS: dict[str, Callable[[Value, Value], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ROUNDINGS: dict[str, Callable[[Number], int]] = {
    "down": math.floor,
    "up": math.ceil,
    "toward zero": math.trunc,
    "to nearest": lambda number: math.floor(number + Fraction(1, 2)),
}


def operation(function: Operation) -> Operation:
    OPERATIONS[function.__name__] = function
    return function


def attempt(function: Callable[..., Value], *arguments: Value) -> Value:
    """Runs an operation on the left of `otherwise`."""
    try:
        return function(*arguments)
    except Missing:
        return None


# Numbers, dice and ladders


@operation
def absolute(meter: Meter, number: Number) -> Number:
    return -number if number < 0 else number


@operation
def total(meter: Meter, numbers: Items) -> Number:
    meter.charge(len(numbers))
    if Fraction not in set(map(type, numbers)):
        return meter.digits(sum(numbers))
    running: Number = 0
    for number in numbers:  # denominators multiply, so check on the way
        running = meter.digits(running + number)
    return running


@operation
def clamp(meter: Meter, value: Value, low: Value, high: Value) -> Value:
    if high < low:
        message = f"`clamp` was given {say(low)} as its lowest value and {say(high)} as its highest."
        raise Fault("out-of-range", message, "The order is `clamp(value, lowest, highest)`.")
    return low if value < low else high if high < value else value


@operation
def between(meter: Meter, number: int, low: int, high: int) -> bool:
    return low <= number <= high


@operation
def dice_sum(meter: Meter, left: Dice | int, right: Dice | int) -> Dice | int:
    meter.charge(10 + len(as_dice(left).pools) + len(as_dice(right).pools))
    return add_dice(left, right)


@operation
def dice_times(meter: Meter, dice: Dice | int, factor: int) -> Dice | int:
    meter.charge(10 + 5 * len(as_dice(dice).pools))
    return scale_dice(dice, factor)


@operation
def dice_count(meter: Meter, size: int, one: Dice) -> Dice:
    if size < 0:
        raise Fault("out-of-range", f"This asks for {size} dice.", "Use `max(0, …)` for the number of dice.")
    meter.charge(5)
    return Dice((one.pools[0]._replace(size=size),))


@operation
def climb(meter: Meter, step: Member, by: int) -> Member:
    rank = step.rank + by
    if abs(rank) > 100:  # such a step is made and kept
        meter.charge(20)
        meter.digits(rank)
    return ladder_step(step.family, rank)


@operation
def rank(meter: Meter, step: Member) -> int:
    return step.rank


@operation
def listed_step(meter: Meter, step: Member) -> Member:
    """Past the end of an open ladder, the end's fields hold."""
    lowest, highest = ladder_ends(step.family)
    return min(max(step, lowest), highest)


@operation
def entry(meter: Meter, family: Family, key: int | str) -> Member:
    found: Member | None = family.members.get(str(key))
    if found is None:
        raise Missing(f"{family} has no entry {shorten(literal(key))}.")
    return found


# Lists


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
        hint = " Lists count from 1." if place < 1 else ""
        raise Missing(f"There is no item {place} in a list of {len(items)}.{hint}")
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


# Maps


@operation
def value_at(meter: Meter, pairs: Map, key: Value) -> Value:
    return pairs[meter.weigh(key)]


@operation
def has_key(meter: Meter, key: Value, pairs: Map) -> bool:
    return meter.weigh(key) in pairs


@operation
def with_key(meter: Meter, pairs: Map, key: Value, value: Value) -> Map:
    return merged(meter, pairs, Map({meter.weigh(key): value}))


@operation
def merged(meter: Meter, left: Map, right: Map) -> Map:
    both = Map(left)
    both.update(right)
    meter.items(len(both))
    return both


@operation
def without_keys(meter: Meter, pairs: Map, unwanted: Items) -> Map:
    return Map({key: pairs[key] for key in without(meter, tuple(pairs), unwanted)})


@operation
def keys(meter: Meter, pairs: Map) -> Items:
    meter.charge(len(pairs))
    return tuple(pairs)


@operation
def values(meter: Meter, pairs: Map) -> Items:
    meter.charge(len(pairs))
    return tuple(pairs.values())


@operation
def tally(meter: Meter, items: Items) -> Map:
    return Map(Counter(meter.weigh(items)))


@operation
def reach(meter: Meter, origin: Value, links: Map) -> Items:
    found = [meter.weigh(origin)]
    seen = {origin}
    for node in found:
        for neighbour in meter.weigh(links.get(node, ())):
            if neighbour in links and neighbour not in seen:
                seen.add(neighbour)
                found.append(neighbour)
    return tuple(found)


# Text


@operation
def join(meter: Meter, parts: Items, separator: str) -> str:
    said = []
    length = -len(separator)
    for part in parts:
        said.append(part if type(part) is str else say(meter.printed(part, pieces=0)))
        length += len(separator) + len(said[-1])
        if length > limits.CHARACTERS:
            break
    meter.charge(len(parts))
    meter.characters(max(0, length))
    return separator.join(said)


@operation
def lower(meter: Meter, text: str) -> str:
    meter.characters(len(text))
    return text.lower()


@operation
def trim(meter: Meter, text: str) -> str:
    meter.characters(len(text))
    return text.strip()


@operation
def weighed(meter: Meter, value: Value) -> Value:
    return meter.weigh(value)
