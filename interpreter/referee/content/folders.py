"""Finds rulesets and variants on disk and reads their bytes. Nothing outside their own folder is read."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from referee.content import drafts
from referee.diagnostics import Source, Span, failure, listed, suggest
from referee.runtime import limits

MANIFESTS = ("ruleset.yaml", "ruleset.yml")
RULES = ".rules"
YAML = (".yaml", ".yml")
SHEETS = (".csv", ".tsv")


class Place(NamedTuple):
    """Where a ruleset or variant is, and what messages call that."""

    path: str
    label: str

    @property
    def name(self) -> str:
        return os.path.basename(self.path).removesuffix(RULES)

    def inside(self, relative: str) -> "Place":
        return Place(os.path.join(self.path, relative), os.path.normpath(os.path.join(self.label, relative)))


class Folder(NamedTuple):
    """All that a ruleset or variant needs to run: each file's bytes by its path inside. A lone file's is ''."""

    place: Place
    files: dict[str, bytes]

    def label(self, relative: str) -> str:
        return self.place.inside(relative).label if relative else self.place.label


def bundled(what: str) -> str:
    """The folder `rulesets`, `schemas` or `starter`: inside the package when installed, beside it in a checkout."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    installed = os.path.join(package, "bundled", what)
    return installed if os.path.isdir(installed) else os.path.normpath(os.path.join(package, "../..", what))


def bundled_rulesets() -> dict[str, Place]:
    root = bundled("rulesets")
    places = (Place(os.path.join(root, name), name) for name in sorted(os.listdir(root)))
    return {place.name: place for place in places if is_ruleset(place.path)}


def is_ruleset(path: str) -> bool:
    lone = path.endswith(RULES) and drafts.is_file(path)
    return lone or any(drafts.is_file(os.path.join(path, name)) for name in MANIFESTS)


def place_of(path: str) -> Place:
    if os.path.basename(path) in MANIFESTS and drafts.is_file(path):
        path = os.path.dirname(path)
    return Place(os.path.abspath(path), os.path.normpath(path))


def find_ruleset(wanted: str, near: Place | None = None, span: Span | None = None) -> Place:
    """A path (from `near`, if given) or the name of a bundled ruleset."""
    place = beside(near, wanted)
    if is_ruleset(place.path) and place != near:
        return place
    known = bundled_rulesets()
    if wanted in known:
        return known[wanted]
    if os.path.isdir(place.path):
        help = "Add a file `ruleset.yaml` that holds the line `format: 1`."
        raise failure("not-found", f"The folder `{wanted}` has no ruleset.yaml.", span, help)
    help = suggest(wanted, known, f"Give a folder, a {RULES} file, or one of {listed(known, 'or')}.")
    if is_ruleset(place.path + RULES):
        help = f"Did you mean `{wanted}{RULES}`?"
    what = "is not a ruleset" if os.path.exists(place.path) else "was not found"
    raise failure("not-found", f"`{wanted}` {what}.", span, help)


def find_variant(wanted: str, owners: Iterable[Place], near: Place | None = None, span: Span | None = None) -> Place:
    """The name of a variant that comes with one of `owners`, or a path."""
    known = {name: place for owner in owners for name, place in variants_of(owner).items()}
    if wanted in known:
        return known[wanted]
    place = beside(near, wanted)
    if wanted and (is_ruleset(place.path) or _is_bare_variant(place.path)):
        return place
    help = f"Give a {RULES} file or a folder" + (f", or one of {listed(known, 'or')}." if known else ".")
    raise failure("not-found", f"There is no variant `{wanted}`.", span, suggest(wanted, known, help))


def variants_of(owner: Place) -> dict[str, Place]:
    home = owner.inside("variants")
    if not drafts.is_folder(home.path):
        return {}
    places = [home.inside(name) for name in _listing(home)]
    found = [place for place in places if place.path.endswith(RULES) or drafts.is_folder(place.path)]
    return {place.name: _contained(place, owner) for place in found}


def variants_with_variants(place: Place) -> Iterator[Place]:
    """Checking a ruleset reaches its variants, but not theirs."""
    for variant in variants_of(place).values():
        if not os.path.islink(variant.path) and variants_of(variant):
            yield variant
            yield from variants_with_variants(variant)


def owner_of(variant: Place) -> Place | None:
    """The ruleset whose `variants` folder this is in."""
    owner = variant.inside("../..")
    owner = owner._replace(path=os.path.normpath(owner.path))
    in_variants = os.path.basename(os.path.dirname(variant.path)) == "variants"
    return owner if in_variants and is_ruleset(owner.path) else None


