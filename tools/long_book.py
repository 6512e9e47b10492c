"""Writes a gamebook of any length, with links, banded checks, rule text in cells and content checks."""

from pathlib import Path
from random import Random

RULES = """
record Choice:
    text: text
    to: Paragraph
    open: rule() -> flag = yes

catalog Paragraph:
    key: whole
    text: text
    choices: list of Choice = []
    check: (lookup(total: whole) -> Paragraph) or nothing

state luck: whole = 5

rule play() -> Paragraph:
    let here = Paragraph[1]
    while here.choices != []:
        tell everyone: here.text
        ask first(players) for choice from [c for c in here.choices if c.open()]: "What now?"
        here = if here.check == nothing then choice.to else here.check(roll 2d6 + luck)
    give here

check "Every paragraph can be reached":
    let seen = tally(reach(Paragraph[1], [c.to for c in p.choices] for p in every Paragraph))
    for p in every Paragraph:
        require p in seen, "Nothing leads here." at p
"""

WORDS = ["door", "lamp", "stair", "cold", "voice", "the", "a", "you", "open", "hear", "below", "old", "and", "wait"]
CHAPTER = 200


def write_book(folder: Path, paragraphs: int) -> Path:
    chance = Random(1)

    def paragraph(number: int) -> str:
        prose = "\n".join("      " + " ".join(chance.choices(WORDS, k=14)) for _ in range(4))
        lines = [f"  {number}:", "    text: >", prose]
        if number < paragraphs:
            lines += ["    choices:", "      - text: Go on", f"        to: {number + 1}"]
            lines += ["      - text: Turn aside", f"        to: {chance.randint(number, paragraphs)}"]
            lines += [f"        open: luck > {chance.randint(1, 9)}"] * (number % 10 == 0)
        if number % 5 == 0:
            lines += ["    check:", f"      12 or more: {paragraphs}", f"      11 or less: {number}"]
        return "\n".join(lines)

    (folder / "tables").mkdir(parents=True)
    (folder / "ruleset.yaml").write_text("format: 1\nplayers: 1\n")
    (folder / "book.rules").write_text(RULES)
    for first in range(1, paragraphs + 1, CHAPTER):
        entries = "\n".join(map(paragraph, range(first, min(first + CHAPTER, paragraphs + 1))))
        (folder / f"tables/chapter-{first:06}.yaml").write_text(f"table: Paragraph\nentries:\n{entries}\n")
    return folder
