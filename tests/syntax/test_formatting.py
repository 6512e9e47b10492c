"""The one layout, case by case."""

import pytest

from referee.content.rewriting import formatted_as_written
from referee.diagnostics import RefereeError, Source
from referee.syntax import formatting, layout
from referee.syntax.parser import file_doc


def fmt(text):
    return formatted_as_written("a.rules", text)


@pytest.mark.parametrize(
    ("written", "wanted"),
    [
        ("let a=1 .. 6", "let a = 1..6"),
        ("let a=- 1-- b*+ 2", "let a = -1 - -b * +2"),
        ("let a=roll( n+1 )d6+2d6kh1", "let a = roll (n + 1)d6 + 2d6kh1"),
        ("let a=d6!=3", "let a = d6 != 3"),
        ("let a=d6!==3", "let a = d6! == 3"),
        ("let a=f ( a ,b :1 , ) [ 0 ] . c", "let a = f(a, b: 1,)[0].c"),
        ("let a=not(b)and{ 1 :[ ] }", "let a = not (b) and {1: []}"),
        ("let a=b/2 rounded  down-1", "let a = b / 2 rounded down - 1"),
        ("let a=if b then-1 else(2)", "let a = if b then -1 else (2)"),
        ("let a=from (to)-by [1]", "let a = from(to) - by[1]"),
        ('let a="x  #{ 1+f( "y ,z" ) }\\" "+b . "c  d"', 'let a = "x  #{ 1+f( "y ,z" ) }\\" " + b."c  d"'),
        ("kind K=a|b", "kind K = a | b"),
        ("state Player . a :map of K to-3 .. 3", "state Player.a: map of K to -3..3"),
        ("lookup f (a:rule (b:K)->K)->list of(K)", "lookup f(a: rule(b: K) -> K) -> list of (K)"),
        ('view (p:Player) :show"a":1', 'view(p: Player): show "a": 1'),
        ("rule f():bot(1)", "rule f(): bot(1)"),
        ("rule f():bot  (1)", "rule f(): bot (1)"),
        ("rule f():bot#why", "rule f(): bot  #why"),
        ("let a = 1 otherwise 2# allow: no-effect \t", "let a = 1 otherwise 2  # allow: no-effect"),
    ],
)
def test_spaces(written, wanted):
    assert fmt(written) == wanted + "\n"


LAID_OUT = """\
## The file.

let a = 1
# let b = 2

kind K = a
    | b

## Documents f.
rule f(a: whole,
        b: whole):
    if a
            and b:
        pass

    ask host for c as flag: "a" +
            "b"
        bot yes
    give [
        # first
        g(
            a: if a then 1
                else 2,
        )
        for a in b
        if a
            and b
        # last
    ]

rule g(
    a: whole,
):
    give (
        a
        or b
    )
"""


def test_blocks_and_continuation_lines():
    narrow = "".join(
        " " * ((len(line) - len(line.lstrip(" "))) // 4) + line.lstrip(" ") for line in LAID_OUT.splitlines(True)
    )
    for text in (LAID_OUT, narrow, LAID_OUT.replace("    ", "\t"), LAID_OUT.replace("\n\n", " \n\n \n\n")):
        assert fmt(text) == LAID_OUT


@pytest.mark.parametrize(
    ("written", "wanted"),
    [
        ("", ""),
        (" \n\n\t", ""),
        ("\n\n  # alone", "# alone\n"),
        ("let a = 1\n# f\nrule f():\n pass\nlet b = 1", "let a = 1\n\n# f\nrule f():\n    pass\n\nlet b = 1\n"),
        ("rule f():\n pass\n # foot\n# next\nlet a = 1", "rule f():\n    pass\n    # foot\n\n# next\nlet a = 1\n"),
        ("rule f():\n pass\n ## a\nlet a = 1", "rule f():\n    pass\n\n## a\nlet a = 1\n"),
        ("rule f():\n pass\n ## not a\n\nlet a = 1", "rule f():\n    pass\n    ## not a\n\nlet a = 1\n"),
        ("rule f():\n if a:\n  pass\n  # if\n # f", "rule f():\n    if a:\n        pass\n        # if\n    # f\n"),
        ("rule f():\n# one\n pass\n      # two\n pass", "rule f():\n    # one\n    pass\n    # two\n    pass\n"),
        ("record R:\n## a\n a:K\n ## b\n\n b:K", "record R:\n    ## a\n    a: K\n    ## b\n\n    b: K\n"),
    ],
)
def test_comments_and_blank_lines(written, wanted):
    assert fmt(written) == wanted


@pytest.mark.parametrize(
    ("written", "doc"),
    [
        ("## A\n## game.\n\n\n\nrule f():\n pass", "A game."),
        ("## A rule.\nrule f():\n pass", ""),
        ("## A setting.\nsetting a = 1", ""),
        ('extends "a"\n## A change.\nafter f:\n pass', "A change."),
        ("  ## A change.\n  set\ta=1", "A change."),
        ("## A game.", "A game."),
    ],
)
def test_what_describes_the_file_still_does(written, doc):
    assert file_doc(Source("a", written)) == file_doc(Source("a", fmt(written))) == doc


def test_every_syntax_error_is_raised():
    with pytest.raises(RefereeError) as raised:
        fmt("let a =\nlet b = 1\nlet c = (")
    assert [(each.code, each.line) for each in raised.value.diagnostics] == [("syntax", 1), ("syntax", 3)]


@pytest.mark.parametrize(
    ("old", "new"),
    [("# why", ""), ("1", "2"), ('"a b"', '"ab"'), ("=", ""), ("## b", "## b\n")],
    ids=["comment", "number", "text", "syntax", "doc"],
)
def test_a_layout_that_changes_anything_is_refused(monkeypatch, old, new):
    def faulty(text, lexemes):
        return [[(space, word.replace(old, new)) for space, word in line] for line in layout.lay_out(text, lexemes)]

    monkeypatch.setattr(formatting, "lay_out", faulty)
    with pytest.raises(RefereeError) as raised:
        fmt('let a = 1  # why\n## b\nlet b = "a b"\n')
    assert [each.code for each in raised.value.diagnostics] == ["internal"]
