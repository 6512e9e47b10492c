"""A simulation uses several processes from any script, on any system."""

import os
import subprocess
import sys

import pytest

import referee
from support import SAMPLES

# With no fork to be had, as on Windows, and workers brought in however quick the games are.
OPENING = f"""
import multiprocessing, os, threading
multiprocessing.get_all_start_methods = lambda: ["spawn"]
os.fork = None
import referee, referee.playtest.workers
referee.playtest.workers._TASK_SECONDS = 0

def simulate(jobs=2):
    print(referee.load({str(SAMPLES / "pig.rules")!r}).simulate(games=40, seed=1, jobs=jobs).outcomes, flush=True)
"""
CALLERS = {
    "with no guard": "simulate()",
    "from a thread": "thread = threading.Thread(target=simulate)\nthread.start()\nthread.join()",
    "from a worker": """
if __name__ == "__main__":
    worker = multiprocessing.get_context("spawn").Process(target=simulate, daemon=True)
    worker.start()
    worker.join()
""",
}


def run(folder, script, *arguments):
    (folder / "script.py").write_text(OPENING + script, "utf-8")
    (folder / "game").mkdir(exist_ok=True)
    command = [sys.executable, folder / "script.py", *arguments]
    return subprocess.run(command, cwd=folder / "game", capture_output=True, text=True)


@pytest.mark.parametrize("caller", CALLERS)
def test_a_script_gets_the_same_result_once(tmp_path, caller):
    expected = referee.load(SAMPLES / "pig.rules").simulate(games=40, seed=1, jobs=1).outcomes
    done = run(tmp_path, CALLERS[caller])
    assert (done.stdout, done.stderr) == (f"{expected}\n", "")


def test_no_more_workers_are_asked_for_than_windows_can_have(tmp_path):
    script = """
import concurrent.futures, loky
def pool(jobs, *arguments, **options):
    print(jobs)
    return concurrent.futures.ThreadPoolExecutor(1)
loky.ProcessPoolExecutor = pool
simulate(500)
"""
    assert run(tmp_path, script).stdout.split()[0] == "60"


def test_workers_import_nothing_from_the_current_folder(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game/pickle.py").write_text("open('imported', 'w')")
    script = 'if __name__ == "__main__":\n    from referee.cli import main\n    main()'
    done = run(tmp_path, script, "simulate", SAMPLES / "pig.rules", "-n", "40", "--jobs", "2")
    assert "40 games" in done.stdout
    assert os.listdir(tmp_path / "game") == ["pickle.py"]
