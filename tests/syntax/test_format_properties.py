"""Whatever is written, `fmt` keeps its tree and its comments, and settles on one layout."""

import re
from collections import defaultdict
from importlib.resources import files
from pathlib import Path
from random import Random

import lark
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.content.decoding import tidy
from referee.content.rewriting import formatted_as_written
from referee.diagnostics import RefereeError, Report, Source
from referee.syntax import tree
from referee.syntax.parser import file_doc, parse_file
from referee.syntax.words import STATEMENT_WORDS

BUNDLED = sorted((Path(__file__).parents[2] / "rulesets").rglob("*.rules"))
GRAMMAR = lark.Lark(
    (files("referee.syntax") / "grammar.lark").read_text(), parser="lalr", lexer="basic", start="declaration"
)
SPELLINGS = {
    **{terminal.name: [terminal.pattern.value] for terminal in GRAMMAR.terminals},
    **{name: [name] for name in ("_NL", "_INDENT", "_DEDENT", "_OPEN_TEXT", "_CLOSE_TEXT")},
    "NAME": ["a", "Big", "é_1", "die", "up", "view", "dX"],
    "ARGUMENT_NAME": ["size", "from", "d6"],
    "NUMBER": ["0", "12", "1.50"],
    "DICE": ["d6", "4d6kh3", "d%", "2d6!", "3dFudge"],
    "DIE_AFTER_COUNT": ["_COUNTED d6", "_COUNTED dFudge"],
    "TEXT_PART": ["a  ,b", " # no ", '\\"', "\\{", "("],
    "_OPEN_FILL": ["{"],
    "_CLOSE_FILL": ["}"],
}
RULES = defaultdict(list)
for each in GRAMMAR.rules:
    RULES[each.origin.name].append(each)
LENGTHS = dict.fromkeys(SPELLINGS, 1)
COMMENTS = ["#¶", "# ¶  a=1,(", '## ¶ "', "### ¶", "# allow: unused ¶"]
SEEDS = st.integers(0, 2**32)


def least_length(rule):
    return sum(LENGTHS.get(symbol.name, 999) for symbol in rule.expansion)


for _ in RULES:
    LENGTHS |= {name: min(map(least_length, rules)) for name, rules in RULES.items()}


def derived(symbol, room, random, used):
    """Tokens drawn from the grammar itself, so that a new form is covered as soon as it is added."""
    if symbol in SPELLINGS:
        return [random.choice(SPELLINGS[symbol])]
    fitting = [rule for rule in RULES[symbol] if least_length(rule) <= max(room, LENGTHS[symbol])]
    # Most levels of an expression must pass straight through, or there would be no room left for the innermost.
    weights = [6 if len(rule.expansion) == 1 and not rule.expansion[0].is_term else 1 for rule in fitting]
    (rule,) = random.choices(fitting, weights)
    used.add(rule)
    spare = (room - least_length(rule)) // max(1, sum(not part.is_term for part in rule.expansion))
    tokens = [word for part in rule.expansion for word in derived(part.name, LENGTHS[part.name] + spare, random, used)]
    if symbol == "text":
        return ['"' + " ".join(tokens[1:-1]).replace(" _COUNTED ", "") + '"']
    return tokens


def generated(seed, used):
    random, tokens = Random(seed), []
    for _ in range(6):
        rules = set()
        declaration = derived("declaration", random.choice([8, 30, 90]), random, rules)
        if parsed(spelled(declaration, 0, 0)):  # a few fall foul of the keywords' precedence
            tokens += declaration
            used |= rules
    return tokens


def tokens_of(text):
    lexemes, tokens, texts = [], [], []
    parse_file(Source("a", text), Report(), lexemes)
    for lexeme in lexemes:
        if lexeme.kind == "_OPEN_TEXT":
            texts.append(lexeme.start)
        elif lexeme.kind == "_CLOSE_TEXT":
            start = texts.pop()
            tokens += [] if texts else [text[start : lexeme.end]]
        elif not texts:
            word = lexeme.kind if lexeme.kind in ("_NL", "_INDENT", "_DEDENT") else lexeme.text
            tokens.append(f"_COUNTED {word}" if lexeme.kind == "DIE_AFTER_COUNT" else word)
    return tokens


