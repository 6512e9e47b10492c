"""Reads the bytes of a ruleset's or a variant's files. Nothing outside its own folder is read."""

import os
from collections.abc import Iterator

from referee.content import drafts, folders
from referee.content.folders import Folder, Place, contained, is_manifest, is_rule_file, is_table_file, unreadable
from referee.diagnostics import Source, failure
from referee.runtime import limits


def read_folder(place: Place) -> Folder:
    if not drafts.is_folder(place.path):
        return Folder(place, {"": _read(place)})
    wanted = [path for path in _walk(place, "") if is_manifest(path) or is_rule_file(path) or is_table_file(path)]
    return _read_all(place, wanted)


def read_examples(place: Place) -> Folder:
    found = (relative for name in folders.folders_called("examples", place) for relative in _walk(place, f"{name}/"))
    return _read_all(place, [relative for relative in found if relative.lower().endswith(folders.YAML)])


def _walk(root: Place, prefix: str) -> Iterator[str]:
    for name in folders.listing(contained(root.inside(prefix), root)):
        place = root.inside(prefix + name)
        if not drafts.is_folder(place.path):
            yield prefix + name
        elif os.path.islink(place.path):
            raise unreadable(place, "This folder is a symbolic link.", "Copy its files here instead.")
        elif (prefix + name).lower() != "variants" and not folders.is_foreign(place.path):
            yield from _walk(root, f"{prefix}{name}/")


def _read_all(root: Place, relatives: list[str]) -> Folder:
    return Folder(root, {path: _read(contained(root.inside(path), root)) for path in sorted(relatives)})


def _read(place: Place) -> bytes:
    data = drafts.unsaved(place.path)
    if data is None:
        if not os.path.isfile(place.path):  # opening a pipe would wait for ever
            raise unreadable(place, "This is not an ordinary file.")
        try:
            with open(place.path, "rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except OSError as error:
            raise unreadable(place, f"This file cannot be read: {error.strerror}.") from None
    if len(data) > limits.FILE_BYTES:
        message = f"A file is limited to {limits.FILE_BYTES // 1_000_000} MB, and this one is larger."
        raise failure("limit", message, Source(place.label, "").whole(), "Split it into several files.")
    return data
