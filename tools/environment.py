"""Makes the checkout's virtual environment, or reuses it, with nothing but Python itself."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run_module(arguments: list[str], extra: str = "", cwd: Path | None = None) -> int:
    """Runs `python -m …` in the environment, after installing the project with this extra."""
    if sys.version_info < (3, 11):  # noqa: UP036  (this runs before pip can say so)
        sys.exit("referee needs Python 3.11 or later.")
    stamp = HOME / f"installed-{extra or 'plain'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if not (PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted):
        print(f"Setting up {HOME} …", file=sys.stderr)
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
        project = f"{ROOT}[{extra}]" if extra else str(ROOT)
        install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", project]
        if subprocess.call(install, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            sys.exit("The install failed, for the reason that pip gives above.")
        stamp.write_text(wanted)
    try:
        return subprocess.call([PYTHON, "-m", *arguments], cwd=cwd)
    except KeyboardInterrupt:
        return 130
