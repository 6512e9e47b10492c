"""What operators and built-in functions do. Each takes the meter first, and pays for its own work."""

from referee.runtime.operations import lists, maps, numbers, text  # noqa: F401  (importing them registers theirs)
from referee.runtime.operations.numbers import ARITHMETIC, COMPARISONS, ROUNDINGS
from referee.runtime.operations.registry import MAY_BE_MISSING, OPERATIONS, attempt

__all__ = ["ARITHMETIC", "COMPARISONS", "MAY_BE_MISSING", "OPERATIONS", "ROUNDINGS", "attempt"]
