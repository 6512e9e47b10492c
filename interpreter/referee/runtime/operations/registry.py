"""The records of operations and built-in functions, and the decorators that make them from Python functions."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from referee.runtime.types import ListOf, MapOf, Type, Value

Items = tuple[Value, ...]
Number = int | Fraction
Implementation = Callable[..., Value]  # takes the meter first, and pays for its own work

# In a signature, these stand for whatever types the arguments of a call have.
ITEM: Any = object()
KEY: Any = object()
LIST, MAP = ListOf(ITEM), MapOf(KEY, ITEM)


class Operation:
    """What an operator or a built-in function does. There is one of each, so `is` tells them apart."""

    def __init__(
        self, run: Implementation, may_be_missing: bool = False, prints: bool = False, is_field: bool = False
    ) -> None:
        self.name, self.__module__ = run.__name__, run.__module__
        self.run = run
        self.may_be_missing = may_be_missing  # it can raise Missing, which `otherwise` covers
        self.prints = prints  # it turns values into text, and so can read the names of pieces and entries
        self.is_field = is_field  # an author writes it as `x.field`
        OPERATIONS[self.name] = self

    def __reduce__(self) -> str:
        """Pickles it by name, so that a cached program holds the very same operation."""
        return self.name


class Builtin(NamedTuple):
    """A function that rule text can call. The checker, the editor and the manual all take it from here."""

    name: str
    parameters: dict[str, Type]
    result: Type
    doc: str
    operation: Operation | None = None  # none for a draw, which the source of chance makes
    variadic: bool = False  # several values may stand in place of its list
    streams: bool = False  # over a comprehension, it is worked out without building the list

    @property
    def usage(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"


OPERATIONS: dict[str, Operation] = {}
BUILTINS: dict[str, Builtin] = {}


def operation(**flags: bool) -> Callable[[Implementation], Operation]:
    return lambda run: Operation(run, **flags)


def builtin(
    name: str, parameters: dict[str, Type], result: Type, variadic: bool = False, streams: bool = False, **flags: bool
) -> Callable[[Implementation], Operation]:
    """Makes an operation that rule text can call by this name. Its docstring is what authors read about it."""

    def register(run: Implementation) -> Operation:
        made = Operation(run, **flags)
        BUILTINS[name] = Builtin(name, parameters, result, run.__doc__ or "", made, variadic, streams)
        return made

    return register
