"""`referee import`."""

import sys
from math import inf
from typing import TYPE_CHECKING, Any

import click

from referee.cli import options
from referee.cli.output import diagnostic_json, paint, print_diagnostics, print_json
from referee.diagnostics import RefereeError, Report, counted, printable, shell_path

if TYPE_CHECKING:
    from referee.importing.importer import Imported


@click.command("import")
@click.argument("file", type=options.path)
@click.option("--into", required=True, type=options.path, metavar="RULESET", help="The ruleset's folder.")
@options.as_json
def import_command(file: str, into: str, as_json: bool) -> None:
    """Turn roll tables into lookups.

    FILE is Markdown, CSV, or a Foundry VTT export in JSON or YAML. Nothing is overwritten.

    \b
    referee import encounters.md --into my-game
    """
    from referee.importing.importer import import_file
    from referee.importing.writing import signature

    report = Report()
    imported = []
    try:
        imported = import_file(file, into, report)
    except RefereeError as error:
        report.add(*error.diagnostics)
    found = sorted(report.diagnostics, key=lambda each: each.severity == "error")
    if as_json:
        print_json({"tables": list(map(_json, imported)), "diagnostics": list(map(diagnostic_json, found))})
    else:
        print_diagnostics(found)
        for name, _, chart, files in imported:
            print(paint(signature(name, chart), "strong"))
            print(printable(f"    {counted(len(chart.rows), 'row')}, in {' and '.join(files)}"))
            if chart.roll:
                print(printable(f'    referee run {shell_path(into)} "{name}({chart.roll})"'))
    sys.exit(0 if imported else 1)


def _json(table: "Imported") -> dict[str, Any]:
    def ends(interval: tuple[float, float]) -> list[float | None]:
        return [None if abs(end) == inf else end for end in interval]

    return {
        "name": table.name,
        "title": table.title,
        "range": ends(table.chart.bounds),
        "roll": table.chart.roll or None,
        "rows": len(table.chart.rows),
        "gaps": [ends(gap) for gap in table.chart.gaps],
        "files": table.files,
    }
