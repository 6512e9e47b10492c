"""The range and mean of dice, with bounded work."""

from fractions import Fraction
from math import inf

from referee.odds import pools
from referee.odds.spread import Allowance
from referee.runtime.dice import Dice, Pool
from referee.runtime.faults import Fault

_MOST_STATES = 20_000


def figures(dice: Dice) -> str:
    ends = [_ends(pool) for pool in dice.pools]
    lows, highs = [low for low, _ in ends], [high for _, high in ends]
    low, high = (None if inf in map(abs, side) else dice.bonus + sum(side) for side in (lows, highs))
    if low is None:
        extent = "any number" if high is None else f"{high} or less"
    else:
        extent = f"{low} or more" if high is None else f"{low} to {high}"
    allowance = Allowance(_MOST_STATES)
    try:
        mean = sum((_mean(pool, allowance) for pool in dice.pools), Fraction(dice.bonus))
    except Fault:
        return f"{extent}; for the mean, use `referee odds`"
    whole, hundredths = divmod(round(abs(mean) * 100), 100)
    return f"{extent}, mean " + f"{'-' * (mean < 0)}{whole}.{hundredths:02}".rstrip("0").rstrip(".")


def _kept(pool: Pool) -> int:
    return pool.size if pool.keep is None else min(pool.keep, pool.size)


def _ends(pool: Pool) -> tuple[float, float]:
    die, times = pool.die, _kept(pool) * pool.factor
    low: float = die.lowest
    high: float = die.highest
    if pool.explodes:  # the highest face is never the last
        high = inf if die.highest > 0 else max(face for face in die.faces if face != die.highest)
        low = -inf if die.highest < 0 else low
    if not times:
        return 0, 0
    low, high = sorted(end * (times if abs(end) != inf else 1 if times > 0 else -1) for end in (low, high))
    return low, high


def _mean(pool: Pool, allowance: Allowance) -> Fraction:
    if _kept(pool) < pool.size:
        spread = pools.roll(Dice((pool,)), allowance)
        return Fraction(sum(v * w for v, w in zip(spread.values, spread.weights, strict=True)), sum(spread.weights))
    die = pool.die
    total = len(die.faces) * (die.lowest + die.highest) // 2 if isinstance(die.faces, range) else sum(die.faces)
    final_faces = len(die.faces) - (die.faces.count(die.highest) if pool.explodes else 0)
    return Fraction(total * pool.size * pool.factor, final_faces)
