"""`referee new`."""

import click

from referee.cli import options
from referee.cli.output import paint, print_json
from referee.diagnostics import shell_path

_PURPOSES = {
    "ruleset.yaml": "its title, and what else it says of itself",
    "tables": "a table",
    "examples": "what should happen; `referee test` checks that it does",
    "variants": "a house rule",
    ".github": "checks it on GitHub",
}


@click.command("new")
@click.argument("folder", type=options.path)
@click.option(
    "--extends", type=options.path, metavar="RULESET", help="Begin house rules for this game, and not a new game."
)
@options.as_json
def new_command(folder: str, extends: str | None, as_json: bool) -> None:
    """Begin a game, or house rules, in a new folder.

    It works as it is, and is yours to change. Nothing is overwritten.

    \b
    referee new my-game
    referee new my-rules --extends boarding-party
    """
    from referee.starter.creating import create

    place, written, kept = create(folder, extends)
    if as_json:
        print_json({"folder": place.label, "written": written, "kept": kept})
        return
    purposes = {
        path: "rules" if path.endswith(".rules") and "/" not in path else _PURPOSES.get(path.split("/")[0])
        for path in written
    }
    shown = {path: purpose for path, purpose in purposes.items() if purpose}
    print(paint(f"Made {place.label}:", "good"))
    for path in sorted(shown, key=lambda path: (path.startswith("."), "/" in path, path.endswith(".rules"), path)):
        print(f"  {path:{max(map(len, shown))}}  {paint(shown[path], 'faint')}")
    for path in kept:
        print(f"  {path} was there already, and is unchanged.")
    name = shell_path(place.label)
    print("\nTry:")
    for command in ("play", "list", "test --watch"):
        print(paint(f"  referee {command} {name}", "strong"))
