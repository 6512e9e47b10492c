"""The public API. Values go in and come out as plain Python data."""

from referee.api.game import Game, Question, resume
from referee.api.ruleset import Ruleset, load
from referee.diagnostics import Diagnostic, RefereeError

__all__ = ["Diagnostic", "Game", "Question", "RefereeError", "Ruleset", "load", "resume"]
