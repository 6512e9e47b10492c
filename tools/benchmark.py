"""Measures referee against its speed targets: `python tools/benchmark.py`, with referee installed.

Each figure is a ratio of two times taken turn about in one run, using the best of several tries of each.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import random

from long_book import write_book

import referee

FIGHTS = 20_000
FIGHT = """
rule fight(score: whole, health: whole, foe_score: whole, foe_health: whole) -> whole:
    while health > 0 and foe_health > 0:
        let margin = roll 2d6 + score - foe_score
        if margin > 0:
            foe_health -= margin / 2 rounded up
        else if margin < 0:
            health -= -margin / 2 rounded up
    give max(health, 0)

rule fights(times: whole) -> whole:
    give sum(fight(9, 16, 14, 20) for each in 1..times)
"""

LONG_GAME = """
state Player.score: whole = 0

rule play():
    repeat:
        for player in players:
            ask player for stake as 1..6: "You have {player.score}. Your stake?"
            if roll d6 >= stake:
                player.score += stake
                tell everyone: "{player} wins {stake}."
"""

ROUND_TRIP = "import sys, ruamel.yaml; [ruamel.yaml.YAML().load(open(path)) for path in sys.argv[1:]]"
RULING = ["run", "boarding-party", "attack(22, 61, 60)", "--dice", "80,10"]


def fight(score: int, health: int, foe_score: int, foe_health: int) -> int:
    while health > 0 and foe_health > 0:
        margin = int(random() * 6) + int(random() * 6) + 2 + score - foe_score
        if margin > 0:
            foe_health -= (margin + 1) // 2
        elif margin < 0:
            health -= (1 - margin) // 2
    return max(health, 0)


def best_times(
    *jobs: Callable[[], object], tries: int = 15, clock: Callable[[], float] = time.perf_counter, warm_up: bool = True
) -> list[float]:
    best = [float("inf")] * len(jobs)
    for attempt in range(0 if warm_up else 1, tries + 1):
        for place, job in enumerate(jobs):
            started = clock()
            job()
            if attempt:  # the first go fills the caches
                best[place] = min(best[place], clock() - started)
    return best


def python(*arguments: str, environment: dict[str, str] | None = None) -> Callable[[], object]:
    return lambda: subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL, env=environment)


def command(*arguments: str, environment: dict[str, str] | None = None) -> Callable[[], object]:
    return python("-m", "referee", *arguments, environment=environment)


def peak_megabytes(*arguments: str, cache: str | None = None) -> float:
    """Asks a small fresh process, since a child's peak starts at the size of its parent."""
    probe = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    line = [sys.executable, "-c", probe, sys.executable, "-m", "referee", *arguments]
    peak = int(subprocess.check_output(line, env=os.environ | ({"REFEREE_CACHE": cache} if cache else {})))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def report(work: str, ours: float, theirs: float, target: float, unit: str = "ms") -> bool:
    scale, ratio = {"ms": 1e3, "µs": 1e6}.get(unit, 1), ours / theirs
    figures = f"{ours * scale:7.1f} / {theirs * scale:6.1f} {unit} = {ratio:5.2f}"
    print(f"{work:52} {figures}  (at most {target}: {'met' if ratio <= target else 'MISSED'})")
    return ratio <= target


def dice_fight(folder: Path) -> list[bool]:
    (folder / "fight.rules").write_text(FIGHT)
    rules = referee.load(folder / "fight.rules")

    def by_hand() -> int:
        return sum(fight(9, 16, 14, 20) for _ in range(FIGHTS))

    if abs(rules.call("fights", FIGHTS) - by_hand()) > 0.2 * FIGHTS:
        sys.exit("The two fights do not leave the same mean health, so they are not the same fight.")
    return [report("dice fight / the same by hand", *best_times(lambda: rules.call("fights", FIGHTS), by_hand), 1.5)]


def warm_starts(folder: Path) -> list[bool]:
    bundled = Path(__file__).resolve().parent.parent / "rulesets/boarding-party/variants"
    variants = [word for path in sorted(bundled.iterdir())[:3] for word in ("--with", path.stem)]
    varied = ["run", "boarding-party", "attack(22, 61, 60)", "--seed", "1", *variants]
    warm, imports, layered, unlayered = best_times(
        command(*RULING), python("-c", "import lark, ruamel.yaml, jsonschema"), command(*varied), command(*varied[:5])
    )
    return [
        report("warm run / importing lark, ruamel.yaml, jsonschema", warm, imports, 1.5),
        report("memory of a warm run / 80 MB", peak_megabytes(*RULING), 80, 1, "MB"),
        report("warm run with three variants / with none", layered, unlayered, 1.2),
    ]


def resuming(folder: Path) -> list[bool]:
    (folder / "long.rules").write_text(LONG_GAME)
    rules = referee.load(folder / "long.rules")
    shows = []
    for answers in (5_000, 50_000):
        game = rules.start(players=2, seed=1)
        for number in range(answers):
            game.answer(f"player{number % 2 + 1}", number % 6 + 1)
        game.save(folder / f"{answers}.game")
        shows.append(["show", str(folder / f"{answers}.game")])
    warm, short, long = best_times(command(*RULING), command(*shows[0]), command(*shows[1]), tries=7)
    return [
        report("resuming 5,000 answers / a warm run", short, warm, 3),
        report("resuming 50,000 answers / 5,000", long, short, 12),
        report("memory for 50,000 answers / 5,000", peak_megabytes(*shows[1]), peak_megabytes(*shows[0]), 12, "MB"),
    ]


def large_books(folder: Path) -> list[bool]:
    def cold_check(book: Path) -> tuple[float, float]:
        started = time.perf_counter()
        peak = peak_megabytes("check", str(book), cache=tempfile.mkdtemp(dir=folder))
        return time.perf_counter() - started, peak

    small, large = write_book(folder / "small", 4_000), write_book(folder / "large", 40_000)
    (round_trip,) = best_times(python("-c", ROUND_TRIP, *map(str, small.glob("tables/*"))), tries=1)
    (seconds, peak), (long, large_peak) = min(cold_check(small) for _ in range(3)), cold_check(large)
    return [
        report("cold check of 4,000 paragraphs / a round-trip load", seconds, round_trip, 0.5),
        report("its memory / 400 MB", peak, 400, 1, "MB"),
        report("cold check of 40,000 paragraphs / 4,000", long, seconds, 12),
        report("its memory / that for 4,000", large_peak, peak, 12, "MB"),
    ]


def main() -> None:
    compileall.compile_dir(Path(referee.__file__).parent, quiet=1)  # as pip does for a wheel, and did for the peers
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch  # and not REFEREE_CACHE, which would spare a start one import
        measures = [
            m for m in (dice_fight, warm_starts, resuming, large_books) if m.__name__ in sys.argv or not sys.argv[1:]
        ]
        met = [each for measure in measures for each in measure(Path(scratch))]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
