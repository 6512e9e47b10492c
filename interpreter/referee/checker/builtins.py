"""The built-in functions: what each takes, and the operation that it stands for."""

from collections.abc import Callable
from contextlib import ExitStack

from referee.checker import ir
from referee.checker.literals import alike, enter_clauses
from referee.checker.names import needs_hint, weighed
from referee.checker.operators import draw_dice, unify
from referee.checker.scope import Scope, broken
from referee.checker.typing_rules import certain, coerce, is_ordered, is_sortable, mismatch, widened
from referee.diagnostics import Span
from referee.runtime.types import (
    BROKEN,
    EMPTY,
    FLAG,
    NOTHING,
    NUMBER,
    TEXT,
    WHOLE,
    ListOf,
    MapOf,
    Maybe,
    Type,
    Whole,
    present,
)
from referee.syntax import tree


class Use:
    """One call of a built-in."""

    def __init__(self, scope: Scope, name: str, nodes: list[tree.Expression], span: Span, hint: Type | None):
        self.scope, self.name, self.nodes, self.span, self.hint = scope, name, nodes, span, hint
        self.role = f"what `{name}` is given"

    def operation(self, name: str, type: Type, *arguments: ir.Expression) -> ir.Expression:
        return ir.Operation(self.span, type, name, list(arguments))

    def argument(self, place: int, type: Type) -> ir.Expression:
        return self.scope.expect(self.nodes[place], type, self.role)

    def items(self, place: int = 0, item_hint: Type | None = None) -> tuple[ir.Expression, Type]:
        """An argument that must be a list, and the type of its items."""
        value = certain(self.scope.expression(self.nodes[place], item_hint and ListOf(item_hint)), f"`{self.name}`")
        if isinstance(value.type, ListOf):
            return value, value.type.item
        return mismatch(self.scope, value, "a list", self.role), BROKEN

    def streamed(self, items: ir.Expression, into: str, operation: str, type: Type) -> ir.Expression:
        """Over a comprehension, no list is built: the result is worked out on the way."""
        if isinstance(items, ir.Gather) and items.into == "list":
            return ir.Gather(self.span, type, into, items.clauses, None, items.item)
        return self.operation(operation, type, items)

    @property
    def item_hint(self) -> Type | None:
        hint = self.hint and present(self.hint)
        return hint.item if isinstance(hint, ListOf) else None


def call_builtin(scope: Scope, name: str, node: tree.Call, hint: Type | None) -> ir.Expression:
    usage, check = BUILTINS[name]
    wanted = usage.count(",") + 1
    fits = len(node.arguments) == wanted or (name in ("min", "max") and node.arguments)
    if not fits or any(argument.name for argument in node.arguments):
        return scope.error("wrong-arguments", f"`{name}` is written `{name}({usage})`.", node.span)
    return check(Use(scope, name, [argument.value for argument in node.arguments], node.span, hint))


def _count(use: Use) -> ir.Expression:
    value = certain(use.scope.expression(use.nodes[0]), "`count`")
    if not isinstance(value.type, ListOf | MapOf) and value.type is not TEXT:
        return mismatch(use.scope, value, "a list, a map or a text", use.role)
    return use.streamed(value, "count", "count", WHOLE)


def _sum(use: Use) -> ir.Expression:
    items, item = use.items()
    if isinstance(item, Whole) or item is EMPTY:
        return use.streamed(items, "sum", "total", WHOLE)
    type = WHOLE if isinstance(present(item), Whole) else NUMBER
    return use.operation("total", type, coerce(use.scope, items, ListOf(type), use.role))


def _any_or_all(use: Use) -> ir.Expression:
    return use.streamed(use.argument(0, ListOf(FLAG)), use.name, f"{use.name}_of", FLAG)


def _end(use: Use) -> ir.Expression:
    items, item = use.items(0, use.hint)
    if use.name == "last" or isinstance(item, Maybe) or item is NOTHING:
        return use.operation(use.name, item, items)
    return use.streamed(items, "first", "first", item)


def _extreme(use: Use) -> ir.Expression:
    if ranked := _ranked(use, descending=use.name == "max"):
        return use.operation("first", ranked[1], ranked[0])
    if len(use.nodes) > 1:
        values = [certain(value, f"`{use.name}`") for value in alike(use.scope, use.nodes, None)]
        item = unify(use.scope, values, use.role)
        items: ir.Expression = ir.Build(use.span, ListOf(item), values)
    else:
        items, item = use.items()
        items, item = coerce(use.scope, items, ListOf(widened(present(item))), use.role), present(item)
    if not is_ordered(item):
        help = f"Say what to compare: `{use.name}(x for x in … by x.score)`."
        return use.scope.error("wrong-type", f"`{use.name}` cannot put {item} in order.", items.span, help)
    return use.operation("least" if use.name == "min" else "most", widened(item), items)


def _sorted(use: Use) -> ir.Expression:
    if ranked := _ranked(use, descending=False):
        return ranked[0]
    items, item = use.items(0, use.item_hint)
    if not is_sortable(item):
        help = "Say what to compare: `sorted(x for x in … by x.score)`."
        return use.scope.error("wrong-type", f"`sorted` cannot put {item} in order.", items.span, help)
    return use.operation("ordered", items.type, items)