def spelled(tokens, lines_seed, spaces_seed):
    """The first seed places the line breaks and comments, and the second the spaces and indents."""
    lines, spaces = Random(lines_seed), Random(spaces_seed)

    def gap(least=0):
        return "".join(spaces.choices(" \t", [5, 1], k=spaces.choice([least, least, 1, 3])))

    def line_break(margin):
        text = gap() + lines.choice(COMMENTS) * (lines.random() < 0.2) + gap() + "\n"
        while lines.random() < 0.3:
            text += (
                margin + lines.choice(COMMENTS) + "\n"
                if lines.random() < 0.6
                else (gap() + "\n") * spaces.randint(1, 3)
            )
        return text + margin

    text, margins, brackets, previous, first = line_break(""), [""], 0, "_NL", True
    for token in tokens:
        if token == "_INDENT":
            margins.append(margins[-1] + spaces.choice([" ", "  ", "    ", "\t", "       "]))
        elif token == "_DEDENT":
            margins.pop()
        elif token == "_NL":
            previous = token
        else:
            may_break = previous in (",", "|", "=", "+=", "and", "or", "then", "*") or token in ("and", "then", "|")
            if previous == "_NL":
                text += line_break(margins[-1])
            elif token.startswith("_COUNTED"):
                token = token.split()[1]
            elif (brackets or (may_break and token != ":")) and lines.random() < 0.15:
                text += line_break(margins[-1] + gap(1))
            else:
                signs = sum(not re.match(r'[\w"%!]', end) for end in (previous[-1], token[0]))
                may_touch = signs == 1 or previous in "([{,:" or token in ")]},:"
                text += gap(0 if may_touch and not first and previous not in STATEMENT_WORDS else 1)
            text += token
            brackets += (token in "([{") - (token in ")]}")
            first, previous = previous == "_NL" and len(margins) == 1, token
    return text + line_break("") if lines.random() < 0.7 else text


def parsed(text):
    def shape(part):
        if isinstance(part, tree.Node):
            return type(part).__name__, [(name, shape(value)) for name, value in vars(part).items() if name != "span"]
        return list(map(shape, part)) if isinstance(part, list | tuple) else repr(part)

    source, report = Source("a", text), Report()
    declarations = parse_file(source, report)
    return None if report.errors else (shape(declarations), file_doc(source))


def comments(text):
    """Each comment, with the code on its line."""
    return [
        ("".join(code.split()), comment.rstrip()) for code, comment in re.findall(r"(?m)^(.*?)(#[^\"¶\n]*¶.*)", text)
    ]


def fmt(text):
    return formatted_as_written("a", text)


def assert_kept(tokens, lines_seed, spaces_seed):
    text = spelled(tokens, lines_seed, spaces_seed)
    result = fmt(text)
    assert parsed(result) == parsed(text)
    assert comments(result.replace("# no", "no")) == comments(text.replace("# no", "no"))
    assert fmt(result) == result
    assert fmt(spelled(tokens, lines_seed, spaces_seed + 1)) == result
    assert not re.search(r"\t|[ ]\n|\n\n\n|\A\n|\n\n\Z|[^\n]\Z|(?m:^(?:    )* {1,3}\S)", result)


def test_the_generated_programs_use_the_whole_grammar():
    used = set()
    for seed in range(1000):
        generated(seed, used)
        if {form(rule) for rule in GRAMMAR.rules} == set(map(form, used)):
            break
    assert {form(rule) for rule in GRAMMAR.rules} - set(map(form, used)) == set()


def form(rule):
    words = frozenset(symbol.name for symbol in rule.expansion if symbol.is_term and symbol.name != "COMMA")
    return str(rule.alias or rule.origin.name).rstrip("_0123456789"), words


@settings(max_examples=200)
@given(SEEDS, SEEDS, SEEDS)
def test_generated_programs(seed, lines_seed, spaces_seed):
    assert_kept(generated(seed, set()), lines_seed, spaces_seed)


@settings(max_examples=40)
@given(st.sampled_from(BUNDLED), SEEDS, SEEDS)
def test_scrambled_bundled_rules(path, lines_seed, spaces_seed):
    assert_kept(tokens_of(path.read_text(encoding="utf-8")), lines_seed, spaces_seed)


STRAYS = [*'()[]{}:,."=-+|#\\\n\t\r\f\xa0\u200b\u2028\u3000\ufeff', "", "    ", "\n  ", "##", "e\u0301", "d6", "bot "]


@settings(max_examples=400)
@given(st.sampled_from(BUNDLED), SEEDS)
def test_half_typed_text_is_formatted_or_has_a_syntax_error(path, seed):
    random = Random(seed)
    text = path.read_text(encoding="utf-8")[: random.randrange(1, 1500)]
    if random.random() < 0.7:
        text = text.rpartition("\n\n")[0]
    for _ in range(random.randrange(4)):
        at = random.randint(0, len(text))
        text = text[:at] + random.choice(STRAYS) + text[at + random.randrange(2) :]
    if (before := parsed(tidy(text))) is None:
        with pytest.raises(RefereeError) as raised:
            formatted_as_written("a", text)
        assert {each.code for each in raised.value.diagnostics} <= {"syntax", "reserved-word"}
    else:
        result = formatted_as_written("a", text)
        assert parsed(tidy(result)) == before
        assert formatted_as_written("a", result) == result
