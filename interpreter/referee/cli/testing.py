"""`referee test`."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from referee.cli import options
from referee.cli.output import complain, diagnostic_json, paint, print_json
from referee.content.folders import Place, variants_of
from referee.diagnostics import Diagnostic, RefereeError

if TYPE_CHECKING:
    from referee.playtest.suites import Outcome


@click.command("test")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@options.max_steps
@options.loads_ruleset
def test_command(
    paths: tuple[str, ...], max_steps: int, variants: tuple[str, ...], settings: dict[str, str], as_json: bool
) -> None:
    """Run the examples.

    Each of a ruleset's own variants runs its examples and the ruleset's.

    \b
    referee test my-game
    """
    results = []
    for place in options.rulesets_in(paths):
        for title, outcomes in _suites(place, variants, settings, max_steps):
            results += [(title, outcome) for outcome in outcomes]
            if not as_json:
                _show(title, outcomes)
    failed = sum(bool(outcome.failures) for _, outcome in results)
    if as_json:
        examples = [
            {
                "ruleset": title,
                "name": name,
                "passed": not failures,
                "diagnostics": list(map(diagnostic_json, failures)),
            }
            for title, (name, failures) in results
        ]
        print_json({"passed": len(results) - failed, "failed": failed, "examples": examples})
    else:
        print(
            paint(
                f"{len(results) - failed} passed, {failed} failed",
                "error" if failed or not results else "good",
            )
        )
    if not results:
        help = "Add a list of cases in `examples/NAME.yaml`, in the ruleset's folder."
        complain([Diagnostic("not-found", "There are no examples to run.", help=help)])
    sys.exit(1 if failed or not results else 0)


def _suites(
    place: Place, variants: tuple[str, ...], settings: dict[str, str], max_steps: int
) -> Iterator[tuple[str, list["Outcome"]]]:
    from referee import pipeline
    from referee.playtest.suites import Outcome, run_suite

    stacks: list[list[str | Place]] = [list(variants)]
    stacks += [] if variants else [[variant] for variant in variants_of(place).values()]
    for stack in stacks:
        try:
            outcomes = list(run_suite(pipeline.load(place, stack, settings), max_steps))
        except RefereeError as error:
            outcomes = [Outcome("The rules load", error.diagnostics)]
        yield (
            " with ".join([place.name, *(each if isinstance(each, str) else each.name for each in stack)]),
            outcomes,
        )
        if stack is stacks[0] and any(outcome.failures for outcome in outcomes):
            return  # each variant would only repeat these failures


def _show(title: str, outcomes: list["Outcome"]) -> None:
    failed = [outcome for outcome in outcomes if outcome.failures]
    for outcome in failed:
        print(paint("FAILED", "error"), paint(outcome.name, "strong"))
        complain(outcome.failures)
    print(paint(f"{title}: {len(outcomes) - len(failed)} of {len(outcomes)} examples pass", ""))
