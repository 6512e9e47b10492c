"""The distribution of a call: finds every state that it can reach, merging equal ones, and solves that chain.

A state is a frame of the function at a point of chance, and the game state that the function
can change. A call is remembered by its arguments and the game state that it reads.
"""

from collections.abc import Callable
from functools import partial
from math import gcd, lcm
from typing import Any, NamedTuple

from referee.compiler.plans import END, Plan, Point, StartOver
from referee.engine.bots import legal_answers, vet
from referee.engine.forms import Form
from referee.engine.machine import Machine
from referee.odds import pools
from referee.odds.chains import LOST, START, Edges, absorb
from referee.odds.distributions import Allowance, Distribution
from referee.runtime import limits
from referee.runtime.dice import Dice
from referee.runtime.faults import Fault, OutOfSteps, nothing_to_pick
from referee.runtime.questions import OpenQuestion
from referee.runtime.types import ABSENT, Field, Value
from referee.runtime.values import key_orders

State = tuple[Value, ...]

_EDGES_A_STATE = 4
_STEPS_A_STATE = 100
_AGAIN = Point(tuple, tuple)  # the point at which a rule starts over
_CERTAIN = Distribution((None,), (1,), 1)
_CUT_OFF = Distribution((), (), 1, 1)

# A chain that is still growing this far from its start is cut once what goes further is negligible.
_FIRST_CUT_DEPTH = 200
_FEWEST_STATES_CUT = 1_000
_NEGLIGIBLE = 1e-15


# The state that a rule reads, the state that it changes, and what it reads only of one argument.
_Shape = tuple[tuple[Field, ...], tuple[Field, ...], tuple[tuple[Field, int], ...]]


class _Call(NamedTuple):
    distribution: Distribution
    height: int  # how much deeper than itself its calls go


class Solver:
    def __init__(self, machine: Machine, exact: bool, most_states: int) -> None:
        self.machine = machine
        self.exact = exact
        self.allowance = Allowance(most_states)
        self._known: dict[tuple[Value, ...], Distribution] = {}
        self._calls: dict[tuple[Value, ...], _Call] = {}
        self._shapes: dict[str, _Shape] = {}
        self.depth = 0  # of the call that is being solved
        self.deepest = 0  # that any path through it has reached
        machine.namespace.update(driver=self, solver=self, bots=self)

    def draw(self, way: str, operand: Value) -> Distribution:
        distribution: Distribution = getattr(self, way)(operand)
        return distribution

    def roll(self, dice: Dice | int) -> Distribution:
        return self._remembered(pools.roll, dice)

    def roll_each(self, dice: Dice | int) -> Distribution:
        return self._remembered(pools.roll_each, dice)

    def shuffle(self, items: tuple[Value, ...]) -> Distribution:
        if not key_orders(self.machine.meter.weigh(items)):
            return self._remembered(pools.shuffle, items)
        places = self._remembered(pools.shuffle, tuple(range(len(items))))  # equal maps may still differ in order
        return places._replace(values=tuple(tuple(items[place] for place in order) for order in places.values))

    def pick(self, items: tuple[Value, ...]) -> Distribution:
        if not items:
            raise nothing_to_pick()
        return Distribution(self.machine.meter.weigh(items), (1,) * len(items), len(items))

    def ask(self, question: OpenQuestion) -> Distribution:
        return self.pick(tuple(legal_answers(Form(self.machine, question))))

    def vet(self, question: OpenQuestion, answer: Value) -> None:
        vet(Form(self.machine, question), answer)

    def reached_depth(self, depth: int) -> None:
        self.deepest = max(self.deepest, depth)

    def call(self, plan: Plan, arguments: tuple[Value, ...]) -> Distribution:
        function, namespace = plan.function, self.machine.namespace
        if not function.counts_depth and (known := self._calls.get((function, arguments))):  # one that reads no state
            return known.distribution
        read, changes, narrowed = self._shapes.get(function.symbol) or self._shape(plan)
        key: tuple[Value, ...] = (function, arguments, self.machine.snapshot(read)) if read else (function, arguments)
        for field, place in narrowed:
            key += (namespace[field.symbol].get(arguments[place], ABSENT),)
        if plan.handles_maps:
            key += (key_orders(key),)
        depth = self.depth + (function.is_written and function.counts_depth)
        known = self._calls.get(key)
        if known is None or depth + known.height > limits.CALL_DEPTH:
            known = self._calls.get((depth, key)) or self._solve(plan, arguments, changes, depth)
            self._calls[key if depth + known.height <= limits.CALL_DEPTH else (depth, key)] = known
        self.reached_depth(depth + known.height)
        return known.distribution

    def _shape(self, plan: Plan) -> _Shape:
        """A question checks every `always`, so a rule that asks reads all that they do."""
        function = plan.function
        checked = [field for invariant in self.machine.invariants for field in invariant.reads if function.suspends]
        narrowed = {field: place for field, place in plan.narrowed.items() if field not in checked}
        read = (function.reads | function.changes).union(checked).difference(narrowed)
        shape = self._shapes[function.symbol] = _in_order(read), _in_order(function.changes), tuple(narrowed.items())
        return shape

    def _solve(self, plan: Plan, arguments: tuple[Value, ...], changes: tuple[Field, ...], depth: int) -> _Call:
        if depth > limits.CALL_DEPTH:
            return _Call(_CUT_OFF, 0)
        function, namespace = plan.function, self.machine.namespace
        outer = self.depth, self.deepest, namespace["steps"]
        self.depth = self.deepest = namespace["depth"] = depth
        search, before = _Search(self, plan, changes), self.machine.snapshot(changes)
        try:
            distribution = search.solve(arguments)
            self.deepest += search.restarts(limits.CALL_DEPTH - self.deepest)
            if self.deepest > limits.CALL_DEPTH and search.has_restarts:
                self.machine.restore(changes, before)
                distribution = _Search(self, plan, changes, as_loop=False).solve(arguments)
            return _Call(distribution, self.deepest - depth)
        except Fault as fault:
            is_large = len(search.states) > self.allowance.most_states / 100
            if fault.code == "too-many-states" and is_large and function.is_written:
                fault.span = fault.span or function.span
            raise
        finally:
            self.depth, self.deepest, namespace["steps"] = outer
            namespace["depth"] = self.depth

    def _remembered(self, work_out: Callable[[Any, Allowance], Distribution], given: Value) -> Distribution:
        key = (work_out, given)
        if key not in self._known:
            distribution = work_out(given, self.allowance)
            self._known[key] = distribution if self.exact else distribution.in_floats()
        return self._known[key]


