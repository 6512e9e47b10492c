"""The distribution of a call: finds every state that it can reach, merging equal ones, and solves that chain.

A state is a point of chance in the function, the variables live there, and the game state that the function
can change. A call is remembered by its arguments and the game state that it reads.
"""

from collections.abc import Callable
from functools import partial
from math import gcd, lcm
from typing import Any

from referee.compiler.forks import END
from referee.compiler.machine import Machine
from referee.game.answers import Form
from referee.game.bots import legal_answers, vet
from referee.odds import pools
from referee.odds.chains import LOST, START, Edges, absorb
from referee.odds.spread import Allowance, Spread
from referee.runtime import limits
from referee.runtime.dice import Dice
from referee.runtime.faults import Fault, OutOfSteps, nothing_to_pick
from referee.runtime.plans import Plan, StartOver
from referee.runtime.questions import OpenQuestion
from referee.runtime.snapshots import restore, snapshot
from referee.runtime.types import ABSENT, Field, PieceType, Value
from referee.runtime.values import Map, Piece

State = tuple[Value, ...]

_EDGES_A_STATE = 4
_STEPS_A_STATE = 100
_AGAIN = -2  # the point at which a rule starts over
_CERTAIN = Spread((None,), (1,), 1)
_CUT_OFF = Spread((), (), 1, 1)

# A chain that is still growing this far from its start is cut once what goes further is negligible.
_FIRST_CUT_DEPTH = 200
_FEWEST_STATES_CUT = 1_000
_NEGLIGIBLE = 1e-15


class Solver:
    def __init__(self, machine: Machine, exact: bool, most_states: int) -> None:
        self.machine = machine
        self.exact = exact
        self.allowance = Allowance(most_states)
        self._known: dict[tuple[Value, ...], Spread] = {}
        self._shapes: dict[str, tuple[tuple[Field, ...], tuple[Field, ...]]] = {}
        self._depth = 0
        self._cuts = 0  # how often the depth of calls has cut a path off
        self._pieces: dict[tuple[PieceType, int], Piece] = {}
        machine.namespace.update(odds=self, bots=self)
        machine.make_piece = self._same_piece

    def roll(self, dice: Dice | int) -> Spread:
        return self._remembered(pools.roll, dice)

    def roll_each(self, dice: Dice | int) -> Spread:
        return self._remembered(pools.roll_each, dice)

    def shuffle(self, items: tuple[Value, ...]) -> Spread:
        if not _key_orders(self.machine.meter.weigh(items)):
            return self._remembered(pools.shuffle, items)
        places = self._remembered(pools.shuffle, tuple(range(len(items))))  # equal maps may still differ in order
        return places._replace(values=tuple(tuple(items[place] for place in order) for order in places.values))

    def pick(self, items: tuple[Value, ...]) -> Spread:
        if not items:
            raise nothing_to_pick()
        return Spread(self.machine.meter.weigh(items), (1,) * len(items), len(items))

    def answers(self, question: OpenQuestion) -> Spread:
        return self.pick(tuple(legal_answers(Form(self.machine, question))))

    def vet(self, question: OpenQuestion, answer: Value) -> None:
        vet(Form(self.machine, question), answer)

    def call(self, plan: Plan, arguments: tuple[Value, ...]) -> Spread:
        function, machine = plan.function, self.machine
        if spread := self._known.get((function, arguments)):  # one that reads no state
            return spread
        if function.symbol not in self._shapes:
            read = (function.reads | function.changes).difference(plan.narrowed)
            self._shapes[function.symbol] = _in_order(read), _in_order(function.changes)
        read, changes = self._shapes[function.symbol]
        key: tuple[Value, ...] = (
            (function, arguments, snapshot(machine.namespace, read)) if read else (function, arguments)
        )
        for field, place in plan.narrowed.items():
            key += (machine.namespace[field.symbol].get(arguments[place], ABSENT),)
        if plan.handles_maps:
            key += (_key_orders(key),)
        if spread := self._known.get(key) or self._known.get(("cut", self._depth, key)):
            self._cuts += key not in self._known
            return spread
        if self._depth > limits.CALL_DEPTH:
            self._cuts += 1
            return _CUT_OFF
        cuts, steps = self._cuts, machine.namespace["steps"]
        self._depth += function.is_written
        search = _Search(self, plan, changes)
        try:
            spread = search.solve(arguments)
        except Fault as fault:
            is_large = len(search.states) > self.allowance.most_states / 100
            if fault.code == "too-many-states" and is_large and function.is_written:
                fault.span = fault.span or function.span
            raise
        finally:
            self._depth -= function.is_written
        machine.namespace["steps"] = steps
        self._known[key if cuts == self._cuts else ("cut", self._depth, key)] = spread
        return spread

    def _remembered(self, work_out: Callable[[Any, Allowance], Spread], given: Value) -> Spread:
        key = (work_out, given)
        if key not in self._known:
            spread = work_out(given, self.allowance)
            self._known[key] = spread if self.exact else spread.in_floats()
        return self._known[key]

    def _same_piece(self, family: PieceType, number: int) -> Piece:
        """The nth piece is one object on every path, so that paths which make it can merge."""
        return self._pieces.setdefault((family, number), Piece(family, number, self.machine.namespace))


