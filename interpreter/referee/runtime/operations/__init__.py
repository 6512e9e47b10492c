"""What operators and built-in functions do. Each takes the meter first, and pays for its own work."""

from referee.runtime.operations import lists, maps, numbers, text  # noqa: F401  (importing them registers theirs)
from referee.runtime.operations.numbers import ARITHMETIC, COMPARISONS, ROUNDINGS
from referee.runtime.operations.registry import FIELD_READS, MAY_BE_MISSING, OPERATIONS, PRINTING, attempt

__all__ = [
    "ARITHMETIC",
    "COMPARISONS",
    "FIELD_READS",
    "MAY_BE_MISSING",
    "OPERATIONS",
    "PRINTING",
    "ROUNDINGS",
    "attempt",
]
