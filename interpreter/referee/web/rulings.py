"""The rulings page, for a real table: a rule and its arguments give a result, its explanation and its odds."""

import asyncio

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from referee.compiler.image import RESUMABLE
from referee.diagnostics import RefereeError
from referee.game.rulings import read_faces
from referee.playtest.listing import contents
from referee.web.calls import call_of, callable_rules
from referee.web.choices import choices
from referee.web.guard import entered, read_form
from referee.web.pages import page
from referee.web.ruling_process import RulingRequest, ruling_and_odds
from referee.web.site import site_of

_AT_ONCE = 2


async def rulings(request: Request) -> Response:
    site = site_of(request)
    home, place = site.home(request), site.ruleset(request)
    posted = await read_form(request) if request.method == "POST" else {"rule": [request.query_params.get("rule", "")]}
    chosen = await run_in_threadpool(choices, place, posted)
    program = chosen.build.image(RESUMABLE).program
    groups = callable_rules(program)
    rules = {name: rule for group in groups.values() for name, rule in group.items()}
    name = entered(posted, "rule") if entered(posted, "rule") in rules else next(iter(rules), None)
    call = None if name is None else call_of(program, name, rules[name], posted)
    ruling, odds, fault, dice = None, None, chosen.fault, entered(posted, "dice")
    if entered(posted, "do") != "rule":
        for control in call.controls if call else ():
            control.clear_problems()
    elif call and call.expression and not fault:
        try:
            faces = read_faces(dice) or None
            ruling_request = RulingRequest(
                chosen.build.parts, chosen.build.settings, call.expression, faces, site.store.max_steps
            )
            async with request.app.state.ruling_slots:
                ruling, odds = await run_in_threadpool(ruling_and_odds, ruling_request)
        except RefereeError as error:
            fault = error
    game = await run_in_threadpool(contents, chosen.build)
    form = {"groups": groups, "name": name, "call": call, "dice": dice, "chosen": chosen}
    return page("rulings", home=home, game=game, ruling=ruling, odds=odds, fault=fault, **form)


def slots() -> asyncio.Semaphore:
    return asyncio.Semaphore(_AT_ONCE)


ROUTES = [Route("/games/{ruleset}/rulings", rulings, methods=["GET", "POST"])]
