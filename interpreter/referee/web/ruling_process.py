"""Makes a ruling and works out its odds in a process of its own, which is stopped when its time is up."""

import multiprocessing
import signal
import sys
from collections.abc import Mapping, Sequence
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from referee import pipeline
from referee.diagnostics import RefereeError
from referee.game.rulings import Rulings, finish
from referee.game.sight import messages_for
from referee.playtest.figures import Figures, figures, percent
from referee.playtest.measures import Measure, odds_of
from referee.runtime import limits as engine_limits
from referee.runtime.printing import literal, say
from referee.runtime.trace import Trace
from referee.runtime.types import VOID
from referee.web import limits
from referee.web.pages import parts


class RulingRequest(NamedTuple):
    parts: Sequence[pipeline.Part]
    settings: Mapping[str, object]
    expression: str
    dice: list[int] | None
    max_steps: int


class Ruling(NamedTuple):
    fault: str = ""
    result: str | None = None
    outcome: str = ""  # the result as the odds write it
    told: Sequence[str] = ()
    explanation: str = ""  # already HTML, since sending a trace between processes would copy the whole program


class Odds(NamedTuple):
    figures: Figures | None = None
    caveats: Sequence[str] = ()


def ruling_and_odds(request: RulingRequest) -> tuple[Ruling, Odds | None]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(request, theirs), daemon=True)
    process.start()
    theirs.close()
    try:
        ruling = _awaited(ours, limits.RULING_SECONDS)
        if ruling is None:
            return Ruling(f"A ruling is limited to {limits.RULING_SECONDS} seconds here. Try `referee run`."), None
        slow = Odds(
            None, [f"These odds take more than {limits.ODDS_SECONDS} seconds. `referee odds` has no such limit."]
        )
        return ruling, None if ruling.result is None else _awaited(ours, limits.ODDS_SECONDS) or slow
    finally:
        process.kill()
        process.join()
        ours.close()


def _awaited(connection: Connection, seconds: float) -> Any:
    try:
        return connection.recv() if connection.poll(seconds) else None
    except (EOFError, BrokenPipeError):  # the process has died; Windows gives the second
        return None


def _work(request: RulingRequest, connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    sys.set_int_max_str_digits(0)
    build = pipeline.Build(request.parts, request.settings)
    connection.send(ruling := _ruling(build, request))
    if ruling.result is not None:
        connection.send(_odds(build, request))


def _ruling(build: pipeline.Build, request: RulingRequest) -> Ruling:
    trace: Trace | None = None
    try:
        session = Rulings(build, request.max_steps).prepare(request.expression, None, request.dice, None, explain=True)
        trace = session.machine.trace
        value = finish(session)
        told = [message.text for message in messages_for(session, session.machine.program.host)]
        ruling = Ruling("", None if session.entry.result is VOID else say(value, in_full=True), literal(value), told)
    except RefereeError as error:
        ruling = Ruling(str(error))
    return ruling._replace(explanation=parts("explanation").explanation(trace)) if trace else ruling


def _odds(build: pipeline.Build, request: RulingRequest) -> Odds:
    try:
        found = odds_of(build, request.expression, None, True, request.max_steps, engine_limits.STATES)
    except RefereeError as error:
        return Odds(None, [f"There are no odds to show. {error.diagnostics[0].message}"])
    caveats = ["Questions are answered as the bots would."] * found.has_questions
    caveats += [f"Unresolved: {percent(found.unresolved)}, which never ends or was cut off."] * bool(found.unresolved)
    return Odds(figures(Measure.of("", found)), caveats)
