"""Plants faults at random in copies of the bundled games, and counts those that `check` and `test` catch.

    python tools/plant_faults.py [--seed N] [-n FAULTS] [--sort SORT]... [GAME]...

`check` alone must catch, in the file that holds it, every misspelt name, dead link and wrong type, and every dropped
or overlapping row of a lookup with no `otherwise`. With the examples it must catch 90% of the changed numbers (each
moved by one) and flipped comparisons. Bots' tactics and drawing coordinates, which an author should be free to retune,
are sampled like the rest and shown, but do not count towards that 90%. Variants get no faults, nor do their suites run.
"""

import argparse
import gc
import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest import mock

from fault_sites import COMPARISON, DROP, FOR_CHECK, FOR_TEST, LINK, NAME, NUMBER, OVERLAP, TYPE, Fault, Sites

from referee import pipeline
from referee.content.folders import Place, bundled_rulesets, find_ruleset
from referee.diagnostics import RefereeError, Report
from referee.playtest.cases import plan
from referee.playtest.checks import check_build
from referee.playtest.examples import run_case
from referee.runtime import limits

TITLES = {
    NAME: "misspelt names",
    LINK: "dead links",
    TYPE: "wrong types",
    DROP: "dropped rows",
    OVERLAP: "overlapping rows",
    NUMBER: "changed numbers",
    COMPARISON: "flipped comparisons",
}
TARGET = 0.9


class Judge:
    """Runs `check` and the examples on a copy of a game."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.kills: Counter[tuple[str | None, str]] = Counter()

    def catches(self, fault: Fault) -> bool:
        file = fault.span.source.name
        path = Path(self.place.path, os.path.relpath(file, self.place.label))
        original = path.read_bytes()
        path.write_bytes(fault.planted().encode())
        try:
            return self.objects(file, with_examples=fault.sort in FOR_TEST)
        finally:
            path.write_bytes(original)

    def objects(self, file: str | None, with_examples: bool) -> bool:
        """Without the examples, only an error in this file counts."""
        report = Report()
        try:
            build = pipeline.load(self.place)
            report.add(*check_build(build, limits.STEPS))
            cases = [each.case for each in plan(build, report)] if with_examples else []
        except RefereeError as error:
            report.add(*error.diagnostics)
        errors = [found for found in report.diagnostics if found.severity == "error"]
        if errors or not with_examples:
            # Text that no longer parses would be a fault of this tool's, and must not pass for a catch.
            counted = [found for found in errors if found.code not in ("syntax", "bad-yaml", "bad-csv")]
            return any(with_examples or found.file == file for found in counted)
        # An example that caught a fault in this file is the likeliest to catch the next.
        for case in sorted(cases, key=lambda case: (-self.kills[file, case.name], "with" in case.body)):
            if run_case(build, case, limits.STEPS):
                self.kills[file, case.name] += 1
                return True
        return False


class Result(NamedTuple):
    game: str
    fault: Fault
    caught: bool


def trials(game: Place, sorts: list[str], count: int, seed: int, scratch: Path) -> Iterator[Result]:
    place = Place(str(shutil.copytree(game.path, scratch / game.name)), game.name)
    judge = Judge(place)
    if judge.objects(None, with_examples=True):
        sys.exit(f"{game.name} fails `check` or `test` before any fault is planted.")
    sites = Sites(place, Random(f"{seed} {game.name}"))
    for sort in sorts:
        faults = sites.of(sort)
        for fault in Random(f"{seed} {game.name} {sort}").sample(faults, min(count, len(faults))):
            yield Result(game.name, fault, judge.catches(fault))


def print_table(results: list[Result], games: list[str]) -> None:
    tested = [each for each in results if each.fault.sort in FOR_TEST]
    rows = {title: [each for each in results if each.fault.sort == sort] for sort, title in TITLES.items()}
    rows["numbers and comparisons"] = tested
    rows["  in rule files"] = [each for each in tested if each.fault.span.source.name.endswith(".rules")]
    rows["  in tables"] = [each for each in tested if not each.fault.span.source.name.endswith(".rules")]
    rows["  tactics and coordinates"] = [each for each in tested if each.fault.tunable]
    rows["  all but those"] = [each for each in tested if not each.fault.tunable]
    print(f"\n{'caught':26}", *(f"{name:>14}" for name in [*games, "all"]))
    for title, row in rows.items():
        if row:
            groups = [*([each for each in row if each.game == game] for game in games), row]
            cells = (f"{sum(each.caught for each in group)}/{len(group)}" for group in groups)
            print(f"{title:26}", *(f"{cell:>14}" for cell in cells), f"{_share(row):7.1%}")


def _share(results: list[Result]) -> float:
    return sum(each.caught for each in results) / len(results) if results else 1


def meets_targets(results: list[Result]) -> bool:
    checked = [each for each in results if each.fault.sort in FOR_CHECK]
    tested = [each for each in results if each.fault.sort in FOR_TEST and not each.fault.tunable]
    return _share(checked) == 1 and _share(tested) >= TARGET


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*", metavar="GAME", help="a bundled game or a folder (default: all bundled)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("-n", type=int, default=10, help="faults for each game and sort (default: 10)")
    parser.add_argument("--sort", action="append", choices=list(TITLES), help="plant only this sort; may be repeated")
    options = parser.parse_args(arguments)
    if options.n < 1:
        parser.error("-n must be at least 1")
    try:
        games = [find_ruleset(name) for name in dict.fromkeys(options.games)] or list(bundled_rulesets().values())
    except RefereeError as error:
        parser.error(error.diagnostics[0].message)
    results = []
    with tempfile.TemporaryDirectory() as scratch, mock.patch.dict(os.environ, REFEREE_CACHE=f"{scratch}/.cache"):
        for game in games:
            for result in trials(game, options.sort or list(TITLES), options.n, options.seed, Path(scratch)):
                results.append(result)
                if not result.caught:
                    print(f"survived: {result.fault.sort} at {result.fault}", flush=True)
    print_table(results, [game.name for game in games])
    return 0 if meets_targets(results) else 1


if __name__ == "__main__":
    gc.set_threshold(200_000)  # each fault builds a whole program, and collecting as it grows is wasted work
    sys.exit(main())
