"""What `--explain` records."""

RULES = """
setting bonus: whole = 1
lookup chart(size: 1..9) -> whole

rule attack(size: whole) -> whole:
    let hits = chart(size) + bonus
    if roll 2d6 <= 7:
        give hits
    give 0
"""
FILES = {
    "tables/chart.yaml": "rows:\n  1-4: 2\n  5-9: 6",
    "variants/keen.rules": "instead of attack when size > 1: give usual() * 2",
}


def outline(steps, depth=0):
    for step in steps:
        yield depth, step["kind"], step["result"], step["line"]
        yield from outline(step["steps"], depth + 1)


def test_a_ruling_shows_its_cells_settings_rolls_and_tests(rules):
    explained = rules.explain("attack(5)", dice=[3, 4])
    assert list(outline(explained["explanation"])) == [
        (0, "rule", "7", 4),
        (1, "cell", "6", 3),
        (1, "setting", "1", 1),
        (1, "change", "7", 5),
        (1, "roll", "7", 6),
        (1, "test", "yes", 6),
        (1, "give", "7", 7),
    ]
    details = [step["detail"] for step in explained["explanation"][0]["steps"] if step["detail"]]
    assert details == ["row 5-9", "faces [3, 4]", "7 <= 7"]


def test_a_hook_is_shown_with_its_variant(load):
    explained = load(RULES, FILES, variants=["keen"]).explain("attack(5)", dice=[3, 4])
    (hook,) = explained["explanation"][0]["steps"]
    assert (hook["kind"], hook["variant"], hook["result"]) == ("hook", "keen", "14")


def test_a_long_ruling_is_cut_short_but_gives_its_value(rules):
    explained = rules.explain("let n = 0\nfor step in 1..30000: n += 1\ngive n")
    assert explained["value"] == 30000
    assert len(explained["explanation"]) < 30000
