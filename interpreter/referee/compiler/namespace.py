"""All that compiled code can name, besides its own functions, constants and state. It gets no Python built-ins."""

import math
from fractions import Fraction
from typing import Any, NoReturn

from referee.compiler.tracebacks import HOST_HAS_NO_STATE
from referee.runtime import limits
from referee.runtime.faults import Fault, attempt, over_limit
from referee.runtime.memos import memoised
from referee.runtime.narrowing import conform, is_nothing, out_of_range
from referee.runtime.operations import OPERATIONS, ROUNDINGS
from referee.runtime.plans import Plan, StartOver, in_order
from referee.runtime.questions import Choice, OpenQuestion, can_be_asked, without_repeats
from referee.runtime.snapshots import merge_snapshots, restore, snapshot
from referee.runtime.types import ListOf, MapOf, Maybe, Whole
from referee.runtime.values import Map, Record


def too_deep() -> NoReturn:
    help = "A rule that calls itself needs a case in which it stops. For long repetition, use a loop."
    raise over_limit("The depth of calls", limits.CALL_DEPTH, help)


def host_has_no_state() -> NoReturn:
    raise Fault("never-set", "This sets the state of `host`.", HOST_HAS_NO_STATE)


_HELPERS: tuple[Any, ...] = (
    *(len, range, math.floor, Fraction, Map, Record, Whole, ListOf, MapOf, Maybe, Choice, OpenQuestion),
    *(sum, sorted, tuple, set, memoised, can_be_asked, without_repeats, Plan, StartOver, in_order),
    *(attempt, conform, is_nothing, out_of_range, too_deep, host_has_no_state, snapshot, restore, merge_snapshots),
)

PROVIDED: dict[str, Any] = {
    "__builtins__": {},
    "depth": 0,  # in the odds mode, the solver sets this to the depth of the call that it is solving
    **{helper.__name__: helper for helper in _HELPERS},
    **{f"op_{name}": operation.run for name, operation in OPERATIONS.items()},
    **{f"round_{way.split()[-1]}": rounding for way, rounding in ROUNDINGS.items()},
}
