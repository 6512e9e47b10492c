"""A lookup's declaration and its data as text."""

import json
import textwrap
from math import inf

from referee.diagnostics import printable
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
