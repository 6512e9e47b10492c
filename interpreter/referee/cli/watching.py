"""`--watch`: runs a command again whenever what it reads has changed.

It polls, by name, just the files that loading reads. So it does not matter how an editor saves, and neither its
backups nor the command's own reports count as changes.
"""

import sys
import time
from collections.abc import Callable
from contextlib import suppress

from referee.cli.inputs import Inputs
from referee.cli.output import paint, print_crash, print_diagnostics
from referee.cli.streams import OutputError
from referee.diagnostics import RefereeError

_CLEAR = "\x1b[2J\x1b[H"  # `click.clear` would bypass the stream that `set_up_streams` makes on Windows
_PAUSE_SECONDS = 0.2
_PAUSE_PER_SCAN = 10  # wait this many times as long as a scan took, so that large folders cost little CPU


def watch(run: Callable[[], object], inputs: Inputs) -> None:
    """Ends only on Ctrl-C."""
    with suppress(KeyboardInterrupt):
        seen = inputs.snapshot()  # before the run, so that an edit during it is not missed
        while True:
            if sys.stdout.isatty():
                print(_CLEAR, end="", flush=True)
            _run_reporting_errors(run)
            sys.stdout.flush()
            notice = f"Watching for changes since {time.strftime('%H:%M:%S')}. Press Ctrl-C to stop."
            print(paint(notice, "faint", sys.stderr), file=sys.stderr, flush=True)
            seen = _after_change(inputs, seen)


def _run_reporting_errors(run: Callable[[], object]) -> None:
    try:
        run()
    except RefereeError as error:
        print_diagnostics(error.diagnostics)
    except (BrokenPipeError, OutputError):
        raise
    except Exception as error:
        print_crash(error)


def _after_change(inputs: Inputs, seen: object) -> object:
    """Waits until the files have changed and two scans in a row agree, so that a burst of saves makes one run."""
    last, pause = seen, _PAUSE_SECONDS
    while True:
        time.sleep(pause)
        began = time.process_time()
        now = inputs.snapshot()
        if now == last != seen:
            return now
        pause = max(_PAUSE_SECONDS, _PAUSE_PER_SCAN * (time.process_time() - began) if now == last else 0)
        last = now