class _Search:
    def __init__(self, solver: Solver, plan: Plan, changes: tuple[Field, ...]) -> None:
        self.solver = solver
        self.machine = solver.machine
        self.plan = plan
        self.changes = changes
        self.states: list[State] = [(), ()]
        self.numbers: dict[State, int] = {(): LOST}
        self.edges: list[Edges | None] = [None]

    def solve(self, arguments: tuple[Value, ...]) -> Spread:
        solver, states, edges = self.solver, self.states, self.edges
        states[START] = (_AGAIN, arguments, *([snapshot(self.machine.namespace, self.changes)] if self.changes else []))
        depth, next_cut, level_end = 0, _FIRST_CUT_DEPTH, len(states)
        while len(edges) < len(states):
            if len(edges) == level_end:
                depth, level_end = depth + 1, len(states)
                if depth >= next_cut and len(states) > _FEWEST_STATES_CUT:
                    next_cut = 2 * depth
                    if self._rest_is_negligible():
                        break
            edges.append(self._expand(states[len(edges)]))
        ends = self._absorbed(solver.exact)
        results = [number for number in ends if states[number][:1] == (END,)]
        total = lcm(*(bottom for _, bottom in ends.values())) if solver.exact else 1
        weights = {number: top * (total // bottom) for number, (top, bottom) in ends.items()}
        shared = gcd(total, *weights.values()) if solver.exact else 1
        if shared > 1:
            total, weights = total // shared, {number: weight // shared for number, weight in weights.items()}
        values = tuple(states[number][1:] if self.changes else states[number][1] for number in results)
        kept = tuple(map(weights.pop, results))
        return Spread(values, kept, total, sum(weights.values()), self.changes)

    def _absorbed(self, exact: bool) -> dict[int, Any]:
        edges = self.edges + [None] * (len(self.states) - len(self.edges))
        if self.solver.exact and not exact:
            edges = [out and (out[0], out[1].in_floats()) for out in edges]
        return absorb(edges, exact, self.solver.allowance)

    def _rest_is_negligible(self) -> bool:
        self.solver.allowance.spend(2 * len(self.states))
        ends = self._absorbed(exact=False).items()
        return bool(sum(top for n, (top, _) in ends if n >= len(self.edges) and self.states[n][0] != END) < _NEGLIGIBLE)

    def _expand(self, state: State) -> Edges | None:
        point, changes, namespace = state[0], self.changes, self.machine.namespace
        if point == END:
            return None
        namespace["steps"] = budget = self.machine.meter.limit
        live = state[1:-1] if changes else state[1:]
        if changes:
            restore(namespace, changes, state[-1])
        if point == _AGAIN:
            spread, go_on = _CERTAIN, partial(self._start, live[0])
        else:
            draw, after = self.plan.points[point]
            spread, go_on = draw(*live), partial(after, *live)
        outcomes, allowance = spread.values, self.solver.allowance
        if len(outcomes) > allowance.left:
            allowance.spend(len(outcomes))
        try:
            reached = None if changes else list(map(go_on, outcomes))
        except OutOfSteps:
            reached = None
        if reached is None:
            reached = [self._one(go_on, outcome, spread.changes, state[-1]) for outcome in outcomes]
        allowance.spend(1 + len(outcomes) / _EDGES_A_STATE + (budget - namespace["steps"]) / _STEPS_A_STATE)
        numbers, states, ordered = self.numbers, self.states, self.plan.handles_maps
        targets = []
        for each in reached:
            number = numbers.setdefault((each, _key_orders(each)) if ordered and each else each, len(states))
            if number == len(states):
                starts_over = each[0] == END and type(each[1]) is StartOver
                states.append((_AGAIN, each[1].arguments, *each[2:]) if starts_over else each)
            targets.append(number)
        return targets, spread

    def _start(self, arguments: tuple[Value, ...], outcome: None) -> State:
        return self.plan.start(*arguments)

    def _one(self, go_on: Callable[[Value], State], outcome: Value, changed: tuple[Field, ...], before: Value) -> State:
        """Follows one outcome from the state as it stood. A path that runs out of steps gives no state."""
        machine, meter = self.machine, self.machine.meter
        self.solver.allowance.spend((meter.limit - machine.namespace["steps"]) / _STEPS_A_STATE)
        meter.restart()
        if self.changes:
            restore(machine.namespace, self.changes, before)
        if changed:
            restore(machine.namespace, changed, outcome[1])
        try:
            state = go_on(outcome[0] if changed else outcome)
        except OutOfSteps:
            return ()
        if not self.changes:
            return state
        after = snapshot(machine.namespace, self.changes)
        machine.namespace["steps"] -= 20 * sum(len(part) for part in after if type(part) is tuple)
        return (*state, after)


def _key_orders(value: Value) -> tuple[Value, ...]:
    """Tells apart equal values whose maps have their keys in different orders."""
    orders, waiting = [], [value]
    for part in waiting:
        if isinstance(part, Map):
            orders.append(tuple(part))
            waiting += part.values()
        elif isinstance(part, tuple | StartOver):
            waiting += part if isinstance(part, tuple) else part.arguments
    return tuple(orders)


def _in_order(fields: frozenset[Field]) -> tuple[Field, ...]:
    return tuple(sorted(fields, key=lambda field: field.symbol))
