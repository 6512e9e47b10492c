"""The range and mean of dice, without their whole distribution."""

from fractions import Fraction
from math import inf

from referee.odds import pools
from referee.odds.distributions import Allowance
from referee.runtime.dice import Dice, Pool


def extent(dice: Dice) -> tuple[float, float]:
    """The lowest and highest totals: wholes, or infinite where dice explode."""
    ends = [_ends(pool) for pool in dice.pools]
    lows, highs = [low for low, _ in ends], [high for _, high in ends]
    return -inf if -inf in lows else dice.bonus + sum(lows), inf if inf in highs else dice.bonus + sum(highs)


def mean(dice: Dice, most_states: int) -> Fraction:
    """Raises Fault if kept dice need more states than that."""
    allowance = Allowance(most_states)
    return sum((_mean(pool, allowance) for pool in dice.pools), Fraction(dice.bonus))


def _ends(pool: Pool) -> tuple[float, float]:
    die, times = pool.die, pools.dice_kept(pool) * pool.factor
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
    if pools.dice_kept(pool) < pool.size:
        distribution = pools.roll(Dice((pool,)), allowance)
        return Fraction(
            sum(v * w for v, w in zip(distribution.values, distribution.weights, strict=True)),
            sum(distribution.weights),
        )
    die = pool.die
    total = len(die.faces) * (die.lowest + die.highest) // 2 if isinstance(die.faces, range) else sum(die.faces)
    final_faces = len(die.faces) - (die.faces.count(die.highest) if pool.explodes else 0)
    return Fraction(total * pool.size * pool.factor, final_faces)
