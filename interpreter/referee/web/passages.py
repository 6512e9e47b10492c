"""Splits a message into parts that a page styles differently."""

import re


def passages(text: str) -> list[tuple[str, str]]:
    """A message's paragraphs, each a `title`, a `heading`, an `aside` or `prose`, going by how it is written."""
    found = []
    for paragraph in re.split(r"\n\s*\n", text.strip("\n")):
        first, _, rest = paragraph.partition("\n")
        if first.startswith("— ") and first.endswith(" —") and len(first) > 4:
            found.append(("heading", first[2:-2]))
            first, _, rest = (paragraph := rest).partition("\n")
        if first.isupper() and first.replace(" ", "").isalpha() and len(first) > 3:
            found.append(("title", first))
            paragraph = rest
        if paragraph.startswith("[") and paragraph.endswith("]") and paragraph.count("]") == 1:
            found.append(("aside", paragraph[1:-1]))
        elif paragraph.strip():
            found.append(("prose", paragraph))
    return found
