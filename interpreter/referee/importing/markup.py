"""A cell's Markdown, HTML and Foundry markup into plain text, with a warning for what that loses."""

import html
import re

from referee.content.decoding import tidy
from referee.diagnostics import Report, Span, printable, shorten

# Repeats are bounded, so that a cell full of opening brackets is still read in linear time.
_LINKS = [
    r"[@&]\w{1,40}\[[^\[\]]{1,500}\]\{(?P<label>[^{}]{0,500})\}",
    r"[@&]\w{1,40}\[(?P<label>[^\[\]]{1,500})\]",
    r"(?i)<a\s[^<>]{0,2000}>(?P<label>.{0,500}?)</a>",
    r"(?i)<img\s[^<>]{0,2000}>(?P<label>)",
]
_MARKDOWN_LINKS = [
    r"!?\[(?P<label>[^\[\]]{0,500})\]\((?:[^()]|\([^()]{0,200}\)){0,2000}\)",
    r"\[(?P<label>[^\[\]]{1,500})\]\[[^\[\]]{0,200}\]",
    r"!?\[\[(?:[^\[\]|]{1,500}\|)?(?P<label>[^\[\]]{1,500})\]\]",
]
_INLINE_ROLL = r"\[\[(?:/(?:r|roll|gmr|br) |(?=[/0-9]|d[0-9]))([^\[\]]{1,200})\]\](?:\{([^{}]{0,200})\})?"
_BREAK = r"(?i)<(?:br|hr|/p|/div|/li|/tr|/h[1-6])\s?/?>"
_TAG = r"(?i)</?(?:[abipu]|em|strong|span|div|[uo]l|li|h[1-6]|code|section|table|t[rdh]|thead|tbody)(?:\s[^<>]*)?>"
_EMPHASIS = r"(?<![\w\\])(\*{1,3}|_{1,3}|`)(?=[^\s*_])(.{1,300}?)(?<![\s\\])\1(?!\w)"
_ROLLS_ON = r"(?i)\broll\b[^.\n]{0,60}\b(?:table|chart|again|twice)\b|\bre-?roll\b|\bsub-?table\b"


def plain_text(text: str, span: Span, report: Report, markdown: bool = False) -> str:
    def link_as_text(link: re.Match[str]) -> str:
        message = f"The link `{shorten(link[0])}` is not carried over, only its words."
        report.warn("bad-cell", message, span)
        return link["label"]

    def roll_as_text(roll: re.Match[str]) -> str:
        report.warn("bad-cell", f"`{shorten(roll[0])}` is kept as words, and will not be rolled.", span)
        return f"{roll[2]} ({roll[1]})" if roll[2] else roll[1]

    text = re.sub(_INLINE_ROLL, roll_as_text, text)
    for link in _LINKS + _MARKDOWN_LINKS * markdown:
        text = re.sub(link, link_as_text, text)
    if re.search(r"(?i)<table\b", text):
        report.warn("bad-cell", "The table inside this cell is kept as lines of text.", span)
    text = re.sub(_TAG, "", re.sub(r"(?i)</t[dh]>", " ", re.sub(_BREAK, "\n", text)))
    if markdown:
        text = re.sub(_EMPHASIS, r"\2", re.sub(_EMPHASIS, r"\2", text))
        text = re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", text)
    text = re.sub(r"&#?\w{1,30};", lambda entity: html.unescape(entity[0]), text)
    text = tidy(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))  # JSON escapes emoji as pairs
    return "\n".join(line.strip() for line in text.split("\n") if line.strip())


def result_text(text: str, span: Span, report: Report) -> str:
    """A row's text as it will be written, whatever its format was."""
    if printable(text) != text:
        report.warn("bad-cell", "The control characters in this cell are replaced by `\ufffd`.", span)
    if not text:
        report.warn("bad-cell", "This row has no result, so it gives an empty text.", span)
    if re.search(_ROLLS_ON, text):
        help = "To follow it, write a rule that calls the lookups."
        report.warn("bad-cell", "This row calls for another roll, which is kept only as words.", span, help)
    return printable(text)
