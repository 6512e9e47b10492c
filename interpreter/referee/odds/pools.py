"""The distributions of dice, picks and shuffles, without listing every roll."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import permutations
from math import comb, factorial

from referee.odds.distributions import Allowance, Distribution
from referee.runtime.dice import Dice, Pool, as_dice
from referee.runtime.types import Value

Weights = dict[Value, int]

# An exploding die is followed until what is left is rarer than this. The rest is unresolved.
_RAREST_EXPLOSION = 10**12
_PRODUCTS_A_STATE = 20
_BITS_A_STATE = 400


def dice_kept(pool: Pool) -> int:
    return pool.size if pool.keep is None else min(pool.keep, pool.size)


def roll(dice: Dice | int, allowance: Allowance) -> Distribution:
    dice = as_dice(dice)
    weights, total = {dice.bonus: 1}, 1
    for pool in dice.pools:
        faces, sides = _faces(pool, allowance)
        if dice_kept(pool) == pool.size:
            sums = _sum_of(faces, sides, pool.size, allowance)
        else:
            sums = _kept(pool, faces, lambda face, times: face * times, allowance)
        scaled = sums if pool.factor == 1 else {value * pool.factor: weight for value, weight in sums.items()}
        weights = scaled if weights == {0: 1} else _joined(weights, scaled, allowance)
        total *= sides**pool.size
    return Distribution.of(weights, total)


def roll_each(dice: Dice | int, allowance: Allowance) -> Distribution:
    weights: Weights = {(): 1}
    total = 1
    for pool in as_dice(dice).pools:
        faces, sides = _faces(pool, allowance)
        kept = dice_kept(pool)
        allowance.spend(comb(len(faces) + kept - 1, kept))
        hands = _kept(pool, faces, partial(_hand, pool.factor), allowance)
        ordered: Weights = Counter()
        for hand, weight in _joined(weights, hands, allowance).items():
            ordered[tuple(sorted(hand, reverse=True))] += weight
        weights, total = ordered, total * sides**pool.size
    return Distribution.of(weights, total)


def _hand(factor: int, face: int, times: int) -> tuple[int, ...]:
    return (face * factor,) * times


def shuffle(items: tuple[Value, ...], allowance: Allowance) -> Distribution:
    counts = Counter(items)
    orders = factorial(min(len(items), 1000))
    for times in counts.values():
        orders //= factorial(min(times, 1000))
    advice = "`shuffle` lists every order, so to draw only a few, use `pick`.\n"
    allowance.spend(orders if len(items) <= 1000 else len(items) ** len(counts), advice)
    if len(counts) == len(items):
        return Distribution.of(dict.fromkeys(permutations(items), 1), orders)
    started: list[tuple[Value, ...]] = [()]
    for _ in items:
        allowance.spend(len(started) / _PRODUCTS_A_STATE)
        started = [(*order, item) for order in started for item, times in counts.items() if order.count(item) < times]
    return Distribution.of(dict.fromkeys(started, 1), len(started))


def _faces(pool: Pool, allowance: Allowance) -> tuple[Weights, int]:
    """What one die can come to, explosions included, and the total that the weights are out of."""
    die, sides = pool.die, len(pool.die.faces)
    allowance.spend(sides)
    faces: Weights = Counter(die.faces)
    if not pool.explodes:
        return faces, sides
    again = faces.pop(die.highest)
    rolls = 1
    while sides**rolls < _RAREST_EXPLOSION * again**rolls:
        allowance.spend(len(faces) + rolls / 10)
        rolls += 1
    weights: Weights = Counter()
    for explosions in range(rolls):
        for face, times in faces.items():
            weights[face + explosions * die.highest] += times * again**explosions * sides ** (rolls - explosions - 1)
    return weights, sides**rolls


def _joined(left: Weights, right: Weights, allowance: Allowance) -> Weights:
    allowance.spend(len(left) * len(right) / _PRODUCTS_A_STATE)
    both: Weights = {}
    for one, weight in left.items():
        for other, other_weight in right.items():
            both[one + other] = both.get(one + other, 0) + weight * other_weight
    allowance.spend(len(both))
    return both


def _sum_of(faces: Weights, sides: int, size: int, allowance: Allowance) -> Weights:
    """The faces are the coefficients of a polynomial. Packed into one long number, it is raised in one go."""
    low, spread = min(faces), max(faces) - min(faces)
    if size < 2 or spread > 20 * len(faces):
        sums: Weights = {0: 1}
        for _ in range(size):
            sums = _joined(sums, faces, allowance)
        return sums
    width, slots = size * (sides - 1).bit_length() // 8 + 1, size * spread + 1
    allowance.spend(slots + (slots * width * 8 / _BITS_A_STATE) ** 1.25)
    packed = b"".join(faces.get(low + step, 0).to_bytes(width, "little") for step in range(spread + 1))
    raised = (int.from_bytes(packed, "little") ** size).to_bytes(slots * width, "little")
    weights = (int.from_bytes(raised[slot * width : (slot + 1) * width], "little") for slot in range(slots))
    return {size * low + slot: weight for slot, weight in enumerate(weights) if weight}


def _kept(pool: Pool, faces: Weights, worth: Callable[[int, int], Value], allowance: Allowance) -> Weights:
    """Goes through the faces from best to worst, deciding how many dice show each. Once enough dice are
    placed to fill the hand, the rest only have to be worse, so all those ways are counted at once."""
    keep = dice_kept(pool)
    worse, nothing = sum(faces.values()), worth(0, 0)
    if keep == 0:
        return {nothing: worse**pool.size}
    finished: Weights = {}
    placed: list[Weights] = [{nothing: 1}, *({} for _ in range(keep - 1))]
    for face in sorted(faces, reverse=not pool.keeps_lowest):
        weight = faces[face]
        worse -= weight
        for count in range(keep - 1, -1, -1):
            hands, left, needed = placed[count], pool.size - count, keep - count
            allowance.spend((len(hands) + pool.size / 50) * needed * (1 + pool.size / 200) / _PRODUCTS_A_STATE)
            short = [comb(left, times) * weight**times for times in range(needed)] if hands else []
            filled = (weight + worse) ** left - sum(ways * worse ** (left - times) for times, ways in enumerate(short))
            for times, ways in [*enumerate(short), (needed, filled)][1:]:
                into = finished if times == needed else placed[count + times]
                added = worth(face, times)
                for hand, so_far in hands.items():
                    longer = hand + added
                    into[longer] = into.get(longer, 0) + so_far * ways
    return finished
