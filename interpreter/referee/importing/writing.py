"""A lookup's declaration and its data as text, and new files that never replace old ones."""

import json
import os
import textwrap
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import inf

from referee.content.folders import Place
from referee.diagnostics import failure, printable
from referee.importing.rows import Chart, label

_WIDTH = 110


def signature(name: str, chart: Chart) -> str:
    low, high = chart.bounds
    return f"{name}(total: {'whole' if high == inf else f'{low}..{high}'}) -> text{' or nothing' * bool(chart.gaps)}"


def rule_text(name: str, chart: Chart, remarks: list[str]) -> str:
    lines = [line for each in remarks for line in textwrap.wrap(printable(" ".join(each.split())), _WIDTH - 3)]
    return "".join(f"## {line}\n" for line in lines) + f"lookup {signature(name, chart)}\n"


def data_text(name: str, chart: Chart) -> str:
    """Every text is quoted, as JSON does it, so that YAML cannot take it for anything else."""
    cells = ((key, "nothing" if text is None else json.dumps(text, ensure_ascii=False)) for key, text in chart.rows)
    return f"table: {name}\nrows:\n" + "".join(f"  {label(key)}: {cell}\n" for key, cell in cells)


@contextmanager
def written(place: Place, files: dict[str, str]) -> Iterator[None]:
    """Writes all the files, and takes them away again if that fails or the block raises."""
    with ExitStack() as undo:
        target = place.inside("tables")
        try:
            if not os.path.isdir(target.path):
                os.mkdir(target.path)
                undo.callback(os.rmdir, target.path)
            for relative, text in files.items():
                target = place.inside(relative)
                with open(target.path, "x", encoding="utf-8", newline="\n") as file:
                    undo.callback(os.remove, target.path)
                    file.write(text)
        except OSError as error:
            raise failure("cannot-save", f"`{target.label}` cannot be written: {error.strerror}.") from None
        yield
        undo.pop_all()
