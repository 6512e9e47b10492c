"""Paths as they must be typed, for the commands that messages suggest."""

import os
import re
import shlex


def shell_path(path: str) -> str:
    """Double quotes mean the same to cmd.exe, PowerShell and sh. cmd.exe does not know single ones."""
    path = os.path.join(os.curdir, path) if path.startswith(("-", "~")) else path
    if re.fullmatch(r"[\w./:+-]+", path.replace(os.sep, "/")):
        return path
    if os.name != "nt" and re.search(r'["$`\\!]', path):  # sh acts on these even between double quotes
        return shlex.quote(path)
    return '"' + path.rstrip("\\") + '"'  # a backslash at the end would escape the quote
