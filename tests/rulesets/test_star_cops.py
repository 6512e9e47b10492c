"""`referee check` finds each sort of broken paragraph in Star Cops, at its line in the YAML."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

RULESET = Path(__file__).parents[2] / "rulesets" / "star-cops"
CHAPTER = Path("tables", "dead-air", "11-endings.yaml")
HERE = "# here"

# Paragraphs to add, with the line to be reported marked, and words of the report. The story leads to 900.
BROKEN = {
    "dead next": ("900:\n  text: A\n  next: 999 # here", "has no `999`"),
    "dead choice": (
        "900:\n  text: A\n  choices:\n    - {text: Stay, to: 25}\n    - {text: Go, to: 999} # here",
        "has no `999`",
    ),
    "dead band": (
        "900:\n  text: A\n  check:\n    ability: law\n    bands:\n      9 or less: 25\n      10 or more: 999 # here",
        "has no `999`",
    ),
    "dead fight": ("900:\n  text: A\n  fight: {foe: B, score: 9, health: 3, won: 999} # here", "has no `999`"),
    "unreachable": ("900: {text: A, next: 25}\n901: {text: B, next: 25} # here", "Nothing leads"),
    "no way on": ("900: # here\n  text: A", "has no way on"),
    "two ways on": ("900: {text: A, next: 25, ending: {title: B}} # here", "more than one"),
    "choices run out": ("900: {text: A, choices: [{text: Go, to: 25, once: yes}]} # here", "run out of choices"),
    "twin choices": ("900: {text: A, choices: [{text: Go, to: 25}, {text: Go, to: 26}]} # here", "same text"),
    "no ending": ("900: {text: A, next: 900} # here", "No ending can follow"),
    "survived death": (
        "900: {text: A, fight: {foe: B, score: 9, health: 3, won: 25, lost: 25}} # here",
        "must be an unsolved ending",
    ),
    "gap in bands": (
        "900:\n  text: A\n  check:\n    ability: law\n    bands: {9 or less: 25, 11 or more: 26} # here",
        "10",
    ),
    "overlapping bands": (
        "900:\n  text: A\n  check:\n    ability: law\n    bands: {10 or less: 25, 10 or more: 26} # here",
        "10",
    ),
    "letter never ticked": ("900: {text: A, letters: [Z], next: 25} # here", "which nothing ticks"),
    "clue leads nowhere": ("900: {text: A, letters: [B], next: 25} # here", "leads to 930"),
    "only the sum leads nowhere": (
        "900: {text: A, letters: [B, T], next: 25} # here\n910: {text: B, next: 25}\n930: {text: C, next: 25}",
        "With B, T ticked, paragraph 900 leads to 940",
    ),
    "clues loop": (
        "900: {text: A, letters: [T], tick: {Z: -10}, next: 25} # here\n910: {text: B, letters: [Z], next: 25}",
        "With T, Z ticked, paragraph 900 loops",
    ),
    "clues cancel out": (
        "900: {text: A, letters: [T, Z], tick: {Z: -10}, next: 25} # here\n"
        "890: {text: B, next: 25}\n910: {text: C, next: 25}",
        "paragraph 900 loops",
    ),
}


def plant(folder: Path, paragraphs: str) -> Path:
    """A copy of the ruleset with these paragraphs at the foot of its last chapter, and a way to reach 900."""
    copy = shutil.copytree(RULESET, folder / "star-cops", ignore=shutil.ignore_patterns("variants", "examples"))
    opening = copy / CHAPTER.with_name("01-arrival.yaml")
    way_in = "    choices:\n      - {text: Take the planted path, to: 900}\n"
    opening.write_text(opening.read_text("utf-8").replace("    choices:\n", way_in, 1), "utf-8")
    with (copy / CHAPTER).open("a", encoding="utf-8") as chapter:
        chapter.writelines(f"  {line}\n" for line in paragraphs.splitlines())
    return copy


def check(ruleset: Path) -> tuple[int, list[dict]]:
    command = [sys.executable, "-m", "referee", "check", "--strict", "--json", str(ruleset)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    return done.returncode, json.loads(done.stdout)["diagnostics"]


def test_a_sound_paragraph_passes(tmp_path):
    assert check(plant(tmp_path, "900: {text: A, next: 25}")) == (0, [])


@pytest.mark.parametrize(("paragraphs", "words"), BROKEN.values(), ids=BROKEN)
def test_a_broken_paragraph_is_reported_at_its_line(tmp_path, paragraphs, words):
    ruleset = plant(tmp_path, paragraphs)
    lines = (ruleset / CHAPTER).read_text("utf-8").splitlines()
    [marked] = [number for number, line in enumerate(lines, 1) if line.endswith(HERE)]

    status, diagnostics = check(ruleset)

    assert status == 1
    reported = [(Path(found["file"]).name, found["line"]) for found in diagnostics if words in found["message"]]
    assert (CHAPTER.name, marked) in reported, diagnostics
