"""Which examples a ruleset and its variants must pass, and running them."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.compiler.image import COVERED, RESUMABLE
from referee.content.data import Scalar
from referee.content.layers import Layer
from referee.diagnostics import Diagnostic, Note, RefereeError, Report, suggest
from referee.pipeline import Build
from referee.playtest.cases import Case, read_cases
from referee.playtest.coverage import Coverage, reachable
from referee.playtest.example_images import shared_image
from referee.playtest.examples import run_case


class Verdict(NamedTuple):
    name: str
    failures: list[Diagnostic]


class Planned(NamedTuple):
    case: Case
    layer: Layer
    changed_by: Scalar | None  # the line of a variant that says it changes this case on purpose


def plan(build: Build, report: Report) -> list[Planned]:
    """Every layer's examples. One that loads variants of its own runs only while its layer is on top."""
    layers, _ = build.layers()
    cases = [(case, layer) for layer in layers for case in read_cases(layer.folder.place, report)]
    changed: dict[int, Scalar] = {}
    for variant in layers:
        beneath = [case for case, layer in cases if layer in variant.bases]
        for name in variant.relations["changes"]:
            named = [case for case in beneath if name in (case.name, case.file)]
            changed.update((id(case), name) for case in named)
            if not named and not report.errors:
                help = suggest(name, (case.name for case in beneath), "Give an example's name, or its file's.")
                report.error("missing-target", "The base has no example of this name.", name.span, help)
    return [
        Planned(case, layer, changed.get(id(case)))
        for case, layer in cases
        if "with" not in case.body or layer is layers[-1]
    ]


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
