"""The odds of an expression."""

from fractions import Fraction
from typing import NamedTuple

from referee.compiler.machine import Machine
from referee.diagnostics import RefereeError
from referee.game.launch import Launch
from referee.game.outcomes import Outcome, outcome_of
from referee.odds.chains import Underflow
from referee.odds.solver import Solver
from referee.odds.spread import Spread
from referee.runtime.snapshots import restore

Probability = Fraction | float


class Distribution(NamedTuple):
    outcomes: list[tuple[Outcome, Probability]]  # in order of their values
    unresolved: Probability
    has_questions: bool  # which were answered as a bot would


def distribution(launch: Launch, exact: bool, max_steps: int, max_states: int) -> Distribution:
    try:
        return _distribution(launch, exact, max_steps, max_states)
    except Underflow:
        found = _distribution(launch, True, max_steps, max_states)
        outcomes: list[tuple[Outcome, Probability]] = [(outcome, float(chance)) for outcome, chance in found.outcomes]
        return Distribution(outcomes, float(found.unresolved), found.has_questions)


def _distribution(launch: Launch, exact: bool, max_steps: int, max_states: int) -> Distribution:
    machine, function = Machine(launch.image, max_steps), launch.function
    machine.load(launch.unit)
    solver = Solver(machine, exact, max_states)
    weights: dict[Outcome, int] = {}
    try:
        with machine.faults():
            machine.begin(launch.players)
            if function.forks:
                spread = solver.call(machine.namespace[function.symbol], ())
            else:
                spread = Spread((machine.call(function),), (1,), 1)
            for value, weight in zip(spread.values, spread.weights, strict=True):
                if spread.changes:
                    restore(machine.namespace, spread.changes, value[1])
                if function.moves_the_game:
                    machine.meter.restart()
                    machine.check_invariants()
                outcome = outcome_of(machine.meter.printed(value[0] if spread.changes else value))
                weights[outcome] = weights.get(outcome, 0) + weight
    except RefereeError as error:
        raise RefereeError(found._replace(span=found.span or function.span) for found in error.diagnostics) from None

    def chance(weight: int) -> Probability:
        return Fraction(weight, spread.total) if exact else weight / spread.total

    outcomes = [(outcome, chance(weights[outcome])) for outcome in sorted(weights, key=lambda each: each.order)]
    return Distribution(outcomes, chance(spread.lost), function.suspends)
