"""A game that people play: each change either happens whole, on disk too if there is a save, or not at all."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import takewhile
from operator import eq
from typing import TYPE_CHECKING, NamedTuple

from referee.checker.entries import Snippet
from referee.compiler.image import Mode
from referee.diagnostics import RefereeError, failure
from referee.game import undo, upgrades
from referee.game.history import Encoded, Setup, Step, decode
from referee.game.launch import PLAY
from referee.game.seating import HOST, Bots, Players, bot_names, seat_names
from referee.game.session import Session, key_for
from referee.game.timeline import Diverged, Timeline, launch_for
from referee.pipeline import Build
from referee.runtime.questions import OpenQuestion
from referee.runtime.types import Value

if TYPE_CHECKING:
    from referee.game.saves import SaveFile

_MOST_DECLINED = 10_000


class Match:
    def __init__(self, build: Build, setup: Setup, max_steps: int, steps: Sequence[Step] = ()) -> None:
        self.max_steps = max_steps
        self.save: SaveFile | None = None
        self.bot_seconds = math.inf  # how long the bots may hold up one change; a server cannot wait for ever
        self._lock = threading.RLock()
        self.build, self.setup, self.launch = build, setup, launch_for(build, setup)
        self._rebuild(build, setup, steps)

    @classmethod
    def begin(
        cls,
        build: Build,
        players: Players,
        bots: Bots,
        seed: int | None,
        max_steps: int,
        path: str | None = None,
        run: str = PLAY,
        given: str = "",
    ) -> Match:
        names = seat_names(build.image(Mode.TABLE).program, players, enforce=run == PLAY)
        match = cls(build, Setup(run, given, names, bot_names(names, bots), key_for(seed)), max_steps)
        if path is not None:
            match.save_as(path)
        return match

    @classmethod
    def resume(cls, path: str, max_steps: int) -> Match:
        from referee.game.saves import SaveFile

        save = SaveFile(path)
        with save.transaction(writing=False):
            build, setup, steps = save.read()
        with save.replaying():
            match = cls(build, setup, max_steps, steps)
        match.save = save
        return match

    @property
    def session(self) -> Session:
        return self.timeline.session

    def save_as(self, path: str) -> None:
        from referee.game.saves import SaveFile

        with self.looking():
            self.save = SaveFile.create(path, self.build, self.setup, self.timeline.steps)

    @contextmanager
    def looking(self, marking: bool = False) -> Iterator[Session]:
        """The game as it stands now, with whatever other processes have added to its save."""
        with self._lock, self._transaction(writing=marking):
            self._catch_up()
            yield self.session

    def number_of(self, question: OpenQuestion) -> int:
        """Counts a seat's own questions only, so it says nothing of anyone else's."""
        return 1 + sum(step.seat == question.seat.name for step in self.timeline.steps)

    def answer(self, seat: str, data: object) -> None:
        with self._lock, self._changing(self.session.open_to(seat)):
            self.timeline.accept(*self._unless_refused(seat, data))
            self._let_bots_answer()

    def decline_all(self) -> int:
        """Declines every optional question of this round, and gives how many there were."""
        declined = 0
        with self._changing():
            session = self.session
            round = session.round
            while optional := [q for q in session.questions() if q.optional and session.round == round]:
                self.timeline.accept(optional[0], None)
                self._let_bots_answer()
                declined += 1
                if declined > _MOST_DECLINED:
                    raise failure("unfinished", "These questions go on being asked, however often they are declined.")
        return declined

    def run_bots(self) -> None:
        """If the rules fail, what the bots did up to then is kept, since it shows the way to the fault."""
        fault = None
        with self._changing():
            try:
                self._let_bots_answer()
            except RefereeError as error:
                fault = error
                self._rebuild(self.build, self.setup, self.timeline.steps)
        if fault:
            raise fault

    def undo(self, seat: str, of: str | None = None) -> None:
        """The host takes back the latest answer of the seat `of`, or of any person."""
        with self._changing():
            session, timeline = self.session, self.timeline
            name = session.seat(seat).name
            people = {*self.setup.people, HOST} - self.setup.bots
            as_host = name == HOST or (undo.own_answer(timeline, name) is None and self._is_only_person(name))
            if as_host:
                steps = undo.without_last_answer(timeline, {session.seat(of).name} if of and name == HOST else people)
            else:
                steps = undo.without_own_answer(timeline, name)
            self._rebuild(self.build, self.setup, steps)
            self._forget_copied(session)
            if as_host:
                self.timeline.announce(undo.ANNOUNCEMENT)
            self._let_bots_answer()

    def upgrade(self, build: Build) -> None:
        """Moves the game onto other rules, if they lead to the same questions, answers and draws."""
        with self._changing():
            before, builds = self.timeline, (self.build, build)
            try:
                self._rebuild(build, self.setup, before.steps)
                old, new = (upgrades.experiences(each, self.setup, self.max_steps, before.steps) for each in builds)
                upgrades.expect_same_draws(before.steps, old, new)
                for seat in old[0].told if self.save else ():
                    assert self.save
                    self.save.mark_copied(seat, upgrades.still_copied(self.save.copied(seat), seat, old, new))
                if self.timeline.waiting() != before.waiting():
                    reason = f"after it {self.timeline.waiting()}, and in this game {before.waiting()}."
                    raise Diverged(len(before.steps) - 1, before.steps[-1], reason)
            except Diverged as diverged:
                help = "The game is untouched, and goes on under the rules that it has."
                raise failure(
                    "cannot-upgrade", f"This game does not replay on those rules. {diverged}", help=help
                ) from None

    def evaluate(self, expression: str) -> Value:
        with self.looking() as session:
            return self.launch.evaluate(session, Snippet.named("<expression>", expression))[0]

    def _is_only_person(self, seat: str) -> bool:
        """The host's seat counts as a person only if the rules have had a question for it."""
        was_asked = self.session.open_to(HOST) or any(step.seat == HOST for step in self.timeline.steps)
        return self.setup.people == [seat] and (HOST in self.setup.bots or not was_asked)

    def _unless_refused(self, seat: str, data: object) -> tuple[OpenQuestion, Value]:
        try:
            question = self.session.question_for(seat)
            if not isinstance(data, Encoded):
                return question, self.session.read(question, data)
            with self.session.form(question) as form:
                form.validate(answer := decode(self.session.machine, question, data.data))
            return question, answer
        except RefereeError as error:
            raise _Unchanged(error) from None

    def _let_bots_answer(self) -> None:
        give_up = time.monotonic() + self.bot_seconds
        for question in self.session.waiting_bots():
            if time.monotonic() > give_up:
                message = f"The bots have played for {self.bot_seconds:g} seconds, and no person has been asked."
                raise failure(
                    "unfinished", message, question.span, "Give this question a `bot` that moves the game on."
                )
            self.timeline.accept(question, self.session.bot_answer(question))

    def _transaction(self, writing: bool) -> AbstractContextManager[None]:
        return self.save.transaction(writing) if self.save else nullcontext()

    @contextmanager
    def _changing(self, seen: OpenQuestion | None = None) -> Iterator[None]:
        """`seen` is the question being answered, which must still be open once we have caught up."""
        with self._lock:
            meant = seen and self._identity(seen)
            before = None
            try:
                with self._transaction(writing=True):
                    self._catch_up()
                    if meant and meant not in map(self._identity, self.session.questions()):
                        help = "Look at the game again: it has moved on."
                        raise failure("refused", "That question is no longer open.", help=help)
                    before = _Checkpoint(self.build, self.timeline, len(self.timeline.steps))
                    yield
                    if self.save:
                        self.save.write(self.build, self.setup, self.timeline.steps, self._kept_of(before))
            except _Unchanged as refusal:
                raise refusal.error from None
            except BaseException:
                if before:
                    self._rebuild(before.build, self.setup, before.steps)
                raise

    def _kept_of(self, before: _Checkpoint) -> int:
        """How many of the saved steps still stand. On other rules none do, since their seals begin from the rules."""
        if self.timeline is before.timeline:
            return before.length
        if self.build is not before.build:
            return 0
        return sum(takewhile(bool, map(eq, before.steps, self.timeline.steps)))

    def _identity(self, question: OpenQuestion) -> tuple[object, ...]:
        return self.session.turn(question), question.seat.name, question.name, question.prompt

    def _catch_up(self) -> None:
        if self.save:
            with self.save.replaying():
                added = self.save.read_added()
                if added is None:
                    self._rebuild(*self.save.read())
                else:
                    self.timeline.replay(added)

    def _rebuild(self, build: Build, setup: Setup, steps: Sequence[Step]) -> None:
        launch = self.launch if build is self.build and setup is self.setup else launch_for(build, setup)
        timeline = Timeline(launch, setup, self.max_steps)
        if steps:
            timeline.expect_draws(0, steps[0])
            timeline.replay(steps[1:])
        self.build, self.setup, self.launch, self.timeline = build, setup, launch, timeline

    def _forget_copied(self, before: Session) -> None:
        """Messages that the undo has unsaid no longer count as copied out."""
        if self.save:
            for seat, old in before.machine.logs.items():
                new = self.session.machine.logs[self.session.seat(seat.name)]
                same = takewhile(lambda pair: pair[0].text == pair[1].text, zip(old, new, strict=False))
                self.save.mark_copied(seat.name, self.save.copied(seat.name).within(len(list(same))))


class _Checkpoint(NamedTuple):
    """The game before a change. A timeline only grows, so its length says where it stood."""

    build: Build
    timeline: Timeline
    length: int

    @property
    def steps(self) -> list[Step]:
        return self.timeline.steps[: self.length]


class _Unchanged(Exception):
    """An error that came before anything had changed, so there is nothing to restore."""

    def __init__(self, error: RefereeError) -> None:
        self.error = error
