"""Mutates the bundled games and the samples, and requires that referee raises nothing but RefereeError.

    python tools/fuzz.py --seconds 180 --seed 1

Run it where referee is installed. A seed and a case's number decide the case, so `--first N --cases 1` repeats one.
Each distinct crash is cut down and written under `--out`, and makes the exit status 1.
"""

import argparse
import contextlib
import os
import random
import re
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import referee

ROOT = Path(__file__).resolve().parent.parent
MAX_STEPS = 100_000
MAX_STATES = 300
CASE_SECONDS = 10
SHRINK_SECONDS = 15

TOKEN = re.compile(r'"[^"\n]*"|\d*d\d+\w*!?|\d+|\w+|[-+*/<>=!]=|\.\.|->|\S')
RULE = re.compile(r"^(?:rule|lookup) (\w+)\((.*?)\)", re.MULTILINE)
# A token that is swapped within its family often gets past the checker, and so reaches the compiler.
FAMILIES = [
    ["0", "1", "2", "-1", "7", "100", "(1/2)", "0.5", "1000000", "9" * 30, "(roll d6)"],
    ["d6", "d1", "0d6", "2d6", "4d6kh3", "2d6kl5", "d6!", "d1!", "d100", "4dF"],
    ['""', '"{players}"', '"{1/0}"', '"é\\n"', '"{[]}"', '"{nothing}"', '"{roll d6}"'],
    ["+", "-", "*", "/"],
    ["==", "!=", "<", "<=", ">", ">=", "in"],
    ["=", "+=", "-="],
    ["and", "or", "otherwise"],
    ["yes", "no", "nothing"],
    ["if", "while"],
    ["min", "max", "sum", "first", "last", "count", "pick"],
    ["sorted", "shuffle", "keys", "values"],
    ["any", "all"],
    ["whole", "number", "text", "flag", "dice", "1..3", "list of whole", "whole or nothing"],
    ["give", "require", "skip", "stop"],
]
NOISE = [*"()[]{}:,.\"'#|&*!\\\t\n\0\ufeff\u00a0“–", "this", "usual()", "host", "<<: ", "&a ", "*a", "~", "1e999"]
BLOCKS = ["if yes:", "if roll d2 == 1:", "for _k in 1..2:", "repeat:", "while no:", "together for _p in players:"]
ARGUMENTS = {"flag": ["yes", "no"], "text": ['""', '"a"'], "dice": ["2d6"], "Player": ["first(players)", "host"]}

Files = dict[str, str]


class Case(NamedTuple):
    files: Files
    variants: list[str]
    players: int
    expressions: list[str]


class Crash(NamedTuple):
    signature: str
    step: str
    trace: str


class TooSlow(BaseException):
    """Not an Exception, so that nothing in the engine can swallow it."""


def corpus() -> dict[str, Files]:
    games = {}
    for folder in sorted(path.parent for path in ROOT.glob("rulesets/*/ruleset.yaml")):
        paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*.*"))}
        wanted = [name for name in paths if name.endswith((".rules", ".yaml", ".csv")) and "examples/" not in name]
        games[folder.name] = {name: paths[name].read_text(encoding="utf-8") for name in wanted}
    for path in sorted(ROOT.glob("tests/samples/*.rules")):
        games[path.stem] = {"ruleset.yaml": "format: 1\n", path.name: path.read_text(encoding="utf-8")}
    return games


def mutated(text: str, chance: random.Random) -> str:
    lines = text.split("\n")
    live = [number for number, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("#")]
    if not live:
        return text + chance.choice(NOISE)
    at, other = chance.choice(live), lines[chance.choice(live)]
    line = lines[at]
    indent = line[: len(line) - len(line.lstrip())]
    tokens = list(TOKEN.finditer(line))
    kin = [(token, family) for token in tokens if (family := family_of(token[0]))]
    match chance.choice(["kin"] * 6 + ["word", "word", "wrap", "noise", "drop", "twice", "graft", "nest", "nest"]):
        case "kin" if kin:
            token, family = chance.choice(kin)
            lines[at] = line[: token.start()] + chance.choice(family) + line[token.end() :]
        case "word" | "wrap" | "noise" as how:
            token = chance.choice(tokens)
            wrappers = ["[{}]", "first([{}])", "pick([{0}, {0}])", "(if yes then {} else nothing)", "({} otherwise 0)"]
            choices = {"word": TOKEN.findall(other), "wrap": [w.format(token[0]) for w in wrappers], "noise": NOISE}
            lines[at] = line[: token.start()] + chance.choice([*choices[how], ""]) + line[token.end() :]
        case "drop":
            del lines[at]
        case "graft":
            lines.insert(at, indent + other.lstrip())
        case "nest":
            lines[at] = f"{indent}{chance.choice(BLOCKS)}\n    {line}"
        case _:
            lines.insert(at, line)
    return "\n".join(lines)


def family_of(token: str) -> list[str]:
    for pattern, family in zip((r"\d+", r"\d*d\d.*", r'".+'), FAMILIES, strict=False):
        if re.fullmatch(pattern, token):
            return family
    return next((family for family in FAMILIES if token in family), [])


def call_of(name: str, parameters: str, chance: random.Random) -> str:
    """A call whose arguments are likely to have the right types."""
    arguments = []
    for wanted in re.findall(r"\w+: ([^,=]+)(?:,|$)", parameters):
        if wanted.startswith(("list", "map")):
            arguments.append("[]" if wanted.startswith("list") else "{}")
        elif wanted in ARGUMENTS:
            arguments.append(chance.choice(ARGUMENTS[wanted]))
        else:
            arguments.append(f"pick(every {wanted.split()[0]})" if wanted[0].isupper() else str(chance.randint(0, 9)))
    return f"{name}({', '.join(arguments)})"


