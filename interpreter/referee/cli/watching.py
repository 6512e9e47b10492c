"""`--watch`: runs a command again whenever what it reads has changed.

It polls, by name, just the files that loading reads. So it does not matter how an editor saves, and neither its
backups nor the command's own reports count as changes.
"""

import sys
import time
from collections.abc import Callable
from contextlib import suppress

from referee.cli.inputs import Inputs
from referee.cli.output import complain, complain_of_crash, paint
from referee.cli.streams import OutputError
from referee.diagnostics import RefereeError

_CLEAR = "\x1b[2J\x1b[H"  # `click.clear` would bypass the stream that `set_up_streams` makes on Windows
_PAUSE_SECONDS = 0.2
_REST_PER_LOOK = 10  # a large tree is looked at less often, so that watching stays light


def watch(run: Callable[[], object], inputs: Inputs) -> None:
    """Ends only on Ctrl-C."""
    with suppress(KeyboardInterrupt):
        seen = inputs.snapshot()  # before the run, so that an edit during it is not missed
        while True:
            if sys.stdout.isatty():
                print(_CLEAR, end="", flush=True)
            _survive(run)
            sys.stdout.flush()
            notice = f"Watching for changes since {time.strftime('%H:%M:%S')}. Press Ctrl-C to stop."
            print(paint(notice, "faint", sys.stderr), file=sys.stderr, flush=True)
            seen = _after_change(inputs, seen)


def _survive(run: Callable[[], object]) -> None:
    try:
        run()
    except RefereeError as error:
        complain(error.diagnostics)
    except (BrokenPipeError, OutputError):
        raise
    except Exception as error:
        complain_of_crash(error)


def _after_change(inputs: Inputs, seen: object) -> object:
    """Waits until two looks in a row agree on something new, so that a burst of saves makes one run."""
    last, rest = seen, _PAUSE_SECONDS
    while True:
        time.sleep(rest)
        began = time.process_time()
        now = inputs.snapshot()
        if now == last != seen:
            return now
        rest = max(_PAUSE_SECONDS, _REST_PER_LOOK * (time.process_time() - began) if now == last else 0)
        last = now
