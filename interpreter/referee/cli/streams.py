"""Sets up standard input and output, so that they behave the same on every system."""

from __future__ import annotations

import codecs
import errno
import io
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class OutputError(Exception):
    """Standard output cannot be written."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(cause.strerror)
        self.is_closed_pipe = cause.errno in (errno.EPIPE, errno.EINVAL)  # Windows gives the second


class _Output(io.FileIO):
    """Standard output, raising `OutputError` so that a failure to print is not taken for some other OSError.

    After one failure it discards what it is given, so that the flush at exit does not fail again.
    """

    has_failed = False

    def write(self, data: ReadableBuffer, /) -> int:
        if self.has_failed:
            return memoryview(data).nbytes
        try:
            return super().write(data)
        except OSError as error:
            self.has_failed = True
            raise OutputError(error) from error


def set_up_streams() -> None:
    """A terminal keeps its own encoding. Files and pipes are UTF-8, which can write any name."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if stream.isatty():
            stream.reconfigure(errors="replace")
        elif stream is sys.stdin:
            codecs.register_error("cp1252-fallback", _as_windows_1252)
            stream.reconfigure(encoding="utf-8-sig", errors="cp1252-fallback")
        elif stream is sys.__stdout__:
            file = io.BufferedWriter(_Output(stream.fileno(), "w", closefd=False))
            sys.stdout = io.TextIOWrapper(file, "utf-8", "replace", line_buffering=stream.write_through)
        else:
            stream.reconfigure(encoding="utf-8", errors="replace")
    if sys.platform == "win32":
        from colorama import AnsiToWin32

        # This turns on the console's ANSI escapes, or emulates them on an old console. Rich cannot clear an old
        # console, and there colorama's `just_fix_windows_console` gives a stream with no `flush` or `isatty`.
        sys.stdout, sys.stderr = (AnsiToWin32(s).stream if s and s.isatty() else s for s in (sys.stdout, sys.stderr))


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Piped answers that are not UTF-8 are read as an author's files are."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end
