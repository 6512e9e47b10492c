"""Sets everything up and plays a game. Any arguments go to `referee play`."""

import sys

from environment import run_module

sys.exit(run_module(["referee", "play", *(sys.argv[1:] or ["star-cops"])]))
