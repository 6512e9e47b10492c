"""A game being served, and the pages that watch it. It has its own thread, so slow rules hold up no other game."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from starlette.exceptions import HTTPException

from referee.diagnostics import RefereeError
from referee.game.match import Match
from referee.web import limits
from referee.web.register import Link
from referee.web.screens import Screen, Screens
from referee.web.sitting import Sitting

if TYPE_CHECKING:
    from referee.web.hall import Hall

Result = TypeVar("Result")

_TICK_SECONDS = 0.5  # how soon a deadline, or a change from the command line, is noticed
_IDLE_SECONDS = 300  # after which a game that nobody watches leaves memory
_TURN_SECONDS = 0.1  # after which a slow game draws on, and the next one begins
_PULSE_SECONDS = 15
_RETRY_SECONDS = 1  # for a save that cannot be opened


class Watcher:
    """An open page. It holds only the latest screen, so a slow reader builds no queue."""

    def __init__(self, link: Link, seat: str) -> None:
        self.link = link
        self.seat = seat
        self.screen: Screen | None = None
        self.woken = asyncio.Event()
        self.is_dismissed = False

    def dismiss(self) -> None:
        self.is_dismissed = True
        self.woken.set()


class Table:
    def __init__(self, name: str, hall: "Hall") -> None:
        self.name = name
        self.hall = hall
        self.watchers: set[Watcher] = set()
        self.last_used = time.monotonic()
        self._thread = ThreadPoolExecutor(1, f"game {name}")
        self._screens: Screens | None = None
        self._trouble = ""
        self._stirred = asyncio.Event()
        self._minding = asyncio.create_task(self._mind())

    async def run(self, job: Callable[[Screens], Result], link: Link | None = None) -> Result:
        """Does a job on the game's thread, once the game is up to date. Then every open page is refreshed."""
        self.last_used = time.monotonic()
        try:
            return await asyncio.wrap_future(self._thread.submit(self._do, job, link))
        finally:
            self._stirred.set()

    async def watch(self, link: Link, seat: str) -> AsyncIterator[Screen | None]:
        """A seat's screen whenever it may have changed, and None on a steady pulse. Ends if the link is replaced."""
        watcher = Watcher(link, seat)
        self.watchers.add(watcher)
        self._stirred.set()
        pulse = time.monotonic() + _PULSE_SECONDS
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(pulse - time.monotonic()):
                        await watcher.woken.wait()
                if watcher.is_dismissed or not self.hall.register.holds(link):
                    return
                if watcher.woken.is_set():
                    watcher.woken.clear()
                    yield watcher.screen
                else:
                    pulse += _PULSE_SECONDS
                    yield None
        finally:
            self.watchers.discard(watcher)
            self.last_used = time.monotonic()

    def refuse_crowding(self, link: Link) -> None:
        if Counter(watcher.link for watcher in self.watchers)[link] >= limits.STREAMS_A_LINK:
            raise HTTPException(429, f"A link is limited to {limits.STREAMS_A_LINK} open pages. Close one.")

    def close(self) -> None:
        self._minding.cancel()
        self._thread.shutdown(wait=False)
        for watcher in self.watchers:
            watcher.dismiss()

    def _do(self, job: Callable[[Screens], Result], link: Link | None) -> Result:
        hall = self.hall
        try:
            if self._screens is None:
                match = Match.resume(hall.path_of(self.name), hall.max_steps)
                self._screens = Screens(Sitting(self.name, match, hall.register, hall.complain))
            self._screens.sitting.catch_up()
        except RefereeError as error:
            if str(error) != self._trouble:
                hall.complain(error.diagnostics)
            self._screens, self._trouble = None, str(error)
            raise HTTPException(503, "This game's save cannot be opened. The server's terminal says why.") from None
        self._trouble = ""
        if link and not hall.register.holds(link):
            raise no_such_link()
        return job(self._screens)

    async def _mind(self) -> None:
        has_deadline = self.name in self.hall.deadlines_at_start
        while self.watchers or has_deadline or time.monotonic() - self.last_used < _IDLE_SECONDS:
            with suppress(TimeoutError):
                async with asyncio.timeout(_TICK_SECONDS):
                    await self._stirred.wait()
            async with self.hall.drawing_turn:
                self._stirred.clear()
                watchers = list(self.watchers)
                seats = {watcher.seat for watcher in watchers}
                job = asyncio.wrap_future(self._thread.submit(self._do, _drawing(seats), None))
                await asyncio.wait([job], timeout=_TURN_SECONDS)
            try:
                has_deadline, screens = await job
            except HTTPException:
                for watcher in watchers:  # their pages then say that they are cut off, and keep trying
                    watcher.dismiss()
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            except Exception as error:  # nobody awaits this task, and the pages must go on being refreshed
                self.hall.on_crash(error)
                continue
            for watcher in watchers:
                if watcher.screen is not screens[watcher.seat] or not self.hall.register.holds(watcher.link):
                    watcher.screen = screens[watcher.seat]
                    watcher.woken.set()
        del self.hall.tables[self.name]
        self.close()


def _drawing(seats: set[str]) -> Callable[[Screens], tuple[bool, dict[str, Screen]]]:
    def draw(screens: Screens) -> tuple[bool, dict[str, Screen]]:
        screens.sitting.mind_deadline()
        return bool(screens.sitting.deadline), screens.of_each(seats)

    return draw


def no_such_link() -> HTTPException:
    return HTTPException(404, "This link leads to no seat. It may have been replaced: ask the host for yours.")
