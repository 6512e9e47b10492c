"""Works out constant expressions while checking, so that ranges, defaults and cells can follow a setting."""

from referee.checker import ir
from referee.checker.scope import Scope
from referee.runtime.faults import Fault
from referee.runtime.meter import Meter
from referee.runtime.narrowing import conform
from referee.runtime.operations import ARITHMETIC, COMPARISONS, ROUNDINGS
from referee.runtime.types import ABSENT, BROKEN, Family, MapOf, Value
from referee.runtime.values import Map, Record


class _NotConstant(Exception):
    pass


def fold(scope: Scope, expression: ir.Expression) -> Value:
    """The value, or ABSENT if it takes running the rules. A fault on the way is reported."""
    scope.context.folded |= constants_in(expression)
    try:
        return _value(expression, Meter({}))
    except _NotConstant:
        return ABSENT
    except ZeroDivisionError:
        scope.error("divide-by-zero", "This divides by zero.", expression.span)
    except Fault as fault:
        scope.context.report.add(fault.at(expression.span))
    expression.type = BROKEN
    return ABSENT


def must_fold(scope: Scope, expression: ir.Expression, what: str) -> Value:
    value = fold(scope, expression)
    if value is ABSENT and not any(getattr(part, "type", None) is BROKEN for part in ir.walk([expression])):
        help = "It can use values, constants, settings and arithmetic, but no rule, table, state or `for`."
        scope.error("not-constant", f"{what} must be known before the rules run.", expression.span, help)
    return value


def constants_in(expression: ir.Expression) -> set[str]:
    used = (part.constant.depends_on for part in ir.walk([expression]) if isinstance(part, ir.Global))
    return set().union(*used)


def _value(node: ir.Expression, meter: Meter) -> Value:
    match node:
        case ir.Expression(type=type) if type is BROKEN:
            raise _NotConstant
        case ir.Const():
            return node.value
        case ir.Global() if node.constant.value is not ABSENT:
            return node.constant.value
        case ir.Binary(operator="and"):
            return _value(node.left, meter) and _value(node.right, meter)
        case ir.Binary(operator="or"):
            return _value(node.left, meter) or _value(node.right, meter)
        case ir.Binary() if node.operator in ARITHMETIC:
            return meter.digits(ARITHMETIC[node.operator](_value(node.left, meter), _value(node.right, meter)))
        case ir.Binary():
            return COMPARISONS[node.operator](_value(node.left, meter), _value(node.right, meter))
        case ir.Unary(operator="not"):
            return not _value(node.operand, meter)
        case ir.Unary():
            return ROUNDINGS[node.operator](_value(node.operand, meter))
        case ir.Conditional():
            return _value(node.then if _value(node.condition, meter) else node.otherwise, meter)
        case ir.Operation() if not node.operation.prints:  # what an entry prints as is not read yet
            return node.operation.run(meter, *(_value(argument, meter) for argument in node.arguments))
        case ir.Narrow(bounds=[]):
            return conform(meter, _value(node.operand, meter), node.type, node.role)
        case ir.Build():
            parts = [_value(part, meter) for part in node.parts]
            if isinstance(node.type, MapOf):
                return Map(zip(parts[::2], parts[1::2], strict=True))
            return Record((node.type, *parts)) if isinstance(node.type, Family) else tuple(parts)
    raise _NotConstant
