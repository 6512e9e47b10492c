"""referee: a declarative rules interpreter for tabletop games. docs/python.md describes this API."""

from typing import TYPE_CHECKING, Any

from referee.version import __version__

if TYPE_CHECKING:
    from referee.api import Diagnostic, Game, Question, RefereeError, Ruleset, load, resume

__all__ = ["Diagnostic", "Game", "Question", "RefereeError", "Ruleset", "__version__", "load", "resume"]


def __getattr__(name: str) -> Any:
    """Imports the engine on first use, so that `referee --help` need not."""
    if name not in __all__:
        raise AttributeError(f"module 'referee' has no attribute '{name}'")
    from importlib import import_module

    return getattr(import_module("referee.api"), name)