def _ranked(use: Use, descending: bool) -> tuple[ir.Expression, Type] | None:
    """The items of `x for x in xs by key` in order, and their type."""
    node = use.nodes[0]
    if len(use.nodes) > 1 or not isinstance(node, tree.Comprehension) or node.by is None:
        return None
    with ExitStack() as blocks:
        clauses = enter_clauses(use.scope, node.clauses, blocks)
        item = use.scope.expression(node.item)
        # The keys that break ties need not be of one type.
        written = node.by.items if isinstance(node.by, tree.List) else [node.by]
        keys = [certain(use.scope.expression(each), "`by`") for each in written]
    for key in keys:
        if not is_sortable(key.type):
            mismatch(use.scope, key, "something with an order", "what follows `by`")
    key = ir.Build(node.by.span, ListOf(EMPTY), keys) if isinstance(node.by, tree.List) else keys[0]
    pair = ir.Build(node.span, ListOf(EMPTY), [item, key])
    pairs = ir.Gather(node.span, ListOf(pair.type), "list", clauses, None, pair)
    return use.operation("ordered_by", ListOf(item.type), pairs, ir.Const(use.span, FLAG, descending)), item.type


def _abs(use: Use) -> ir.Expression:
    value = certain(use.scope.expression(use.nodes[0]), "`abs`")
    type = WHOLE if isinstance(value.type, Whole) else NUMBER
    return use.operation("absolute", type, coerce(use.scope, value, type, use.role))


def _clamp(use: Use) -> ir.Expression:
    values = [certain(value, "`clamp`") for value in alike(use.scope, use.nodes, None)]
    type = widened(unify(use.scope, values, use.role))
    if not is_ordered(type) or type is TEXT:
        return mismatch(use.scope, values[0], "a number or a step of a ladder", use.role)
    if type == WHOLE and isinstance(values[1], ir.Const) and isinstance(values[2], ir.Const):
        type = Whole(values[1].value, values[2].value)
    return use.operation("clamp", type, *values)


def _rearranged(operation: str) -> Callable[[Use], ir.Expression]:
    def check(use: Use) -> ir.Expression:
        items, _ = use.items(0, use.item_hint)
        return use.operation(operation, items.type, items, *(use.argument(1, WHOLE) for _ in use.nodes[1:]))

    return check


def _tally(use: Use) -> ir.Expression:
    items, item = use.items()
    return use.operation("tally", MapOf(item, WHOLE), items)


def _of_map(use: Use) -> ir.Expression:
    pairs = certain(use.scope.expression(use.nodes[0]), f"`{use.name}`")
    if not isinstance(pairs.type, MapOf):
        return mismatch(use.scope, pairs, "a map", use.role)
    return use.operation(use.name, ListOf(pairs.type.key if use.name == "keys" else pairs.type.value), pairs)


def _found_in_list(use: Use) -> ir.Expression:
    wanted = None if needs_hint(use.scope, use.nodes[0]) else use.scope.expression(use.nodes[0])
    items, item = use.items(1, wanted.type if wanted else None)
    wanted = coerce(use.scope, wanted or use.scope.expression(use.nodes[0], item), widened(item), use.role)
    return use.operation(*(("position", WHOLE) if use.name == "position" else ("following", item)), wanted, items)


def _reach(use: Use) -> ir.Expression:
    scope, node = use.scope, use.nodes[1]
    if isinstance(node, tree.Comprehension) and node.key is None:
        with ExitStack() as blocks:
            clauses = enter_clauses(scope, node.clauses, blocks)
            place = clauses[0].variables[0]
            near = scope.expect(node.item, ListOf(place.type), "the neighbours of each node")
        key = weighed(ir.Local(node.span, place.type, place))
        links: ir.Expression = ir.Gather(node.span, MapOf(place.type, near.type), "map", clauses, key, near)
    else:
        links = scope.expression(node)
    if not isinstance(links.type, MapOf):
        return mismatch(scope, links, "written as `x.neighbours for x in nodes`", "the second argument")
    type = widened(links.type.key)
    links = coerce(scope, links, MapOf(type, ListOf(type)), use.role)
    return use.operation("reach", ListOf(type), use.argument(0, type), links)


def _draw(use: Use) -> ir.Expression:
    items, item = use.items(0, use.hint if use.name == "pick" else use.item_hint)
    if item is BROKEN:
        return broken(use.span)
    return ir.Draw(use.span, item if use.name == "pick" else items.type, use.name, items)


BUILTINS: dict[str, tuple[str, Callable[[Use], ir.Expression]]] = {
    "abs": ("number", _abs),
    "all": ("flags", _any_or_all),
    "any": ("flags", _any_or_all),
    "clamp": ("value, lowest, highest", _clamp),
    "count": ("list", _count),
    "distinct": ("list", _rearranged("distinct")),
    "drop": ("list, how many", _rearranged("drop")),
    "first": ("list", _end),
    "join": ("list, separator", lambda use: use.operation("join", TEXT, use.items()[0], use.argument(1, TEXT))),
    "keys": ("map", _of_map),
    "last": ("list", _end),
    "lower": ("text", lambda use: use.operation("lower", TEXT, use.argument(0, TEXT))),
    "max": ("list", _extreme),
    "min": ("list", _extreme),
    "next": ("item, list", _found_in_list),
    "pick": ("list", _draw),
    "position": ("item, list", _found_in_list),
    "reach": ("origin, x.neighbours for x in nodes", _reach),
    "reversed": ("list", _rearranged("backwards")),
    "roll_each": ("dice", lambda use: draw_dice(use.scope, "roll_each", use.nodes[0], use.span)),
    "shuffle": ("list", _draw),
    "sorted": ("list", _sorted),
    "sum": ("numbers", _sum),
    "take": ("list, how many", _rearranged("take")),
    "tally": ("list", _tally),
    "trim": ("text", lambda use: use.operation("trim", TEXT, use.argument(0, TEXT))),
    "values": ("map", _of_map),
}
