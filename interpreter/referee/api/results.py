"""What `Ruleset.odds` and `Ruleset.simulate` give."""

from fractions import Fraction
from typing import Any, NamedTuple

from referee.diagnostics import Diagnostic


class Odds(NamedTuple):
    outcomes: list[tuple[Any, Fraction | float]]  # in order of their values
    unresolved: Fraction | float  # what never ends, or was cut off


class SimulatedFault(NamedTuple):
    diagnostic: Diagnostic
    games: int
    save: str | None


class Simulation(NamedTuple):
    games: int
    outcomes: list[tuple[Any, int]]
    faults: list[SimulatedFault]
    never_reached: dict[str, list[str]]  # the names of rules, branches, rows and entries
    seed: int
