"""Lark parses all rule text, and is imported only when there is some to parse."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("words", "parses"), [(["--help"], False), (["play", "--help"], False), (["run", "botf-risk", "1 + 2"], True)]
)
def test_lark_is_imported_only_to_parse(words, parses):
    command = [sys.executable, "-X", "importtime", "-m", "referee", *words]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert (" lark\n" in imports) == parses
