"""Loads `referee serve` on loopback: `python tools/load.py`, with the `web` extra installed. Linux only.

Each player holds a stream open, and answers at a random moment within five seconds of being asked. A game that
ends is replaced. Afterwards the server is killed, and every acknowledged answer is looked for in the saves.
"""

import argparse
import asyncio
import html
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path
from random import Random
from statistics import quantiles
from urllib.parse import urlencode

from referee.game.match import Match
from referee.runtime import limits

RULESET = "trek-werewolf"
MOST_MEGABYTES, MOST_RATIO = 500, 10
IDLE_ANSWERS = 400

Answers = Counter[tuple[str, str, str | None]]  # by game, seat and choice


class Crowd:
    """A bare HTTP client, since a library's would take more of the machine than the server does."""

    def __init__(self, port: int, seats: int, longest_wait: float, turn: AbstractAsyncContextManager[object]) -> None:
        self.port, self.seats, self.longest_wait, self.turn = port, seats, longest_wait, turn
        self.random = Random(1)
        self.is_open = True
        self.games = self.connected = 0
        self.answers: Answers = Counter()
        self.times: list[float] = []
        self.samples: list[int] = []

    async def send(
        self, path: str, form: dict[str, object] | None = None
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**22)
        body = urlencode(form or {})
        writer.write(
            f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nConnection: close\r\n"
            f"Accept: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        return reader, writer

    async def request(self, path: str, form: dict[str, object] | None = None) -> tuple[int, str]:
        reader, writer = await self.send(path, form)
        reply = (await reader.read()).decode()
        writer.close()
        return int(reply.split(" ", 2)[1]), reply

    async def keep_a_game_going(self) -> None:
        while self.is_open:
            status, reply = await self.request(f"/games/{RULESET}/new", {"do": "start", "seats": self.seats})
            if status != 303:
                raise RuntimeError(f"No game was begun: {reply}")
            _, page = await self.request(re.findall(r"location: (\S+)", reply)[0])
            game = re.findall(r"<code>(\S+\.game)</code>", page)[0]
            links = re.findall(r'(/seat/[\w-]+/)" aria-label="Link for ([^"]+)"', page)
            self.games += 1
            await asyncio.gather(*(self.play(game, seat, link) for link, seat in links))

    async def play(self, game: str, seat: str, link: str) -> None:
        """The host is connected too, and is never asked anything."""
        reader, writer = await self.send(f"{link}events")
        self.connected += 1
        try:
            async with asyncio.TaskGroup() as answering:
                last_ticket = None
                while line := await reader.readline():
                    question = (
                        json.loads(line[6:]).get("regions", {}).get("question", "") if line[:6] == b"data: " else ""
                    )
                    if "The game is over" in question:
                        return
                    ticket = re.search(r'data-ticket="(.+?)"', question)
                    if ticket and ticket[1] != last_ticket:
                        last_ticket = ticket[1]
                        answering.create_task(self.answer(game, seat, link, ticket[1], question))
                raise ConnectionError("The server closed a stream.")
        finally:
            self.connected -= 1
            writer.close()

    async def answer(self, game: str, seat: str, link: str, ticket: str, question: str) -> None:
        options = [html.unescape(each) for each in re.findall(r'name="answer" value="(.*?)"', question)]
        await asyncio.sleep(self.random.uniform(0, self.longest_wait))
        for choice in [*self.random.sample(options, len(options)), None]:
            async with self.turn:
                if not self.is_open:
                    return
                began = time.perf_counter()
                form = {"do": "decline"} if choice is None else {"answer": choice}
                status, reply = await self.request(f"{link}answer", {"ticket": ticket, **form})
                took = time.perf_counter() - began
            if status == 200:
                self.answers[game, seat, choice] += 1
                self.times.append(took)
                self.samples.append(self.connected)
                return
            if status != 422 or "host&#39;s page says why" in reply:
                break
        raise RuntimeError(f"No answer was taken: {reply[-600:]}")


class OneAtATime(asyncio.Lock):
    """Leaves the server with nothing to do before each answer."""

    async def __aenter__(self) -> None:
        await self.acquire()
        await asyncio.sleep(0.06)


async def measure(crowd: Crowd, games: int, seconds: float, enough: int = sys.maxsize) -> Crowd:
    tables = [asyncio.create_task(crowd.keep_a_game_going()) for _ in range(games)]
    while crowd.games < games and not any(table.done() for table in tables):
        await asyncio.sleep(0.1)
    end = time.monotonic() + seconds
    while time.monotonic() < end and len(crowd.times) < enough and not any(table.done() for table in tables):
        await asyncio.sleep(0.1)
    crowd.is_open = False
    await asyncio.sleep(2)  # for the answers that are on their way
    for table in tables:
        if table.done():
            table.result()
        table.cancel()
    await asyncio.wait(tables)
    return crowd


def saved_answers(folder: Path) -> Answers:
    found: Answers = Counter()
    for save in folder.glob("*.game"):
        timeline = Match.resume(str(save), limits.STEPS).timeline
        given = timeline.given(range(len(timeline.steps)))
        found.update((save.name, each.seat, None if each.answer is None else each.wording) for each in given)
    return found


def processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def percentile(crowd: Crowd, which: int) -> float:
    return 1000 * quantiles(crowd.times, n=100)[which - 1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seats", type=int, default=31)
    parser.add_argument("--seconds", type=float, default=120)
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most_files), most_files))
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "referee", "serve", "--port", "0", "--games", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                port = int(re.findall(r":(\d+)/owner", server.stdout.readline())[0])
                idle = asyncio.run(measure(Crowd(port, options.seats, 0, OneAtATime()), 1, 120, IDLE_ANSWERS))
                began, worked = time.monotonic(), processor_seconds(server.pid)
                loaded = asyncio.run(
                    measure(Crowd(port, options.seats, 5, nullcontext()), options.games, options.seconds)
                )
                busy = (processor_seconds(server.pid) - worked) / (time.monotonic() - began)
                status = Path(f"/proc/{server.pid}/status").read_text()
            finally:
                server.kill()
        lost = (idle.answers + loaded.answers - saved_answers(Path(folder))).total()
    megabytes = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1000
    ratio = percentile(loaded, 95) / percentile(idle, 95)
    for name, crowd in (("idle", idle), ("loaded", loaded)):
        times = ", ".join(f"p{which} {percentile(crowd, which):.1f} ms" for which in (50, 95, 99))
        streams = sum(crowd.samples) / len(crowd.samples)
        print(f"{name}: {len(crowd.times):,} answers in {crowd.games} games, {streams:.0f} streams on average; {times}")
    print(f"95th percentile: {ratio:.1f} times that when idle (at most {MOST_RATIO})")
    print(f"under load the server used {busy:.0%} of one core")
    print(f"peak memory: {megabytes:.0f} MB (under {MOST_MEGABYTES}); answers lost: {lost}")
    return int(bool(lost) or megabytes >= MOST_MEGABYTES or ratio > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
