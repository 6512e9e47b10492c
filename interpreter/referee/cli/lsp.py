"""`referee lsp`."""

import click

from referee.cli import options
from referee.cli.output import print_crash


@click.command("lsp")
@click.option("--stdio", is_flag=True, expose_value=False, help="Changes nothing; some editors pass it.")
def lsp_command() -> None:
    """Run the language server, for an editor to start.

    It speaks the Language Server Protocol on standard input and output.

    \b
    referee lsp
    """
    options.require_extra("editor", "pygls")
    from referee.editor.server import serve

    serve(print_crash)
