"""`referee odds`."""

from typing import Any

import click

from referee.cli import options, results
from referee.cli.measuring import builds, shared_options, show, subject
from referee.playtest.measures import Measure, odds_of


@click.command("odds", context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, required=True, metavar="[RULESET] EXPR")
@click.option("--float", "in_floats", is_flag=True, help="Use floating point, which is quicker for long fractions.")
@options.max_states
@shared_options
def odds_command(words: tuple[str, ...], in_floats: bool, max_states: int, **shared: Any) -> None:
    """Give the exact odds of any expression.

    \b
    referee odds 4d6kh3
    referee odds boarding-party "firefight(22, 61, 60, 20, 65, 50)"
    """
    ruleset, expression = subject(words, shared)
    measures = [
        Measure.of(label, odds_of(build, expression, shared["players"], not in_floats, shared["max_steps"], max_states))
        for label, build in builds(ruleset, shared)
    ]
    if show(expression, measures, shared):
        results.print_caveats(measures)
