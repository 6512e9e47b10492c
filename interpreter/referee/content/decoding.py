"""Bytes into text, however an editor or a spreadsheet saved them."""

import codecs
import re
import unicodedata

from referee.diagnostics import Source, Span, failure

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def decode(name: str, data: bytes, variant: str = "") -> Source:
    source = Source(name, tidy(as_text(data)), variant)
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
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    for zeros, encoding in ((data[1:200:2], "utf-16-le"), (data[0:200:2], "utf-16-be")):
        if zeros.count(0) > len(zeros) // 2:
            return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
