"""Measures the language server against its speed target: `python tools/benchmark_editor.py`.

Each figure is the time from sending an edit to receiving its diagnostics, the pause for typing included, over the
time of a `referee check` with an empty cache. The two are taken turn about, and the median of each is used.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmark import report
from editor_client import Client

import referee
from referee.content.folders import bundled_rulesets

TRIES = 7
TARGET = 0.333


class Edit(NamedTuple):
    file: str
    sound: str
    broken: str


EDITS = {
    "star-cops": [  # the largest
        Edit("health.rules", "max(health - points", "max(helth - points"),
        Edit("tables/dead-air/01-arrival.yaml", "next: ", "next: 999"),
    ],
    "to-boldly-go": [  # the one with most rule text
        Edit("fights.rules", " in ", " in no_such_"),
        Edit("tables/Weapon.yaml", "entries:", "entrys:"),
    ],
}


def cold_check(name: str) -> float:
    with tempfile.TemporaryDirectory() as cache:
        line = [sys.executable, "-m", "referee", "check", name]
        started = time.perf_counter()
        subprocess.run(line, check=True, stdout=subprocess.DEVNULL, env=os.environ | {"REFEREE_CACHE": cache})
        return time.perf_counter() - started


def answer_times(client: Client, uri: str, text: str, is_broken: bool) -> tuple[float, float]:
    """Until the ruleset's own diagnostics, and until each variant and pair of variants is checked as well."""
    started = time.perf_counter()
    client.write(uri, text)
    found = client.answer_to_edit(uri)
    answered = time.perf_counter()
    if bool(found) != is_broken or bool(client.settle()) != is_broken:
        sys.exit(f"The edit to {uri} did not have its effect: {found}")
    return answered - started, time.perf_counter() - started


def measure(name: str, edits: list[Edit]) -> list[bool]:
    client = Client()
    paths = [Path(bundled_rulesets()[name].path, edit.file) for edit in edits]
    checks, times = [], defaultdict(list)
    try:
        for path in paths:
            client.write(path.as_uri(), path.read_text(encoding="utf-8"))
        client.settle()
        for _ in range(TRIES):
            checks.append(cold_check(name))
            for path, edit in zip(paths, edits, strict=True):
                sound = path.read_text(encoding="utf-8")
                for verb, text in (("break", sound.replace(edit.sound, edit.broken, 1)), ("mend", sound)):
                    times[f"{verb} {path.name}"].append(answer_times(client, path.as_uri(), text, text != sound))
    finally:
        client.stop()
    cold = median(checks)
    met = [report(f"{name}: {work}", median(first for first, _ in each), cold, TARGET) for work, each in times.items()]
    whole = max(median(last for _, last in each) for each in times.values())
    work = f"{name}: to the last pair of variants"
    print(f"{work:52} {whole * 1000:7.1f} / {cold * 1000:6.1f} ms = {whole / cold:5.2f}  (no target)")
    return met


def main() -> None:
    compileall.compile_dir(Path(referee.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["REFEREE_CACHE"] = scratch
        met = [each for name, edits in EDITS.items() for each in measure(name, edits)]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
