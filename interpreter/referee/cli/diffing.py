"""`referee diff`."""

from typing import TYPE_CHECKING

import click

from referee.cli import options
from referee.cli.output import paint, print_json, wrapped
from referee.diagnostics import shorten

if TYPE_CHECKING:
    from referee.playtest.diff import Difference

_MOST_SHOWN = 40


@click.command("diff")
@click.argument("ruleset")
@options.max_steps
@options.loads_ruleset
def diff_command(
    ruleset: str, max_steps: int, variants: tuple[str, ...], settings: dict[str, str], as_json: bool
) -> None:
    """Say what a house rule changes.

    \b
    referee diff boarding-party --with smooth-chart
    """
    from referee import pipeline
    from referee.playtest.diff import SECTIONS, differences

    if not variants and not settings:
        raise click.UsageError("Say what to compare with, by --with VARIANT or --set NAME=VALUE.")
    found = differences(pipeline.load(ruleset), pipeline.load(ruleset, variants, settings), max_steps)
    sections = {section: [each for each in found if each.section == section] for section in SECTIONS}
    if as_json:
        print_json({section: [each.plain() for each in listed] for section, listed in sections.items()})
        return
    blocks = []
    for section, listed in sections.items():
        more = [f"  … and {len(listed) - _MOST_SHOWN} more, which --json lists."] * (len(listed) > _MOST_SHOWN)
        if listed:
            blocks.append("\n".join([paint(section.capitalize(), "frame"), *map(_line, listed[:_MOST_SHOWN]), *more]))
    print("\n\n".join(blocks) or "Nothing changes.")


def _line(difference: "Difference") -> str:
    section, change, name, before, after, span, doc = difference
    before, after = (value and shorten(value, 60 if section != "examples" else 200) for value in (before, after))
    if section == "examples":
        text, doc = name, f"{after} {doc}"
    elif change == "changed":
        text = f"{name} is {after}, and was {before}"
    elif change == "removed":
        text = f"{name} is removed"
    else:
        text = f"new: {name}" + (f": {after}" if after else "")
    lines = [f"  {paint(text, '')}  {paint(str(span or 'set for this run'), 'faint')}"]
    return "\n".join(lines + [wrapped(" ".join(doc.split()), "      ")] * bool(doc))
