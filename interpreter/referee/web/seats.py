"""The routes behind a seat's link. The host's link also leads to each player's page, under `as/NUMBER/`."""

import json
from collections.abc import AsyncIterator, Callable
from typing import NamedTuple, TypeVar

from starlette.convertors import IntegerConvertor, register_url_convertor
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route

from referee.diagnostics import RefereeError
from referee.game.seating import HOST
from referee.web.guard import Posted, entered, read_form
from referee.web.pages import page, parts
from referee.web.register import Link
from referee.web.screens import STORY_SHOWN, Screen, Screens
from referee.web.site import site_of
from referee.web.sitting import Sitting
from referee.web.tables import Hall, Table, no_such_link

Result = TypeVar("Result")


class _Number(IntegerConvertor):
    regex = "[0-9]{1,9}"  # the built-in one takes any length, and can then fail to convert it


register_url_convertor("number", _Number())


class Visit(NamedTuple):
    hall: Hall
    link: Link
    secret: str
    as_player: int | None

    @classmethod
    def of(cls, request: Request, host_only: bool = False) -> "Visit":
        hall, secret = site_of(request).hall, request.path_params["secret"]
        link, as_player = hall.register.link(secret), request.path_params.get("player")
        if link is None or (link.seat != HOST and (host_only or as_player is not None)):
            raise no_such_link()
        return cls(hall, link, secret, as_player)

    @property
    def table(self) -> Table:
        """Found afresh, since an idle game can leave memory while a form is arriving."""
        return self.hall.table(self.link.game)

    @property
    def home(self) -> str:
        return f"/seat/{self.secret}/" + ("" if self.as_player is None else f"as/{self.as_player}/")

    async def run(self, job: Callable[[Screens, str], Result]) -> Result:
        return await self.table.run(lambda screens: job(screens, self._seat(screens.sitting)), self.link)

    def _seat(self, sitting: Sitting) -> str:
        players = sitting.match.setup.players
        if self.as_player is not None and not 0 < self.as_player <= len(players):
            raise no_such_link()
        return self.link.seat if self.as_player is None else players[self.as_player - 1]

    def page(self, screens: Screens, seat: str, notice: str = "", **regions: object) -> Response:
        screen, sitting = screens.of(seat), screens.sitting
        return page(
            "host" if seat == HOST else "player",
            422 if notice or regions else 200,
            title=sitting.title,
            seat=seat,
            is_solo=len(sitting.match.setup.players) == 1,
            visit=self,
            notice=notice,
            regions=screen.regions | regions,
            story=screen.story[-STORY_SHOWN:],
            is_cut=len(screen.story) > STORY_SHOWN,
        )


async def change(request: Request, job: Callable[[Sitting, str, Posted], None], host_only: bool = False) -> Response:
    """A script gets only a refusal, since the stream brings all else. A plain form gets a whole page."""
    visit, posted = Visit.of(request, host_only), await read_form(request)

    def attempt(screens: Screens, seat: str) -> Response:
        try:
            job(screens.sitting, seat, posted)
        except RefereeError as error:
            return _excused(request, visit, screens, seat, error)
        return _done(request, visit)

    return await visit.run(attempt)


async def show(request: Request) -> Response:
    visit = Visit.of(request)
    return await visit.run(visit.page)


async def story(request: Request) -> Response:
    visit = Visit.of(request)
    return await visit.run(lambda s, seat: page("whole", title=s.sitting.title, story=s.of(seat).story, visit=visit))


async def events(request: Request) -> Response:
    visit = Visit.of(request)
    seat = await visit.run(lambda screens, seat: seat)
    visit.table.refuse_crowding(visit.link)
    if request.method == "HEAD":  # a page that was cut off asks why
        return Response()

    async def stream() -> AsyncIterator[str]:
        sent: Screen | None = None
        yield "retry: 1000\n\n"
        try:
            visit.table.refuse_crowding(visit.link)  # again, since others may have been opened in the same instant
        except HTTPException:
            return
        async for screen in visit.table.watch(visit.link, seat):
            if screen is None:
                yield "data: {}\n\n"
            elif changes := screen.since(sent):
                yield f"data: {json.dumps(changes)}\n\n"
                sent = screen

    return StreamingResponse(stream(), media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


async def answer(request: Request) -> Response:
    visit, posted = Visit.of(request), await read_form(request)

    def attempt(screens: Screens, seat: str) -> Response:
        try:
            form = screens.sitting.fill_in(seat, posted)
        except RefereeError as error:  # a `choose` has failed on what was entered
            return _excused(request, visit, screens, seat, error)
        if form is None:
            return _done(request, visit)
        html = parts("question").question(form)
        if not _is_scripted(request):
            return visit.page(screens, seat, question=html)
        return JSONResponse({"form": html}, 422 if form.refusal or form.control.problem else 200)

    return await visit.run(attempt)


async def take_back(request: Request) -> Response:
    def job(sitting: Sitting, seat: str, posted: Posted) -> None:
        if seat == HOST:
            raise HTTPException(404)
        sitting.take_back(seat, entered(posted, "answers"))

    return await change(request, job)


async def chat(request: Request) -> Response:
    speaker = Visit.of(request).link.seat  # the host speaks as the host, on whoever's page
    return await change(
        request,
        lambda sitting, seat, posted: sitting.say(
            speaker, seat, *(entered(posted, n) for n in ("room", "text", "once"))
        ),
    )


def _is_scripted(request: Request) -> bool:
    return request.headers.get("accept") == "application/json"


def _excused(request: Request, visit: Visit, screens: Screens, seat: str, error: RefereeError) -> Response:
    excuse = screens.sitting.excuse(error)
    return JSONResponse({"notice": excuse}, 422) if _is_scripted(request) else visit.page(screens, seat, excuse)


def _done(request: Request, visit: Visit) -> Response:
    return JSONResponse({}) if _is_scripted(request) else RedirectResponse(visit.home, 303)


ROUTES = [
    Route("/", show),
    Route("/story", story),
    Route("/events", events),
    Route("/answer", answer, methods=["POST"]),
    Route("/take-back", take_back, methods=["POST"]),
    Route("/chat", chat, methods=["POST"]),
]
