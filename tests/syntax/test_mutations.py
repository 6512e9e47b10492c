"""However a ruleset is damaged, nothing but a RefereeError comes out."""

import re
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from support import SAMPLES, write_ruleset

GAMES = [{"main.rules": path.read_text()} for path in sorted(SAMPLES.glob("*.rules"))]
TABLES = {
    "main.rules": """\
ladder Level
lookup chart(size: 1..2, level: Level) -> dice
catalog Role:
    rival: Role or nothing
    acts: rule(night: whole) -> flag = no
record Order:
    role: Role
    size: 1..2 = 1
piece Pawn:
    level: Level = Fair
rule play() -> whole:
    ask host for order as Order: "Orders?"
        choose role from [r for r in every Role if r.acts(1)]
    give roll chart(order.size, new Pawn().level + 1)
after play as report when result > 0:
    tell everyone: "{result} for {troi.rival otherwise troi}"
""",
    "tables/Level.yaml": "steps: [Poor, Fair, Good]\nzero: Fair\n",
    "tables/chart.csv": "size,Poor,Fair or better\n1,0,1d6\n2,1,2d6\n",
    "tables/Role.yaml": "entries:\n  troi: {rival: kes}\n  kes:\n    acts: night >= 1\n",
    "examples/e.yaml": "- name: A\n  answers:\n    - host: {role: kes}\n  dice: [3]\n  expect: 3\n",
    "variants/v/main.rules": 'set chart(2, "Poor") = 2\nset Role.troi.acts = yes\n',
    "variants/v/tables/Role.yaml": "add: {q: {}}\nchange: {kes: {rival: q}}\n",
}
STRAYS = [*'()[]{}:,."=-|#&*!\\\n\t', "    ", "", "0", "nothing", "[]", "..", "d6", "é", "usual()", "otherwise"]
EDITS = st.lists(
    st.tuples(st.sampled_from(["swap", "copy", "stray", "insert", "line"]), *[st.integers(0, 9999)] * 2),
    min_size=1,
    max_size=2,
)


def mutated(text, edits):
    for way, one, other in edits:
        parts = text.splitlines(keepends=True) if way == "line" else re.findall(r"\s*\w+|\s*\S|\s+", text)
        place, source = one % len(parts), other % len(parts)
        if way in ("swap", "line"):
            parts[place], parts[source] = parts[source], parts[place]
        elif way == "copy":
            parts[place] = parts[source]
        else:
            parts[place] = (parts[place] if way == "insert" else " ") + STRAYS[other % len(STRAYS)]
        text = "".join(parts)
    return text


def diagnostics(files):
    with tempfile.TemporaryDirectory() as folder:
        write_ruleset(Path(folder), files={path: text.encode() for path, text in files.items()})
        try:
            rules = referee.load(folder, ["v"] if len(files) > 1 else [], max_steps=20_000)
            found = rules.check() + [each for failures in rules.test().values() for each in failures]
            game = rules.start(seed=1)
            game.view("host")
            for _ in range(10):
                for question in game.questions():
                    game.answer(question.seat, (question.options or [1])[-1])
        except referee.RefereeError as error:
            return error.diagnostics
        return found


def assert_sound(files):
    for found in diagnostics(files):
        assert found.code != "internal"
        assert found.message in str(found) or not found.message.isprintable()


def test_the_undamaged_tables_load_and_pass(load):
    assert load(files=TABLES, variants=["v"]).test() == {"A": []}


@settings(max_examples=120)
@given(st.sampled_from(GAMES), EDITS)
def test_damaged_rule_text(files, edits):
    assert_sound({"main.rules": mutated(files["main.rules"], edits)})


@settings(max_examples=120)
@given(st.sampled_from(["main.rules", *TABLES]), EDITS)
def test_damaged_tables_examples_and_variants(path, edits):
    assert_sound(TABLES | {path: mutated(TABLES[path], edits)})
