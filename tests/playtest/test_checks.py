"""`check` on a whole ruleset: each variant alone, and in pairs."""

from referee.content.folders import place_of
from referee.playtest.checks import check_ruleset
from referee.runtime import limits

RULES = """
setting low: whole = 1
setting high: whole = 9
check "In order":
    require low < high, "{low} is not below {high}."
"""


def check(folder, *variants):
    return check_ruleset(place_of(str(folder)), variants, {}, limits.STEPS)


def with_variants(write, **texts):
    return write(RULES, {f"variants/{name}.rules": text for name, text in texts.items()})


def test_a_sound_ruleset_has_nothing_to_report(write):
    assert check(with_variants(write, a="set low = 2", b="set high = 8")) == []


def test_each_variant_is_checked_alone_and_its_fault_is_reported_once(write):
    (found,) = check(with_variants(write, a="set lo = 2", b="", c=""))
    assert (found.code, found.file[-7:]) == ("missing-target", "a.rules")


def test_pairs_that_clash_are_reported(write):
    (found,) = check(with_variants(write, a="set low = 2", b="", c="set low = 3"))
    assert found.code == "clash"
    assert found.message.startswith("`a` and `c` cannot be combined.")


def test_a_check_that_only_a_pair_breaks_shows_both_causes(write):
    (found,) = check(with_variants(write, a="set low = 5", b="set high = 5"))
    assert (found.code, [note.span.source.variant for note in found.notes]) == ("check-failed", ["a", "b"])


def test_a_pair_that_is_excluded_is_not_reported(write):
    assert check(with_variants(write, a="set low = 2", b='excludes "a"\nset low = 3')) == []


def test_excluding_a_variant_that_is_not_there(write):
    assert [found.code for found in check(with_variants(write, a='excludes "z"'))] == ["missing-target"]


def test_with_a_variant_named_the_others_are_left_alone(write):
    assert check(with_variants(write, a="set low = 2", b="nonsense"), "a") == []


def test_the_layout_of_examples_is_checked(write):
    (found,) = check(write(RULES, {"examples/e.yaml": "- name: A\n  run: low\n  expct: 1"}))
    assert (found.code, found.line) == ("bad-layout", 3)


def test_a_fault_inside_a_check_is_reported(write):
    (found,) = check(write('check "Divides":\n    for n in [0]: require 1 / n > 0, "No."'))
    assert (found.code, found.line) == ("divide-by-zero", 2)


def test_loops_too_deep_to_compile_are_found_in_a_rule_that_nothing_runs(write):
    clauses = " ".join(f"for a{number} in [1, 2]" for number in range(10))
    loops = "".join("    " * depth + f"for b{depth} in [1, 2]:\n" for depth in range(1, 15))
    rules = f"rule inner(n: whole = count([1 {clauses}])): pass\nrule outer():\n{loops}{'    ' * 15}inner()"
    assert [found.message for found in check(write(rules))] == ["There are too many loops inside loops here."]
