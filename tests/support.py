"""Helpers that the tests share."""

import re
import textwrap
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

import referee
from backends import ways_to_run

SAMPLES = Path(__file__).parent / "samples"

_MARK = re.compile(r"# (error|warning): ([a-z, -]+)$")


def write_ruleset(folder, rules="", files=None):
    for path, text in {"ruleset.yaml": "format: 1\n", "main.rules": rules, **(files or {})}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        data = text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode()
        (folder / path).write_bytes(data)
    return folder


@contextmanager
def fails(code, words=""):
    """Expects exactly one error, which is then `.found`. `words` may be in its message or its help."""
    caught = SimpleNamespace()
    with pytest.raises(referee.RefereeError) as raised:
        yield caught
    errors = [found for found in raised.value.diagnostics if found.severity == "error"]
    assert [found.code for found in errors] == [code], str(raised.value)
    caught.found = errors[0]
    assert words in f"{caught.found.message} {caught.found.help}", str(raised.value)


def assert_gives(rules, code, expected, **options):
    """In every back end. Compared as written out, since to Python `True == 1 == Fraction(1)`."""
    for way, run in ways_to_run(rules, code, **options).items():
        assert repr(run()) == repr(expected), way


def assert_fails(rules, code, error, words="", **options):
    """In every back end."""
    ways = ways_to_run(rules, code, is_limit=error == "limit", **options)
    if error == "wrong-dice":  # a session checks that the dice are used up
        ways.pop("stopping everywhere", None)
    for run in ways.values():
        with fails(error, words):
            run()


def diagnostics_of(path, **options):
    try:
        return referee.load(path, **options).check()
    except referee.RefereeError as error:
        return error.diagnostics


def assert_marked(path, **options):
    """The diagnostics are just those that `# error: CODE` and `# warning: CODE` mark on their lines."""
    files = [path] if path.is_file() else [file for file in path.rglob("*") if file.is_file()]
    marked = {
        (file.name, number, mark[1], code.strip())
        for file in files
        for number, line in enumerate(file.read_text("utf-8").splitlines(), 1)
        if (mark := _MARK.search(line))
        for code in mark[2].split(",")
    }
    found = diagnostics_of(path, **options)
    places = {(Path(each.file or "").name, each.line, each.severity, each.code): each for each in found}
    surplus = [str(each) for place, each in places.items() if place not in marked]
    missing = [f"not reported: {place}" for place in sorted(marked - set(places))]
    assert not surplus + missing, "\n".join(surplus + missing)
    return found


def asked(game):
    return {question.seat: question.name for question in game.questions()}
