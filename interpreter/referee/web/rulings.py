"""The rulings page, for a real table: a rule and its arguments give a result, its explanation and its odds."""

import asyncio
import re
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from referee.checker.ir import Const
from referee.checker.program import Effect, Function, Program
from referee.compiler.image import Mode
from referee.diagnostics import RefereeError
from referee.game.rulings import read_faces
from referee.game.seating import seat_names
from referee.playtest.listing import contents, signature
from referee.runtime.printing import literal
from referee.runtime.reading import Reader
from referee.runtime.types import ABSENT, Family, ListOf, MapOf, Maybe, Type, Value, present
from referee.runtime.values import Map, Member, Record
from referee.web.choices import choices
from referee.web.controls import Control, labelled
from referee.web.filling import Filling
from referee.web.guard import Posted, entered, read_form
from referee.web.pages import page
from referee.web.ruling_process import Wanted, ruling_and_odds
from referee.web.site import site_of

_AT_ONCE = 2
_LINE_BREAK = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")  # a text in the rules can hold no other kind than \n


class Call(NamedTuple):
    rule: Function
    controls: list[Control]
    expression: str | None  # None until every argument is filled in


async def rulings(request: Request) -> Response:
    site = site_of(request)
    home, place = site.home(request), site.ruleset(request)
    posted = (
        await read_form(request) if request.method == "POST" else {"rule": request.query_params.getlist("rule") or [""]}
    )
    chosen = await run_in_threadpool(choices, place, posted)
    program = chosen.build.image(Mode.TABLE).program
    groups = _groups(program)
    rules = {name: rule for group in groups.values() for name, rule in group.items()}
    name = entered(posted, "rule") if entered(posted, "rule") in rules else next(iter(rules), None)
    call = None if name is None else call_of(program, name, rules[name], posted)
    ruling = odds = None
    fault, is_wanted = chosen.fault, entered(posted, "do") == "rule"
    if call and call.expression and is_wanted and not fault:
        try:
            dice = read_faces(entered(posted, "dice")) if entered(posted, "dice").strip() else None
        except RefereeError as error:
            fault = error
        else:
            wanted = Wanted(chosen.build.parts, chosen.build.settings, call.expression, dice, site.hall.max_steps)
            async with request.app.state.ruling_turns:
                ruling, odds = await run_in_threadpool(ruling_and_odds, wanted)
    for control in call.controls if call and not is_wanted else ():
        control.clear_problems()
    values: dict[str, object] = {
        "groups": groups,
        "name": name,
        "call": call,
        "signature": call and signature(call.rule),
    }
    values |= {"ruling": ruling, "odds": odds, "fault": fault, "dice": entered(posted, "dice"), "chosen": chosen}
    values["rolls"] = call and Effect.DRAWS in call.rule.effects
    return page("rulings", home=home, game=await run_in_threadpool(contents, chosen.build), **values)


def turns() -> asyncio.Semaphore:
    return asyncio.Semaphore(_AT_ONCE)


def _groups(program: Program) -> dict[str, dict[str, Function]]:
    """The rules that can be called with no game under way, those of most use at a table first."""
    groups: dict[str, dict[str, Function]] = {
        "Rules that roll": {},
        "Tables": {},
        "Rules that work things out": {},
        "Rules that use a game's state": {},
    }
    rolling, tables, working, stateful = groups.values()
    for name, rule in sorted(program.names.items()):
        if isinstance(rule, Function) and name != "play" and all(_can_be_named(p.type, ()) for p in rule.parameters):
            if rule.effects & ~(Effect.DRAWS | Effect.TELLS):
                stateful[name] = rule
            else:
                (tables if rule.role == "lookup" else rolling if Effect.DRAWS in rule.effects else working)[name] = rule
    return {heading: group for heading, group in groups.items() if group}


def _can_be_named(type: Type, within: tuple[Family, ...]) -> bool:
    """There are no pieces until a game makes them."""
    if isinstance(type, ListOf | MapOf | Maybe):
        return all(_can_be_named(inner, within) for inner in vars(type).values())
    if isinstance(type, Family) and type.sort == "record" and type not in within:
        return all(_can_be_named(field.type, (*within, type)) for field in type.fields.values())
    return not isinstance(type, Family) or type.sort != "piece"


def call_of(program: Program, name: str, rule: Function, posted: Posted) -> Call:
    seats = [Member(program.player, seat, rank) for rank, seat in enumerate(seat_names(program, None), 1)]
    filling = Filling(posted, Reader(program.dice, lambda family: seats))
    controls, arguments = [], []
    for parameter in rule.parameters:
        default = rule.defaults.get(parameter)
        # A default that has to be worked out cannot be shown, so its control can be left blank instead.
        is_worked_out = default is not None and not isinstance(default, Const)
        type = Maybe(present(parameter.type)) if is_worked_out else parameter.type
        start = default.value if isinstance(default, Const) else ABSENT
        control = filling.control(f"{name}.{parameter.name}", labelled(parameter.name), type, None, start)
        controls.append(control)
        if default and control.is_blank and (is_worked_out or control.value is ABSENT):
            control.clear_problems()
        else:
            arguments.append(None if control.value is ABSENT else f"{parameter.name}: {_as_code(control.value)}")
    return Call(rule, controls, None if None in arguments else f"{name}({', '.join(filter(None, arguments))})")


def _as_code(value: Value) -> str:
    """Unlike `literal`, this cannot be mistaken for another thing of the same name."""
    if isinstance(value, Record):
        return f"{value[0]}({', '.join(f'{name}: {_as_code(each)}' for name, each in value.fields().items())})"
    if isinstance(value, Map):
        return "{" + ", ".join(f"{_as_code(key)}: {_as_code(item)}" for key, item in value.items()) + "}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_as_code, value))}]"
    if isinstance(value, str):
        return literal(_LINE_BREAK.sub("\n", value))
    if not isinstance(value, Member):
        return literal(value)
    family = value.family
    if family.census:
        return f"players[{value.rank}]"
    if value.name not in family.members:  # past the end of an open ladder
        lowest = next(iter(family.members.values()))
        return f"{_as_code(lowest)} + {value.rank - lowest.rank}"
    return f"{family}.{value.name if value.name.isidentifier() else literal(value.name)}"


ROUTES = [Route("/games/{ruleset}/rulings", rulings, methods=["GET", "POST"])]
