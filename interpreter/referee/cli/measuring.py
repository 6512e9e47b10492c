"""`referee odds` and `referee simulate`."""

import re
import sys
from collections.abc import Iterator
from typing import Any

import click

from referee import pipeline
from referee.cli import options, results
from referee.cli.charts import bar_chart, side_by_side
from referee.cli.output import print_json
from referee.cli.progress import progress_bar
from referee.content.folders import is_ruleset
from referee.diagnostics import counted
from referee.game.launch import PLAY
from referee.playtest.measures import Measure, odds_of
from referee.playtest.simulation import Simulation, simulate
from referee.playtest.workers import Workers

Sweep = tuple[str, list[str]]

_LONGEST_SWEEP = 200


def _sweep(context: click.Context, parameter: click.Parameter, text: str | None) -> Sweep | None:
    if text is None:
        return None
    name, _, values = (part.strip() for part in text.partition("="))
    ends = re.fullmatch(r"(-?[0-9]{1,9})\s*\.\.\s*(-?[0-9]{1,9})", values)
    listed = range(int(ends[1]), int(ends[2]) + 1) if ends else [each.strip() for each in values.split(",") if each]
    if not name or not 0 < len(listed) <= _LONGEST_SWEEP:
        raise click.BadParameter(f"write it as NAME=1..10 or NAME=a,b,c, with at most {_LONGEST_SWEEP} values.")
    return name, [str(value) for value in listed]


def _shared_options(command: options.Command) -> options.Command:
    for option in (
        options.loads_ruleset,
        options.max_steps,
        options.players,
        options.plot,
        click.option("--csv", "as_csv", is_flag=True, help="Print the result as CSV."),
        click.option("--sweep", callback=_sweep, metavar="NAME=1..10", help="Try each of these values of a setting."),
    ):
        command = option(command)
    return command


@click.command("odds", context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, required=True, metavar="[RULESET] EXPR")
@click.option("--float", "in_floats", is_flag=True, help="Use floating point, which is quicker for long fractions.")
@options.max_states
@_shared_options
def odds_command(words: tuple[str, ...], in_floats: bool, max_states: int, **shared: Any) -> None:
    """Give the exact odds of any expression.

    \b
    referee odds 4d6kh3
    referee odds boarding-party "firefight(22, 61, 60, 20, 65, 50)"
    """
    ruleset, expression = _subject(words, shared)
    measures = [
        Measure.of(label, odds_of(build, expression, shared["players"], not in_floats, shared["max_steps"], max_states))
        for label, build in _builds(ruleset, shared)
    ]
    if _show(expression, measures, shared):
        results.print_caveats(measures)


@click.command("simulate", context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, required=True, metavar="RULESET [EXPR]")
@options.games
@click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="How many processes play. Without it, one a core."
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@click.option(
    "--faults",
    "folder",
    default="faults",
    type=options.path,
    metavar="FOLDER",
    help="Where each fault's save goes (faults).",
)
@click.option("--all", "in_full", is_flag=True, help="List all that was never reached, and not only the first few.")
@options.seed
@_shared_options
def simulate_command(
    words: tuple[str, ...],
    games: int,
    jobs: int | None,
    scheduler: str | None,
    folder: str,
    seed: int | None,
    **shared: Any,
) -> None:
    """Have bots play many games.

    Reports the outcomes, the faults and what was never reached.

    \b
    referee simulate boarding-party -n 1000
    """
    ruleset, expression = _subject(words, shared)
    players, workers, max_steps = shared["players"], Workers(jobs, scheduler), shared["max_steps"]
    measures, simulations = [], []
    for label, build in _builds(ruleset, shared):
        with progress_bar(label or "Playing", games) as progress:
            played = simulate(build, expression, games, players, seed, workers, max_steps, folder, progress)
        measures.append(Measure.of(label, played))
        simulations.append(played)
        seed = played.seed
        if played.interrupted:
            break
    if _show(expression, measures, shared):
        _print_summary(simulations, games, expression == PLAY, shared["in_full"])
    for measure, played in zip(measures, simulations, strict=True):
        results.print_faults(measure.label, played)
    sys.exit(1 if any(played.faults for played in simulations) else 130 if simulations[-1].interrupted else 0)


def _subject(words: tuple[str, ...], shared: dict[str, Any]) -> tuple[str | None, str]:
    """A ruleset by itself means its whole game. So does a word that can only be a misspelt one."""
    words = (options.path(words[0]), *words[1:])
    is_named = re.fullmatch(r"(?!d[0-9]|yes$|no$)[^\W\d][\w-]*|.*\.rules", words[0]) or is_ruleset(words[0])
    needs_ruleset = bool(shared["variants"] or shared["settings"] or shared["sweep"])
    return options.ruleset_and_expression((*words, PLAY) if len(words) == 1 and is_named else words, needs_ruleset)


def _builds(ruleset: str | None, shared: dict[str, Any]) -> Iterator[tuple[str, pipeline.Build]]:
    if shared["as_json"] and shared["as_csv"]:
        raise click.UsageError("Choose one of --json and --csv.")
    build = pipeline.load(ruleset, shared["variants"], shared["settings"])
    if shared["sweep"] is None:
        yield "", build
    else:
        name, values = shared["sweep"]
        yield from ((f"{name}={value}", build.extended([], {name: value})) for value in values)


def _show(title: str, measures: list[Measure], shared: dict[str, Any]) -> bool:
    """Gives whether it printed for people, who can be told more."""
    setting, values = shared["sweep"] or (None, [])
    short = [measure._replace(label=measure.label.partition("=")[2]) for measure in measures]
    if shared["plot"]:
        results.write_plot(shared["plot"], f"{title}, by {setting}" if setting else title, short, bool(setting))
    if shared["as_json"] and setting:
        points = [{"value": value, **results.as_data(each)} for value, each in zip(values, measures, strict=False)]
        print_json({"setting": setting, "sweep": points})
    elif shared["as_json"]:
        print_json(results.as_data(measures[0]))
    elif shared["as_csv"]:
        results.print_csv(measures, setting)
    else:
        print("\n".join([f"By {setting}:", *side_by_side(short)] if setting else bar_chart(measures[0])))
    return not shared["as_json"] and not shared["as_csv"]


def _print_summary(simulations: list[Simulation], wanted: int, is_whole_game: bool, in_full: bool) -> None:
    last, faults = simulations[-1], [found for each in simulations for found in each.faults]
    ended, in_views = (sum(found.games for found in faults if found.in_view == kind) for kind in (False, True))
    news = [f"{ended:,} ended in a fault."] * bool(ended) + [f"A view failed in at least {in_views:,}."] * bool(
        in_views
    )
    played = (
        f"Stopped after {last.games:,} of {counted(wanted, 'game')}"
        if last.interrupted
        else counted(last.games, "game")
    )
    each = " each" * (len(simulations) > 1)
    print(f"{played}{each}, with seed {last.seed}. {' '.join(news) or 'No faults.'}")
    if is_whole_game and len(simulations) == 1:
        results.print_never_reached(last.never_reached, in_full)
