"""`--watch`, as a real process."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from referee.cli import options, watching
from referee.cli.inputs import Inputs

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and a pseudo-terminal")

WATCHING = "Watching for changes"
CLEAR = "\x1b[2J"
RULE = "rule harm() -> whole:\n    give {}\n"
EXAMPLE = "- name: harm\n  run: harm()\n  expect: 1\n"
FILES = {
    "base/ruleset.yaml": "format: 1\n",
    "base/harm.rules": RULE.format(1),
    "game/ruleset.yaml": "format: 1\nextends: ../base\n",
    "game/examples/harm.yaml": EXAMPLE,
}


def put(name, text):
    """Saves as many editors do: to another name, and then over the old file."""
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(f"{name}.tmp").write_text(text)
    os.replace(f"{name}.tmp", name)


@pytest.fixture(autouse=True)
def _working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        put(name, text)


class Watcher:
    def __init__(self, arguments, output, log):
        self.log, self.runs = log, 0
        self.process = subprocess.Popen(
            [sys.executable, "-m", "referee", *arguments, "--watch"],
            stdout=output or log.open("a"),
            stderr=log.open("a"),
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits "ignore"
        )

    def next_run(self):
        deadline = time.monotonic() + 60
        while len(runs := self.log.read_text().split(WATCHING)) < self.runs + 2:
            assert self.process.poll() is None and time.monotonic() < deadline, runs
            time.sleep(0.02)
        self.runs += 1
        return runs[self.runs - 1]

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(60)


@pytest.fixture
def start(tmp_path):
    started = []

    def start(*arguments, output=None):
        started.append(Watcher(arguments, output, tmp_path / "log"))
        return started[-1]

    yield start
    for watcher in started:
        watcher.process.kill()
        watcher.process.wait()


def test_check_follows_a_base_through_faults_and_a_missing_folder(start):
    watcher = start("check", "game")
    assert "No faults in game" in watcher.next_run()
    put("base/harm.rules", RULE.format("("))
    assert "error[syntax]" in watcher.next_run()
    os.rename("base", "away")
    assert "`../base` was not found" in watcher.next_run()
    put("away/harm.rules", RULE.format(1))
    os.rename("away", "base")
    assert "No faults in game" in watcher.next_run()
    assert watcher.stop() == 0
    assert watcher.log.read_text().endswith("Press Ctrl-C to stop.\n")
    assert CLEAR not in watcher.log.read_text()


def test_test_waits_for_its_folder_and_writes_each_report(start):
    os.rename("game", "away")
    watcher = start("test", "game", "--junit", "game/report.xml")
    assert "`game` was not found" in watcher.next_run()
    os.rename("away", "game")
    assert "1 passed, 0 failed" in watcher.next_run()
    put("base/harm.rules", RULE.format(2))
    assert "0 passed, 1 failed" in watcher.next_run()
    assert 'failures="1"' in Path("game/report.xml").read_text()


def test_json_is_one_line_a_run(start):
    with open("results", "w") as results:
        watcher = start("check", "game", "--json", "--with", "mine.rules", output=results)
    watcher.next_run()
    put("mine.rules", "let luck = 1\n")
    watcher.next_run()
    runs = [json.loads(line)["diagnostics"] for line in Path("results").read_text().splitlines()]
    assert [[found["code"] for found in run if found["severity"] == "error"] for run in runs] == [["not-found"], []]


def test_a_terminal_is_cleared(start):
    screen, terminal = os.openpty()
    start("check", "game", output=terminal).next_run()
    assert os.read(screen, 1000).decode().startswith(CLEAR)
    os.close(screen)
    os.close(terminal)


def changes(edit, paths=("game",), variants=(), output=None):
    inputs = Inputs(lambda path: options.rulesets_in([path] if path else []), paths, variants, output)
    before = inputs.snapshot()
    edit()
    return inputs.snapshot() != before


@pytest.mark.parametrize(
    "name",
    [
        "game/new/more.rules",
        "game/tables/loot.csv",
        "game/examples/more.yaml",
        "game/variants/hard.rules",
        "game/variants/easy/tables/loot.yaml",
        "base/tables/loot.tsv",
        "base/examples/more.yml",
        "base/variants/hard.rules",
        "given/tables/loot.csv",
        "named-by-example.rules",
    ],
)
def test_a_file_that_is_read_counts_when_it_comes_changes_and_goes(name):
    put("game/examples/with.yaml", "- name: other\n  run: harm()\n  expect: 1\n  with: named-by-example.rules\n")
    for edit in (lambda: put(name, "one"), lambda: put(name, "two"), lambda: os.remove(name)):
        assert changes(edit, variants=["given"])


@pytest.mark.parametrize(
    "name", ["game/report.xml", "game/examples/report.xml", "game/.a.rules.swp", "base/harm.rules~", "other.rules"]
)
def test_other_files_do_not_count(name):
    assert not changes(lambda: put(name, "text"))


def test_an_edit_counts_even_if_it_is_undone():
    def save_again():
        before = os.path.getctime("game/examples/harm.yaml")
        while os.path.getctime("game/examples/harm.yaml") == before:
            put("game/examples/harm.yaml", EXAMPLE)

    assert changes(save_again)
    assert not changes(save_again, output="game/examples/harm.yaml")


def test_a_new_ruleset_counts_when_no_path_is_given():
    assert changes(lambda: shutil.copytree("base", "third"), paths=())


def test_a_variant_depends_on_its_owner():
    put("base/variants/hard.rules", "")
    assert changes(lambda: put("base/harm.rules", ""), paths=["base/variants/hard.rules"])


def test_bases_that_extend_each_other_are_still_watched():
    put("base/ruleset.yaml", "format: 1\nextends: ../game\n")
    assert changes(lambda: put("base/harm.rules", ""))


def test_a_burst_is_one_run_and_a_crash_is_survived(monkeypatch, capsys):
    edits = [2, 3, 4, None, None]  # one for each pause
    seen = []

    def pause(seconds):
        if not edits:
            raise KeyboardInterrupt
        if value := edits.pop(0):
            put("base/harm.rules", RULE.format(value))

    def run():
        seen.append(Path("base/harm.rules").read_text())
        raise ValueError("odd")

    monkeypatch.setattr(time, "sleep", pause)
    watching.watch(run, Inputs(lambda path: options.rulesets_in([path]), ["game"], []))
    assert seen == [RULE.format(1), RULE.format(4)]
    assert capsys.readouterr().err.count("error[internal]") == 2