def make_case(games: dict[str, Files], chance: random.Random) -> Case:
    # A small game loads sooner, so it is taken more often.
    weights = [sum(map(len, files.values())) ** -0.5 for files in games.values()]
    files = dict(chance.choices(list(games.values()), weights)[0])
    fewest = re.search(r"^players: \D*(\d+)", files["ruleset.yaml"], re.MULTILINE)
    name = chance.choices(list(files), [len(text) ** 0.5 for text in files.values()])[0]
    for _ in range(chance.choice([1, 1, 1, 2, 4])):
        files[name] = mutated(files[name], chance)
    variants = [name.split("/")[1].removesuffix(".rules")] if name.startswith("variants/") else []
    rules = RULE.findall(files[name]) or RULE.findall("\n".join(files.values()))
    calls = [call_of(*rule, chance) for rule in chance.sample(rules, min(3, len(rules)))]
    return Case(files, variants, int(fewest[1]) if fewest else 2, calls)


def write(files: Files, folder: Path) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def steps(case: Case, folder: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    loaded: list[referee.Ruleset] = []
    yield "load", lambda: loaded.append(referee.load(folder, case.variants, max_steps=MAX_STEPS))
    if not loaded:
        return
    rules, players = loaded[0], case.players
    yield "check", lambda: [str(found) for found in rules.check()]
    for call in case.expressions:
        yield f"run {call}", lambda call=call: rules.run(call, seed=1, players=players)
        yield f"explain {call}", lambda call=call: rules.explain(call, seed=1, players=players)
        yield f"odds {call}", lambda call=call: rules.odds(call, players=players, max_states=MAX_STATES)
    yield "simulate", lambda: rules.simulate(games=1, players=players, seed=1, jobs=1)


@contextlib.contextmanager
def time_limit(seconds: int) -> Iterator[None]:
    def give_up(*_: object) -> None:
        raise TooSlow

    if not hasattr(signal, "setitimer"):  # Windows, where only the limit on steps ends a case
        yield
        return
    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def attempt(case: Case, tally: Counter[str], only: str = "") -> Crash | None:
    """Takes each step, or just loads and takes the one named. Counts the steps that raise nothing."""
    with tempfile.TemporaryDirectory() as scratch:
        write(case.files, Path(scratch, "game"))
        step = ""
        try:
            with time_limit(CASE_SECONDS):
                for step, action in steps(case, Path(scratch, "game")):
                    if only and step not in ("load", only):
                        continue
                    try:
                        action()
                        tally[step.split()[0]] += 1
                    except referee.RefereeError as error:
                        str(error)  # printing it must work too
        except (Exception, TooSlow) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            where = step.split()[0] if isinstance(error, TooSlow) else f"{Path(frame.filename).name}:{frame.name}"
            return Crash(f"{type(error).__name__} in {where}", step, traceback.format_exc(limit=-8))
    return None


def shrunk(case: Case, crash: Crash) -> Case:
    """Drops files, and then ever shorter runs of lines, while the crash stays the same and time lasts."""
    deadline = time.monotonic() + SHRINK_SECONDS

    def keeps(files: Files) -> bool:
        nonlocal case
        found = time.monotonic() < deadline and attempt(case._replace(files=files), Counter(), crash.step)
        if found and found.signature == crash.signature:
            case = case._replace(files=files)
            return True
        return False

    for name in list(case.files):
        keeps({other: text for other, text in case.files.items() if other != name})
    for size in (64, 16, 8, 4, 2, 1, 1):
        for name in case.files:
            lines = case.files[name].splitlines(keepends=True)
            for start in reversed(range(0, len(lines), size)):
                fewer = lines[:start] + lines[start + size :]
                if keeps({**case.files, name: "".join(fewer)}):
                    lines = fewer
    return case


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=60, help="start no case after this long (60)")
    parser.add_argument("--cases", type=int, default=sys.maxsize, help="stop after this many")
    parser.add_argument("--first", type=int, default=0, help="the number of the first case (0)")
    parser.add_argument("--out", type=Path, help="the folder for crashes (a new temporary one)")
    options = parser.parse_args()
    games, tally, seen = corpus(), Counter[str](), set()
    deadline = time.monotonic() + options.seconds
    with tempfile.TemporaryDirectory() as cache:
        os.environ["REFEREE_CACHE"] = cache
        for number in range(options.first, options.first + options.cases):
            if time.monotonic() > deadline:
                break
            case = make_case(games, random.Random(f"{options.seed}:{number}"))
            tally["cases"] += 1
            if (crash := attempt(case, tally)) and crash.signature not in seen:
                seen.add(crash.signature)
                options.out = options.out or Path(tempfile.mkdtemp(prefix="referee-fuzz-"))
                folder = options.out / f"{options.seed}-{number}"
                about = f"{crash.step}, with {case.players} players and the variants {case.variants}\n\n{crash.trace}"
                write({**shrunk(case, crash).files, "crash.txt": about}, folder)
                print(f"Case {number}: {crash.signature}, at `{crash.step}`. See {folder}", flush=True)
    cases = tally.pop("cases", 0)
    passed = ", ".join(f"{step} {count}" for step, count in tally.items()) or "none"
    print(f"Cases: {cases}. Steps that raised nothing: {passed}. Distinct crashes: {len(seen)}.")
    return 1 if seen else 0


if __name__ == "__main__":
    sys.exit(main())
