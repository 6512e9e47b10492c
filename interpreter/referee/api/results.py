"""What `Ruleset.odds` and `Ruleset.simulate` give. They are not tuples, so a later release can add a field."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from referee.diagnostics import Diagnostic


@dataclass(frozen=True)
class Odds:
    outcomes: list[tuple[Any, Fraction | float]]  # in order of their values
    unresolved: Fraction | float  # what never ends, or was cut off


@dataclass(frozen=True)
class SimulatedFault:
    diagnostic: Diagnostic
    games: int
    save: str | None


@dataclass(frozen=True)
class Simulation:
    games: int
    outcomes: list[tuple[Any, int]]
    faults: list[SimulatedFault]
    never_reached: dict[str, list[str]]  # the names of rules, branches, rows and entries
    seed: int
