#!/bin/sh
# Runs tools/windows_checks.py on a Windows build of Python, under Wine. It is slow to set up, so CI does not run it.
# Needs wine, micromamba, pip and script. Usage: tools/try_on_wine.sh FOLDER, where the installs are kept.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:?give a folder for the installs}" && cd "$1"

[ -d python ] || micromamba create --yes --platform win-64 --prefix "$PWD/python" --channel conda-forge python=3.11
# pip judges markers by this system, so colorama has to be named. Wine 8 cannot load a newer rpds-py.
[ -d packages ] || python3 -m pip install --quiet --platform win_amd64 --python-version 3.11 --only-binary :all: \
    --target packages "$root[web]" colorama "rpds-py==0.18.*"

export WINEPREFIX="$PWD/prefix" WINEDEBUG=-all WINEPATH="Z:$PWD/python/Library/bin" LANG=C.UTF-8
export PYTHONPATH="Z:$root/interpreter;Z:$PWD/packages" REFEREE_CACHE="Z:$PWD/cache" CHECKS="$root/tools/windows_checks.py"
# Wine makes a console only on a terminal, which `script` provides.
script --quiet --return --command 'stty rows 25 cols 100; wine python/python.exe "$CHECKS"' /dev/null
