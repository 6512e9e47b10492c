"""Operations on numbers, dice and ladders."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from referee.runtime.dice import Dice, add_dice, as_dice, scale_dice
from referee.runtime.faults import Fault
from referee.runtime.meter import Meter
from referee.runtime.operations.registry import BUILTINS, ITEM, Builtin, Items, Number, builtin, operation
from referee.runtime.printing import say
from referee.runtime.types import DICE, NUMBER, WHOLE, LadderType, ListOf, Value
from referee.runtime.values import Member, ladder_ends, ladder_step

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


@builtin("abs", {"number": NUMBER}, NUMBER)
def absolute(meter: Meter, number: Number) -> Number:
    """The number without its sign."""
    return -number if number < 0 else number


@builtin("sum", {"numbers": ListOf(NUMBER)}, NUMBER, streams=True)
def total(meter: Meter, numbers: Items) -> Number:
    """The total. For an empty list, 0."""
    meter.charge(len(numbers))
    if Fraction not in set(map(type, numbers)):
        return meter.digits(sum(numbers))
    running: Number = 0
    for number in numbers:  # denominators multiply, so check on the way
        running = meter.digits(running + number)
    return running


@builtin("clamp", {"value": ITEM, "lowest": ITEM, "highest": ITEM}, ITEM)
def clamp(meter: Meter, value: Value, low: Value, high: Value) -> Value:
    """The nearest value between the two. It works on ladders too."""
    if high < low:
        message = f"`clamp` was given {say(low)} as its lowest value and {say(high)} as its highest."
        raise Fault("out-of-range", message, "The order is `clamp(value, lowest, highest)`.")
    return low if value < low else high if high < value else value


@operation()
def between(meter: Meter, number: int, low: int, high: int) -> bool:
    return low <= number <= high


@operation()
def dice_sum(meter: Meter, left: Dice | int, right: Dice | int) -> Dice | int:
    meter.charge(10 + len(as_dice(left).pools) + len(as_dice(right).pools))
    return add_dice(left, right)


@operation()
def dice_times(meter: Meter, dice: Dice | int, factor: int) -> Dice | int:
    meter.charge(10 + 5 * len(as_dice(dice).pools))
    return scale_dice(dice, factor)


@operation()
def dice_count(meter: Meter, size: int, one: Dice) -> Dice:
    if size < 0:
        raise Fault("out-of-range", f"This asks for {size} dice.", "Use `max(0, …)` for the number of dice.")
    meter.charge(5)
    return Dice((one.pools[0]._replace(size=size),))


@operation()
def climb(meter: Meter, step: Member, by: int) -> Member:
    rank = step.rank + by
    if abs(rank) > 100:  # a step so far off the ladder has to be made, and is then kept
        meter.charge(20)
        meter.digits(rank)
    assert isinstance(step.family, LadderType)
    return ladder_step(step.family, rank)


@operation(is_field=True)
def rank(meter: Meter, step: Member) -> int:
    return step.rank


@operation(is_field=True)
def listed_step(meter: Meter, step: Member) -> Member:
    """The step whose fields this one has: itself or, past an end of an open ladder, that end."""
    assert isinstance(step.family, LadderType)
    lowest, highest = ladder_ends(step.family)
    return min(max(step, lowest), highest)


BUILTINS["roll_each"] = Builtin(
    "roll_each", {"dice": DICE}, ListOf(WHOLE), "What each kept die shows, highest first, without any bonus."
)
