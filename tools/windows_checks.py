"""Checks what only Windows can show. Run it in a console there, or through try_on_wine.sh.

Nothing here starts a pool of processes, on which Wine 8 hangs.
"""

import contextlib
import ctypes
import subprocess
import sys
import tempfile
import unittest
import urllib.request
from pathlib import Path

REFEREE = [sys.executable, "-m", "referee"]
RULES = """\
rule play():
    for p in players:
        tell p: "Secret of {p} →"
        ask p for word as text: "Say?"
            bot ""
        tell everyone: word
"""
# Plays in the console, and at each prompt prints to stderr all that the console holds.
IN_CONSOLE = """
import builtins, ctypes, sys, colorama.ansitowin32
from referee.cli import main
colorama.ansitowin32.enable_vt_processing = lambda file: False  # as in a console that has no escapes
def answer(label=""):
    text, console = ctypes.create_unicode_buffer(100_000), ctypes.windll.kernel32.GetStdHandle(-11)
    ctypes.windll.kernel32.ReadConsoleOutputCharacterW(console, text, 99_999, 0, ctypes.byref(ctypes.c_ulong()))
    print(label, *text.value.split(), file=sys.stderr)
    return "hello"
builtins.input = answer
main()
"""


def output(command):
    return subprocess.run(command, capture_output=True, check=True, shell=isinstance(command, str)).stdout.decode()


class Windows(unittest.TestCase):
    def setUp(self):
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))))
        Path("a.rules").write_text(RULES, "utf-8")

    def test_text_goes_in_and_comes_out_unchanged(self):
        output([*REFEREE, "start", "a.rules", "a.game", "--players", "Łukasz,bob"])
        output([*REFEREE, "answer", "a.game", "--as", "Łukasz", "100%% sure of %PATH%"])
        log = output([*REFEREE, "log", "a.game", "--new"])
        self.assertIn("Secret of Łukasz →", log)
        self.assertIn("100%% sure of %PATH%", log)

    def test_a_suggested_command_runs_in_cmd(self):
        suggested = next(line for line in output([*REFEREE, "new", "my game"]).splitlines() if "referee list" in line)
        self.assertIn("dive", output(suggested.strip().replace("referee", subprocess.list2cmdline(REFEREE), 1)))

    def test_capitals_in_folder_names_change_nothing(self):
        output([*REFEREE, "new", "game"])
        for name in ("tables", "variants", "examples"):
            Path("game", name).rename(Path("game", name.title()))
        self.assertIn(" 0 failed", output([*REFEREE, "test", "g*"]))

    def test_a_table_named_for_a_device_is_imported(self):
        output([*REFEREE, "new", "game"])
        Path("a.md").write_text("# CON\n\n| d2 | Is |\n|---|---|\n| 1 | weak |\n| 2 | hardy |\n")
        output([*REFEREE, "import", "a.md", "--into", "game"])
        self.assertIn("hardy", output([*REFEREE, "run", "game", "con(2)"]))

    def test_scripts_are_served_as_scripts(self):
        spoiled = "import mimetypes; mimetypes.add_type('text/plain', '.js'); from referee.cli import main; main()"
        command = [sys.executable, "-c", spoiled, "serve", "--games", "games", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                origin = server.stdout.readline().split()[-1].partition("/owner/")[0]
                opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                with opener.open(f"{origin}/static/live.js") as script:
                    self.assertEqual(script.headers.get_content_type(), "text/javascript")
            finally:
                server.kill()

    def test_escapes_are_turned_on(self):
        kernel, mode, escapes = ctypes.windll.kernel32, ctypes.c_ulong(), 4
        kernel.SetConsoleMode(kernel.GetStdHandle(-11), 3)
        subprocess.run([*REFEREE, "--version"], check=True)
        kernel.GetConsoleMode(kernel.GetStdHandle(-11), ctypes.byref(mode))
        self.assertTrue(mode.value & escapes)

    def test_a_console_without_escapes_is_wiped_between_players(self):
        command = [sys.executable, "-c", IN_CONSOLE, "play", "a.rules", "--players", "ann,bob"]
        screens = (
            subprocess.run(command, stderr=subprocess.PIPE, check=True).stderr.decode(errors="replace").split("\n")
        )
        self.assertTrue(any("Secret of ann" in screen for screen in screens))
        for screen in screens:
            self.assertLessEqual(screen.count("Secret of"), 0 if screen.startswith("Pass the keyboard") else 1)
        self.assertNotIn("\x1b", "".join(screens[1:]))


if __name__ == "__main__":
    unittest.main()
