"""`--help`: each command has a whole summary, and an example that it would accept."""

import re
import shlex

import click
import pytest

from referee.cli import options, referee

CONTEXT = click.Context(referee, **referee.context_settings)
NAMES = referee.list_commands(CONTEXT)


@pytest.mark.parametrize("name", [None, *NAMES])
def test_each_example_parses(cli, name):
    shown = cli(*filter(None, [name, "--help"])).output
    examples = [shlex.split(line, comments=True) for line in re.findall(r"^ +referee (.*)", shown, re.MULTILINE)]
    assert examples and (name is None or name in [example[0] for example in examples])
    for command, *words in examples:
        with referee.get_command(CONTEXT, command).make_context(command, words, CONTEXT) as parsed:
            # Some commands let an unknown option through as an argument.
            options.refuse_stray_options([*parsed.params.get("words", ()), parsed.params.get("answer") or ""])


def test_each_summary_is_a_whole_sentence_on_one_line(cli):
    lines = cli("--help").output.partition("Commands:\n")[2].splitlines()
    assert [line.split()[0] for line in lines] == NAMES
    assert [line for line in lines if not re.search(r"[^.]\.$", line)] == []