class _Search:
    def __init__(self, solver: Solver, plan: Plan, changes: tuple[Field, ...], as_loop: bool = True) -> None:
        """`as_loop` solves a rule that ends by calling itself as if that took it no deeper."""
        self.as_loop = as_loop
        self.has_restarts = False
        self.solver = solver
        self.machine = solver.machine
        self.plan = plan
        self.changes = changes
        self.states: list[State] = [(), ()]
        self.numbers: dict[State, int] = {(): LOST}
        self.edges: list[Edges | None] = [None]

    def solve(self, arguments: tuple[Value, ...]) -> Distribution:
        solver, states, edges = self.solver, self.states, self.edges
        states[START] = (_AGAIN, arguments, *([self.machine.snapshot(self.changes)] if self.changes else []))
        depth, next_cut, level_end = 0, _FIRST_CUT_DEPTH, len(states)
        while len(edges) < len(states):
            if len(edges) == level_end:
                depth, level_end = depth + 1, len(states)
                if depth >= next_cut and len(states) > _FEWEST_STATES_CUT:
                    next_cut = 2 * depth
                    if self._rest_is_negligible():
                        break
            edges.append(self._expand(states[len(edges)]))
        ends = absorb(self._edges(solver.exact), solver.exact, solver.allowance, strict=True)
        results = [number for number in ends if states[number][:1] == (END,)]
        total = lcm(*(bottom for _, bottom in ends.values())) if solver.exact else 1
        weights = {number: top * (total // bottom) for number, (top, bottom) in ends.items()}
        shared = gcd(total, *weights.values()) if solver.exact else 1
        if shared > 1:
            total, weights = total // shared, {number: weight // shared for number, weight in weights.items()}
        values = tuple(states[number][1:] if self.changes else states[number][1] for number in results)
        kept = tuple(map(weights.pop, results))
        return Distribution(values, kept, total, sum(weights.values()), self.changes)

    def restarts(self, most: int) -> int:
        """How often the rule calls itself, on all but a negligible share of paths. Counting stops past `most`."""
        if not self.has_restarts:
            return 0
        size = len(self.states)  # past this are copies of the states, in which a path stops
        stops = {number: size + number for number, state in enumerate(self.states) if state[:1] == (_AGAIN,)}
        edges = [out and ([stops.get(to, to) for to in out[0]], out[1]) for out in self._edges(exact=False)]
        edges += [None] * size
        for count in range(most + 1):
            ends = absorb(edges, False, self.solver.allowance)
            again = {number - size: top for number, (top, _) in ends.items() if number >= size}
            if sum(again.values()) < _NEGLIGIBLE:
                return count
            edges[START] = list(again), Distribution((), tuple(again.values()), 1.0)
        return most + 1

    def _edges(self, exact: bool) -> list[Edges | None]:
        edges = self.edges + [None] * (len(self.states) - len(self.edges))
        return [out and (out[0], out[1].in_floats()) for out in edges] if self.solver.exact and not exact else edges

    def _rest_is_negligible(self) -> bool:
        self.solver.allowance.spend(2 * len(self.states))
        ends = absorb(self._edges(exact=False), False, self.solver.allowance).items()
        return bool(
            sum(top for n, (top, _) in ends if n >= len(self.edges) and self.states[n][0] is not END) < _NEGLIGIBLE
        )

    def _expand(self, state: State) -> Edges | None:
        point, changes, namespace = state[0], self.changes, self.machine.namespace
        if point is END:
            return None
        namespace["steps"] = budget = self.machine.meter.limit
        live = state[1:-1] if changes else state[1:]
        if changes:
            self.machine.restore(changes, state[-1])
        go_on: Callable[[Value], State]
        if point is _AGAIN and not self.as_loop and len(self.edges) > START:
            distribution, go_on = self.solver.call(self.plan, live[0]), _ended
        elif point is _AGAIN:
            distribution, go_on = _CERTAIN, partial(self._start, live[0])
        else:
            distribution, go_on = point.request(*live) or _CERTAIN, partial(point.resume, *live)
        outcomes, allowance = distribution.values, self.solver.allowance
        if len(outcomes) > allowance.left:
            allowance.spend(len(outcomes))
        try:
            reached = None if changes else list(map(go_on, outcomes))
        except OutOfSteps:
            reached = None
        if reached is None:
            reached = [self._one(go_on, outcome, distribution.changes, state[-1]) for outcome in outcomes]
        allowance.spend(1 + len(outcomes) / _EDGES_A_STATE + (budget - namespace["steps"]) / _STEPS_A_STATE)
        numbers, states, ordered = self.numbers, self.states, self.plan.handles_maps
        targets = []
        for each in reached:
            number = numbers.setdefault(_with_key_orders(each) if ordered and each else each, len(states))
            if number == len(states):
                starts_over = each[0] is END and type(each[1]) is StartOver
                self.has_restarts |= starts_over
                states.append((_AGAIN, each[1].arguments, *each[2:]) if starts_over else each)
            targets.append(number)
        return targets, distribution

    def _start(self, arguments: tuple[Value, ...], outcome: None) -> State:
        return self.plan.start(*arguments)

    def _one(self, go_on: Callable[[Value], State], outcome: Value, changed: tuple[Field, ...], before: Value) -> State:
        """Follows one outcome from the state as it stood. A path that runs out of steps gives no state."""
        machine, meter = self.machine, self.machine.meter
        self.solver.allowance.spend((meter.limit - machine.namespace["steps"]) / _STEPS_A_STATE)
        machine.restart()
        if self.changes:
            machine.restore(self.changes, before)
        if changed:
            machine.restore(changed, outcome[1])
        try:
            state = go_on(outcome[0] if changed else outcome)
        except OutOfSteps:
            return ()
        if not self.changes:
            return state
        after = machine.snapshot(self.changes)
        machine.namespace["steps"] -= 20 * sum(len(part) for part in after if type(part) is tuple)
        return (*state, after)


def _ended(result: Value) -> State:
    return END, result


def _with_key_orders(state: State) -> State:
    return state, key_orders(tuple(part.arguments if type(part) is StartOver else part for part in state))


def _in_order(fields: frozenset[Field]) -> tuple[Field, ...]:
    return tuple(sorted(fields, key=lambda field: field.symbol))
