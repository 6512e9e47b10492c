"""Runs the examples that a ruleset and its variants must pass."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.compiler.image import COVERED, RESUMABLE
from referee.content.layers import Layer
from referee.diagnostics import Diagnostic, Note, RefereeError, Report
from referee.pipeline import Build
from referee.playtest.cases import Case, plan
from referee.playtest.coverage import Coverage, reachable
from referee.playtest.example_images import shared_image
from referee.playtest.examples import run_case


class Verdict(NamedTuple):
    name: str
    failures: list[Diagnostic]


def run_suite(build: Build, max_steps: int, coverage: Coverage | None = None) -> Iterator[Verdict]:
    report = Report()
    try:
        image = shared_image(build, COVERED if coverage else RESUMABLE)
    except RefereeError as error:
        yield Verdict("The rules load", error.diagnostics)
        return
    if coverage:
        coverage.items.update((item.key, item) for item in reachable(image))
    planned = plan(build, report)
    for found in report.diagnostics:
        yield Verdict(f"The examples can be read ({found.span})", [found])
    top = build.layers()[0][-1]
    for case, layer, changed_by in planned:
        if changed_by is None:
            failures = run_case(build, case, max_steps, coverage)
            yield Verdict(str(case.name), failures if layer is top else [_blamed(f, case, top) for f in failures])


def _blamed(found: Diagnostic, case: Case, variant: Layer) -> Diagnostic:
    how = f'give it the line `changes "{case.name}"`'
    if "" not in variant.folder.files:
        how = "name this example under `changes:` in its ruleset.yaml"
    help = f"This is with `{variant.name}` loaded. If that variant means to change it, {how}."
    named = any(note.span == case.name.span for note in found.notes)
    notes = found.notes if named else (*found.notes, Note(case.name.span, "in this example"))
    return found._replace(help="\n".join(filter(None, [found.help, help])), notes=notes)
