"""A real `referee serve`, in a process of its own, for the tests of the web table."""

import html
import re
import subprocess
import sys

import httpx


class Server:
    def __init__(self, folder, *arguments):
        self.games = folder / "games"
        self.log = folder / "server.log"
        self.arguments = [str(argument) for argument in arguments]
        self.port = 0
        self.start()

    def start(self):
        """Takes the same port again after a stop, so that open pages can reconnect."""
        command = [sys.executable, "-m", "referee", "serve", "--games", self.games, "--port", str(self.port)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen([*command, *self.arguments], stdout=subprocess.PIPE, stderr=log, text=True)
        printed = re.search(r"https?://\S+?(?::(\d+))?(/owner/\S+)", self.process.stdout.readline())
        assert printed, self.log.read_text()
        behind_proxy = re.findall(r"Listening on \S+:(\d+)", self.log.read_text())
        self.port, self.owner = int(behind_proxy[-1] if behind_proxy else printed[1]), printed[2]
        self.origin = f"http://127.0.0.1:{self.port}"
        self.client = httpx.Client(base_url=self.origin, timeout=60, trust_env=False)

    def kill(self):
        self.client.close()
        self.process.kill()
        self.process.communicate()

    def begin(self, ruleset, players, bots=(), **more):
        """Sets a game up as the form does, and gives each seat's path."""
        form = {"do": "start", "seats": len(players), **more}
        for number, name in enumerate(players, 1):
            form |= {f"name.{number}": name} | ({f"bot.{number}": "on"} if name in bots else {})
        page = self.client.post(f"{self.owner}games/{ruleset}/new", data=form, follow_redirects=True)
        assert page.status_code == 200, page.text
        return links_on(page.text)


def links_on(page):
    found = re.findall(r'value="https?://[^/]+(/seat/[\w-]+/)" aria-label="Link for ([^"]*)"', page)
    return {html.unescape(seat): path for path, seat in found}
