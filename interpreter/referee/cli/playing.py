"""`referee play`."""

import contextlib
import sys

import click

from referee.cli import options
from referee.cli.output import paint, print_json, wrapped


@click.command("play")
@click.argument("ruleset")
@options.players
@click.option(
    "--bots", metavar="all|NAMES", help="The seats that the computer plays. `all` includes the host."
)
@options.seed
@options.max_steps
@options.loads_ruleset
def play_command(
    ruleset: str,
    players: str | None,
    bots: str | None,
    seed: int | None,
    max_steps: int,
    variants: tuple[str, ...],
    settings: dict[str, str],
    as_json: bool,
) -> None:
    """Play a game in the terminal.

    \b
    referee play boarding-party --players ann,bob --bots bob,host
    """
    from referee import pipeline
    from referee.cli.terminal import Quit, Terminal
    from referee.compiler.image import Mode
    from referee.game.launch import PLAY
    from referee.game.match import Match, Setup
    from referee.game.seating import bot_names, seat_names
    from referee.game.session import key_for
    from referee.runtime.printing import plain, say

    build = pipeline.load(ruleset, variants, settings)
    names = seat_names(build.image(Mode.TABLE).program, players)
    match = Match(build, Setup(PLAY, "", names, bot_names(names, bots), key_for(seed), max_steps))
    with contextlib.suppress(Quit):
        Terminal(match, sys.stderr if as_json else sys.stdout).play()
    result = match.session.result
    if as_json:
        print_json({"value": plain(result)} if match.session.over else {"over": False})
    elif match.session.over:
        print(
            paint(
                wrapped("The game is over." if result is None else f"The game is over: {say(result)}."),
                "strong",
            )
        )
