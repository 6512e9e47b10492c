"""The cache only ever saves time."""

import pytest

import referee
from referee import pipeline
from support import fails

RULES = """
setting bonus: whole = 1
kind Side = red | blue
catalog Role:
    side: Side
    power: rule() -> whole
record Order:
    role: Role
let orders = {Order(troi): [2d6]}
lookup chart(side: Side) -> whole
state Role.wins: whole = 1

rule total() -> whole:
    give bonus + chart(troi.side) + troi.power() + troi.wins + count(orders[Order(troi)])

rule warned_about(n: whole) -> whole:
    give n otherwise 1

rule missing() -> whole:
    give [1][2]
"""
FILES = {
    "tables/Role.yaml": "entries: {troi: {side: blue, power: bonus * 10}}",
    "tables/chart.yaml": "rows: {red: 0, blue: 100}",
    "variants/v.rules": "set bonus = 2",
}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def folder(write, cache):
    folder = write(RULES, FILES)
    assert total(folder) == 113
    return folder


def total(folder, *variants, **settings):
    return referee.load(folder, variants, settings).run("total()")


def entries(cache):
    return [path for path in cache.rglob("*") if path.is_file()]


def test_a_second_load_compiles_nothing_and_behaves_the_same(folder, monkeypatch):
    warnings = list(map(str, referee.load(folder).check()))
    monkeypatch.setattr(pipeline.Build, "program", lambda build: pytest.fail("The rules were checked again."))
    rules = referee.load(folder)
    assert (rules.run("total()"), rules.call("chart", "blue"), rules.run("troi.side == blue")) == (113, 100, True)
    assert list(map(str, rules.check())) == warnings != []
    with fails("not-there") as caught:
        rules.run("missing()")
    assert caught.found.span.text == "[1][2]"


def test_nothing_is_written_into_a_ruleset(folder):
    assert len(entries(folder)) == len(FILES) + 2


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: data.replace(b"bonus", b"bonux") + b"!"],
    ids=["emptied", "cut short", "altered"],
)
def test_a_damaged_cache(folder, cache, damage):
    assert entries(cache)
    for path in entries(cache):
        path.write_bytes(damage(path.read_bytes()))
    assert total(folder) == 113


def test_entries_that_changed_places(folder, cache):
    assert total(folder, bonus=3) == 135
    paths = entries(cache)
    for path, data in zip(paths, [path.read_bytes() for path in paths[1:] + paths[:1]], strict=True):
        path.write_bytes(data)
    assert (total(folder), total(folder, bonus=3)) == (113, 135)


def test_a_read_only_cache(folder, cache):
    (cache / "compiled").chmod(0o500)
    try:
        assert (total(folder), total(folder, "v")) == (113, 124)
    finally:
        (cache / "compiled").chmod(0o700)


def test_a_cache_that_cannot_be_made(write, cache):
    """Unlike permissions, this stops the superuser too."""
    cache.write_text("a file where the folder should be")
    assert total(write(RULES, FILES)) == 113


def test_variants_and_settings_are_cached_apart(folder):
    for _ in range(2):
        assert [total(folder, "v"), total(folder), total(folder, bonus=3)] == [124, 113, 135]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("tables/chart.yaml", "rows: {red: 0, blue: 200}", 224),
        ("variants/v.rules", "set bonus = 3", 135),
        ("more.rules", "instead of total: give 7", 7),
    ],
)
def test_an_edit_is_seen_by_the_next_load_alone(folder, path, text, expected):
    earlier = referee.load(folder, ["v"])
    (folder / path).write_text(text)
    assert (total(folder, "v"), earlier.run("total()", dice=[])) == (expected, 124)


def test_an_edit_to_what_a_ruleset_extends_is_seen(folder, write):
    top = write("", {"ruleset.yaml": f"format: 1\nextends: ../{folder.name}"})
    assert total(top) == 113
    (folder / "tables/chart.yaml").write_text("rows: {any: 0}")
    assert total(top) == 13


def test_a_new_variant_takes_its_name_from_a_path(folder, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "house").mkdir()
    (tmp_path / "house/main.rules").write_text("set bonus = 2")
    assert total(folder, "house") == 124
    (folder / "variants/house.rules").write_text("set bonus = 3")
    assert total(folder, "house") == 135


def test_a_copy_reports_faults_under_its_own_name(folder, write):
    with fails("not-there") as caught:
        referee.load(write(RULES, FILES, name="copy")).run("missing()")
    assert caught.found.file.endswith("copy/main.rules")