def ruleset_around(place: Place) -> Place | None:
    """The nearest variant, or ruleset's folder, that this is or lies in."""
    while not (drafts.is_folder(place.path) and is_ruleset(place.path)):
        if owner_of(place) and (drafts.is_folder(place.path) or is_ruleset(place.path)):
            break
        parent = os.path.dirname(place.path)
        if parent == place.path or place.name.startswith("."):  # a ruleset does not read its hidden folders
            return None
        place = place.inside("..")._replace(path=parent)
    return place


def read_folder(place: Place) -> Folder:
    if not drafts.is_folder(place.path):
        return Folder(place, {"": _read(place)})
    wanted = [
        relative
        for relative in _walk(place, "")
        if relative in MANIFESTS
        or relative.lower().endswith(RULES)
        or (relative.startswith("tables/") and relative.lower().endswith(YAML + SHEETS))
    ]
    return _read_all(place, wanted)


def read_examples(place: Place) -> Folder:
    found = _walk(place, "examples/") if drafts.is_folder(place.inside("examples").path) else ()
    return _read_all(place, [relative for relative in found if relative.lower().endswith(YAML)])


def rulesets_under(place: Place) -> Iterator[Place]:
    """This ruleset, or all those in the folders under this one."""
    if is_ruleset(place.path) or (owner_of(place) and os.path.isdir(place.path)):
        yield place
    elif os.path.isdir(place.path):
        for name in _listing(place):
            if not os.path.islink(inner := os.path.join(place.path, name)) and not _is_foreign(inner):
                yield from rulesets_under(place.inside(name))


def _is_foreign(path: str) -> bool:
    return os.path.basename(path) == "node_modules" or os.path.exists(os.path.join(path, "pyvenv.cfg"))


def _is_bare_variant(path: str) -> bool:
    return os.path.isdir(path) and any(n == "tables" or n.endswith(RULES) for n in _listing(Place(path, path)))


def beside(near: Place | None, wanted: str) -> Place:
    if "\0" in wanted:
        raise failure("not-found", "A path cannot hold a NUL character.")
    if near is None:
        return place_of(wanted)
    place = near.inside(wanted if drafts.is_folder(near.path) else os.path.join("..", wanted))
    return place._replace(path=os.path.normpath(place.path))


def _listing(place: Place) -> list[str]:
    try:
        return sorted(name for name in drafts.names_in(place.path) if not name.startswith((".", "~$")))
    except OSError as error:
        raise _unreadable(place, f"This folder cannot be read: {error.strerror}.") from None


def _walk(root: Place, prefix: str) -> Iterator[str]:
    for name in _listing(_contained(root.inside(prefix), root)):
        place = root.inside(prefix + name)
        if not drafts.is_folder(place.path):
            yield prefix + name
        elif os.path.islink(place.path):
            raise _unreadable(place, "This folder is a symbolic link.", "Copy its files here instead.")
        elif prefix + name != "variants" and not _is_foreign(place.path):
            yield from _walk(root, f"{prefix}{name}/")


def _read_all(root: Place, relatives: list[str]) -> Folder:
    return Folder(root, {path: _read(_contained(root.inside(path), root)) for path in sorted(relatives)})


def _contained(place: Place, root: Place) -> Place:
    home = os.path.join(os.path.realpath(root.path), "")
    if not os.path.join(os.path.realpath(place.path), "").startswith(home):
        raise _unreadable(place, "This is a link to something outside the ruleset.", "Copy it here instead.")
    return place


def _read(place: Place) -> bytes:
    if (draft := drafts.unsaved(place.path)) is not None:
        if len(draft) > limits.FILE_BYTES:
            raise _too_large(place)
        return draft
    if not os.path.isfile(place.path):  # opening a pipe would wait for ever
        raise _unreadable(place, "This is not an ordinary file.")
    try:
        with open(place.path, "rb") as file:
            if os.fstat(file.fileno()).st_size <= limits.FILE_BYTES:
                return file.read()
    except OSError as error:
        raise _unreadable(place, f"This file cannot be read: {error.strerror}.") from None
    raise _too_large(place)


def _too_large(place: Place) -> Exception:
    message = f"A file is limited to {limits.FILE_BYTES // 1_000_000} MB, and this one is larger."
    return failure("limit", message, Source(place.label, "").whole(), "Split it into several files.")


def _unreadable(place: Place, message: str, help: str = "") -> Exception:
    return failure("unreadable-file", message, Source(place.label, "").whole(), help)
