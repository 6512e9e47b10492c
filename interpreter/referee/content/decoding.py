"""Bytes into text, however an editor or a spreadsheet saved them."""

import codecs
import re
import unicodedata

from referee.diagnostics import Source, Span, failure

# A file may be in these and no others, so that none is taken for a rarer encoding that its bytes also fit.
_ENCODINGS = ("utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def decode(name: str, data: bytes) -> Source:
    source = Source(name, tidy(as_text(data)))
    if control := re.search(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]", source.text):
        raise failure(
            "unreadable-file",
            f"This file holds the control character U+{ord(control[0]):04X}, so it is not plain text.",
            Span(source, *control.span()),
            "Save it as plain text, in UTF-8.",
        )
    return source


def tidy(text: str) -> str:
    """One form of line end, space and accent."""
    text = re.sub(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n", text).removesuffix("\x1a")
    if text.isascii():
        return text
    text = re.sub(r"[\u200b\u2060\ufeff]", "", re.sub(r"[\xa0\u2007\u202f]", " ", text))
    return unicodedata.normalize("NFC", text)


def as_text(data: bytes) -> str:
    """Bytes that are not text become U+FFFD or control characters, which a message can then point to."""
    import chardet  # slow to start, and a ruleset in the cache needs no decoding

    data = data.removeprefix(codecs.BOM_UTF8)  # some editors keep this mark when they save in Windows-1252
    # Repeated, because chardet wants ten bytes to tell UTF-16, and takes a stray last byte for UTF-8 that was cut off.
    found = chardet.detect(data * 5, include_encodings=_ENCODINGS, max_bytes=len(data) + 10)
    return data.decode(found["encoding"] or "cp1252", "replace")
