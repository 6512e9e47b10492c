"""`referee check`."""

import sys

import click

from referee.cli import options
from referee.cli.output import complain, diagnostic_json, paint, print_json
from referee.diagnostics import RefereeError, Report, counted, listed


@click.command("check")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", help="How to print the result.")
@options.max_steps
@options.loads_ruleset
def check_command(
    paths: tuple[str, ...],
    strict: bool,
    form: str,
    max_steps: int,
    variants: tuple[str, ...],
    settings: dict[str, str],
    as_json: bool,
) -> None:
    """Find every fault that can be known without playing.

    A ruleset's own variants are checked too, alone and in pairs.

    \b
    referee check my-game --strict
    """
    from referee.playtest.checks import check_ruleset

    report = Report()
    places = []
    try:
        places = options.rulesets_in(paths)
        for place in places:
            report.add(*check_ruleset(place, variants, settings, max_steps))
    except RefereeError as error:
        report.add(*error.diagnostics)
    found = report.diagnostics
    errors = sum(each.severity == "error" for each in found)
    if as_json or form == "json":
        print_json({"diagnostics": [diagnostic_json(each) for each in found]})
    elif found:
        complain(found, sys.stdout)
        counts = [counted(n, noun) for n, noun in ((errors, "error"), (len(found) - errors, "warning")) if n]
        print(paint(f"{listed(counts)}.", "error" if errors else "warning"))
    else:
        print(paint(f"No faults in {listed(place.name for place in places)}.", "good"))
    sys.exit(1 if errors or (strict and found) else 0)
