"""Distributions for the terminal: a bar chart of one, or a table of several side by side."""

import math
from collections.abc import Iterator
from fractions import Fraction

from referee.cli.output import paint, width
from referee.diagnostics import shorten
from referee.odds.exact import Probability
from referee.playtest.measures import Measure, chance_in, fits_a_float, outcomes_of
from referee.playtest.simulation import Simulation, interval

_MOST_ROWS = 60
_TOO_RARE_TO_PRINT = 0.00005
_LONGEST_FRACTION = 10**9


def percent(chance: Probability) -> str:
    if 0 < chance < _TOO_RARE_TO_PRINT:
        return "<0.01%"
    return ">99.99%" if 0.99995 <= chance < 1 - 1e-12 else f"{float(chance):.2%}"


def figure(number: Probability) -> str:
    """A short fraction in full, and a long one as a decimal."""
    if isinstance(number, Fraction) and number.denominator < _LONGEST_FRACTION:
        return str(number) if number.denominator == 1 or abs(number) > 1e15 else f"{number} ({float(number):.4g})"
    return f"{float(number):.6g}" if fits_a_float(number) else str(round(number))


def bar_chart(measure: Measure) -> Iterator[str]:
    source, chances = measure.source, measure.chances
    is_numeric = all(outcome.is_number for outcome in chances)
    shown = set(sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST_ROWS])
    if len(chances) > _MOST_ROWS:
        shown = {outcome for outcome in shown if chances[outcome] >= _TOO_RARE_TO_PRINT} or shown
    counts = dict(source.outcomes) if isinstance(source, Simulation) else {}
    rows, at_least = [], sum(chances.values())
    for outcome, chance in chances.items():
        if outcome in shown:
            row = {"outcome": shorten(outcome.text, 40), "chance": percent(chance)}
            if isinstance(source, Simulation):
                low, high = interval(counts[outcome], source.games)
                row |= {"95% interval": f"{low:.2%} to {high:.2%}", "games": f"{counts[outcome]:,}"}
            elif isinstance(chance, Fraction):
                row["exactly"] = str(chance) if chance.denominator < _LONGEST_FRACTION else f"{float(chance):.9g}…"
            rows.append((row | ({"at least": percent(at_least)} if is_numeric else {}), chance))
        at_least -= chance
    if rows:
        header, *lines = _aligned([list(rows[0][0]), *(list(row.values()) for row, _ in rows)])
        yield paint(header, "faint")
        room, tallest = max(10, width() - len(header) - 2), max(chance for _, chance in rows) or 1
        for line, (_, chance) in zip(lines, rows, strict=True):
            yield f"{paint(line, '')}  {paint(_bar(float(chance / tallest) * min(room, 40)), 'frame')}".rstrip()
    if hidden := [chance for outcome, chance in chances.items() if outcome not in shown]:
        yield f"… and {len(hidden):,} rarer outcomes, {percent(sum(hidden))} in all. --json and --csv list them."
    if (mean := measure.mean) is not None:
        yield f"Mean: {figure(mean)}{_margin_of_mean(measure, mean)}"


def side_by_side(measures: list[Measure], with_change: bool = False) -> Iterator[str]:
    columns = [chance_in(measure) for measure in measures]
    outcomes = outcomes_of(measures)
    shown = set(sorted(outcomes, key=lambda each: -max(column(each) for column in columns))[:_MOST_ROWS])
    rows = [["outcome", *(measure.label for measure in measures), *["change, in points"] * with_change]]
    for outcome in (outcome for outcome in outcomes if outcome in shown):
        chances = [column(outcome) for column in columns]
        change = [f"{float(chances[-1] - chances[0]) * 100:+.2f}"] * with_change
        rows.append([shorten(outcome.text, 40), *map(percent, chances), *change])
    means = [mean for measure in measures if (mean := measure.mean) is not None and fits_a_float(mean)]
    if len(means) == len(measures):
        rows.append(
            ["mean", *(f"{float(mean):.4g}" for mean in means), *[f"{float(means[-1] - means[0]):+.4g}"] * with_change]
        )
    header, *lines = _aligned(rows)
    yield paint(header, "faint")
    yield from (paint(line, "") for line in lines)
    if len(outcomes) > len(shown):
        yield f"… and {len(outcomes) - len(shown):,} rarer outcomes, which --json lists."


def _margin_of_mean(measure: Measure, mean: Probability) -> str:
    source = measure.source
    if not isinstance(source, Simulation) or any(abs(outcome.data) > 1e100 for outcome in measure.chances):
        return ""
    finished = sum(count for _, count in source.outcomes)
    squares = sum(count * float(outcome.data - mean) ** 2 for outcome, count in source.outcomes)
    return f" ± {1.96 * math.sqrt(squares / (finished - 1) / finished):.2g}" if finished > 1 else ""


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]


def _bar(length: float) -> str:
    whole, eighths = divmod(round(length * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()
