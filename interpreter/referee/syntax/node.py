"""The decorator for the classes of the syntax tree and of checked code."""

from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(eq_default=False)
def node(cls: type[T]) -> type[T]:
    """Gives a class the `__init__` of a dataclass, which takes exactly its fields.

    Making some eighty real dataclasses would slow every start, so each `__init__` is compiled when first called.
    """

    def compile_and_call(self: T, *values: object, **named: object) -> None:
        names = list(fields(cls))
        parameters = ", ".join(f"{name}=cls.{name}" if hasattr(cls, name) else name for name in names)
        body = "; ".join(f"self.{name} = {name}" for name in names)
        scope: dict[str, Any] = {"cls": cls}
        exec(f"def __init__(self, {parameters}): {body}", scope)
        cls.__init__ = scope["__init__"]  # type: ignore[method-assign]
        cls.__init__(self, *values, **named)

    cls.__init__ = compile_and_call  # type: ignore[assignment]
    return cls


def fields(cls: type) -> dict[str, str]:
    """The name and the written type of each field, with those of its base classes first."""
    return {name: type for base in cls.__mro__[::-1] for name, type in getattr(base, "__annotations__", {}).items()}
