"""Generated expressions, written with the fewest brackets, against the same sums done in Python."""

import math
import operator
from fractions import Fraction
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

from support import assert_fails, assert_gives

RULES = "rule same(n: whole) -> whole: give n"

LOOSEST, SUM, PRODUCT, SIGNED, ATOM = range(5)
OPERATORS = {
    "+": (SUM, operator.add),
    "-": (SUM, operator.sub),
    "*": (PRODUCT, operator.mul),
    "/": (PRODUCT, operator.truediv),
    "mod": (PRODUCT, operator.mod),
}
ROUNDINGS = {
    "down": math.floor,
    "up": math.ceil,
    "toward zero": math.trunc,
    "to nearest": lambda value: math.floor(value + Fraction(1, 2)),
}
COMPARISONS = {"<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne, ">": operator.gt}


class Term(NamedTuple):
    text: str
    binding: int
    value: Fraction | None  # None if it divides by zero

    def at(self, binding):
        return self.text if self.binding >= binding else f"({self.text})"


def worked_out(function, *terms):
    values = [term.value for term in terms]
    try:
        return None if None in values else Fraction(function(*values))
    except ZeroDivisionError:
        return None


def number(value, form):
    return Term(form.format(value), ATOM, Fraction(f"{value}.5" if "." in form else value))


def binary(sign, left, right):
    binding, function = OPERATORS[sign]
    return Term(f"{left.at(binding)} {sign} {right.at(binding + 1)}", binding, worked_out(function, left, right))


def rounded(way, term):
    return Term(f"{term.at(PRODUCT)} rounded {way}", PRODUCT, worked_out(ROUNDINGS[way], term))


def negated(term):
    return Term(f"-{term.at(SIGNED)}", SIGNED, worked_out(operator.neg, term))


def extreme(function, terms):
    text = f"{function.__name__}({', '.join(term.text for term in terms)})"
    return Term(text, ATOM, worked_out(function, *terms))


def total(terms):
    text = f"sum(x for x in [{', '.join(term.text for term in terms)}])"
    return Term(text, ATOM, worked_out(lambda *values: sum(values), *terms))


def conditional(sign, left, right, then, otherwise):
    holds = worked_out(COMPARISONS[sign], left, right)
    text = f"if {left.at(SUM)} {sign} {right.at(SUM)} then {then.text} else {otherwise.text}"
    return Term(text, LOOSEST, None if holds is None else (then if holds else otherwise).value)


def compound(terms):
    several = st.lists(terms, min_size=2, max_size=3)
    operation = st.builds(binary, st.sampled_from(list(OPERATORS)), terms, terms)
    return st.one_of(
        operation,
        st.builds(rounded, st.sampled_from(list(ROUNDINGS)), operation),
        st.builds(negated, terms),
        st.builds(extreme, st.sampled_from([min, max]), several),
        st.builds(total, several),
        st.builds(conditional, st.sampled_from(list(COMPARISONS)), terms, terms, terms, terms),
    )


NUMBERS = st.builds(
    number, st.sampled_from([1, 2, 3, 7, 0, 10, 2**30, 10**20]), st.sampled_from(["{}", "same({})", "{}.5"])
)


@settings(max_examples=200)
@given(st.recursive(NUMBERS, compound, max_leaves=12))
def test_arithmetic_agrees_with_python(rules, term):
    if term.value is None:
        assert_fails(rules, term.text, "divide-by-zero")
    else:
        assert_gives(rules, term.text, int(term.value) if term.value.denominator == 1 else term.value)
