"""Describes diagnostic codes for SARIF, in the words of the manual's page on errors."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from referee.content.folders import bundled


def rules(codes: Iterable[str]) -> list[dict[str, Any]]:
    page = Path(bundled("docs"), "errors.md").read_text("utf-8")
    entries = dict(re.findall(r"^### `(.+?)`\n(.+?)(?=\n\n##+ |\n\nNext: )", page, re.MULTILINE | re.DOTALL))
    return [_rule(code, entries[code].strip()) for code in codes]


def _rule(code: str, entry: str) -> dict[str, Any]:
    """GitHub requires both descriptions and the help."""
    entry = re.sub(r"\[([^][]+)\]\([\w.#-]+\)", r"\1", entry)  # links within the manual lead nowhere from here
    entry = re.sub(r"^```rules warns=.*", "This gets the warning:\n\n```", entry, flags=re.MULTILINE)
    entry = re.sub(r"^```rules mends=.*", "This does not:\n\n```", entry, flags=re.MULTILINE)
    paragraph, gap, rest = entry.partition("\n\n")
    paragraph = paragraph.replace("\n", " ")
    markdown = paragraph + gap + rest
    return {
        "id": code,
        "shortDescription": {"text": re.split(r"(?<=\.) ", paragraph)[0]},
        "fullDescription": {"text": paragraph},
        "help": {"text": re.sub(r"\n```.*", "", markdown), "markdown": markdown},
    }
