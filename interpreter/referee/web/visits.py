"""A request behind a seat's link: whose it is, and how its work reaches the game."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from starlette.convertors import IntegerConvertor, register_url_convertor
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from referee.diagnostics import RefereeError
from referee.game.seating import HOST
from referee.web.guard import Posted, read_form
from referee.web.hall import Hall
from referee.web.pages import page
from referee.web.register import Link
from referee.web.screens import STORY_SHOWN, Screens
from referee.web.site import site_of
from referee.web.sitting import Sitting
from referee.web.tables import Table, no_such_link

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
            return excused(request, visit, screens, seat, error)
        return done(request, visit)

    return await visit.run(attempt)


def is_scripted(request: Request) -> bool:
    return request.headers.get("accept") == "application/json"


def excused(request: Request, visit: Visit, screens: Screens, seat: str, error: RefereeError) -> Response:
    excuse = screens.sitting.excuse(error)
    return JSONResponse({"notice": excuse}, 422) if is_scripted(request) else visit.page(screens, seat, excuse)


def done(request: Request, visit: Visit) -> Response:
    return JSONResponse({}) if is_scripted(request) else RedirectResponse(visit.home, 303)
