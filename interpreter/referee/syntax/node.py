"""The base of every class in the syntax tree and in checked code."""

from typing import Any, dataclass_transform


@dataclass_transform(eq_default=False)
class Fields:
    """Each subclass gets the `__init__` of a dataclass, which takes exactly its fields.

    Making some eighty real dataclasses would slow every start, so each `__init__` is compiled when first called.
    """

    def __init_subclass__(cls) -> None:
        def compile_and_call(self: Fields, *values: object, **named: object) -> None:
            parameters = ", ".join(f"{name}=cls.{name}" if hasattr(cls, name) else name for name in fields(cls))
            body = "; ".join(f"self.{name} = {name}" for name in fields(cls))
            scope: dict[str, Any] = {"cls": cls}
            exec(f"def __init__(self, {parameters}): {body}", scope)
            cls.__init__ = scope["__init__"]  # type: ignore[method-assign]
            cls.__init__(self, *values, **named)

        cls.__init__ = compile_and_call  # type: ignore[assignment]


def fields(cls: type) -> dict[str, str]:
    """The name and the written type of each field, with those of its base classes first."""
    return {name: type for base in cls.__mro__[::-1] for name, type in getattr(base, "__annotations__", {}).items()}
