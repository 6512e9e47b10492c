"""Writes a copy of Boarding Party with many small house rules, of the sorts that a club would collect."""

import shutil
from pathlib import Path

from checkouts import ROOT

HOOKS = [
    "instead of attack when attackers <= 5:\n    give usual(skill: skill + 20)",
    'after attack when result >= 10:\n    tell everyone: "A withering volley!"',
    "instead of attack when dex > 70:\n    give usual(dex: 70)",
    "instead of to_hit when masked(squad):\n    give usual() + 5",
    "instead of to_hit when depleted(squad):\n    give usual() - 10",
    "instead of shelter:\n    give min(usual(), 30)",
    'state fights: whole = 0\n\nbefore fight_in:\n    fights += 1\n\nview:\n    show "Fights so far": fights',
    'after knock_out:\n    tell everyone: "Alarms sound as the {system} go down."',
    "instead of endures when roll_again:\n    give usual() or usual()\n\nsetting roll_again: flag = yes",
    'after end_turn:\n    tell host: "Objectives taken so far: {objectives_taken()}."',
]
SETS = [
    "set rifle_bonus = 3",
    "set position_bonus = 15",
    "set most_experience = 8",
    "set trained_from = 36",
    "set patrol_chance = 60",
    "set guided_patrol_chance = 95",
    "set people_per_charge = 8",
    "set cover_per_point = 4",
    "set one_overcome_in = 4",
    "set small_group = 12",
]
TABLE_CHANGES = [
    ("boarding_chart", "change:\n  23: {71-80: 18}"),
    ("boarding_chart", "change:\n  25: {1-10: 3}\n  26: {1-10: 3}"),
    ("Condition", "change:\n  vacuum: {modifier: -30}"),
    ("Condition", "change:\n  gas: {harsh: no}"),
    ("Space", "change:\n  hall: {squads_abreast: 2}"),
    ("Space", "change:\n  crawlway: {largest_group: 15}"),
    ("Harm", "add:\n  smoke: {title: thick smoke, leaves: dark}"),
    ("damage_table", "change:\n  8: {no: overload, yes: overload}"),
    ("System", "change:\n  gravity: {electrical: yes}"),
    ("fate", "change:\n  shot: cut down"),
]


def write_game(folder: Path, variants: int) -> Path:
    """The variants go by turns: a hook, a `set`, a table's change. There are at most 30, and no two clash."""
    shutil.copytree(ROOT / "rulesets/boarding-party", folder, ignore=shutil.ignore_patterns("variants"))
    for number in range(variants):
        place, sort = divmod(number, 3)
        if sort == 2:
            table, change = TABLE_CHANGES[place]
            files = {f"table-{place}/ruleset.yaml": "format: 1", f"table-{place}/tables/{table}.yaml": change}
        else:
            files = {f"set-{place}.rules": SETS[place]} if sort else {f"hook-{place}.rules": HOOKS[place]}
        for name, text in files.items():
            path = folder / "variants" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text + "\n", "utf-8")
    return folder
