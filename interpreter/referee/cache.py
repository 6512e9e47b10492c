"""The user's cache folder. A missing, damaged or read-only cache only costs time."""

import contextlib
import functools
import hashlib
import os
import pickle
import sys
from typing import Any

_MOST_FILES = 400
_SEAL_BYTES = 16


def digest(*parts: object) -> str:
    """A key for these parts, under this very engine and Python."""
    try:
        text = repr((_engine(), parts))
    except ValueError:  # a number too long to print, which will be refused
        text = os.urandom(20).hex()
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=20).hexdigest()


def fetch(key: str) -> Any | None:
    try:
        with open(os.path.join(_folder(), key), "rb") as file:
            seal, data = file.read(_SEAL_BYTES), file.read()
        return pickle.loads(data) if seal == _seal(key, data) else None
    except Exception:  # unpickling can raise anything, and every failure is only a miss
        return None


def store(key: str, value: object) -> None:
    with contextlib.suppress(OSError, RecursionError):
        data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        folder = _folder()
        os.makedirs(folder, mode=0o700, exist_ok=True)
        draft = os.path.join(folder, f"{key}.{os.urandom(4).hex()}")
        with open(draft, "wb") as file:
            file.write(_seal(key, data) + data)
        os.replace(draft, os.path.join(folder, key))
        _prune(folder)


def _seal(key: str, data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=_SEAL_BYTES, key=key.encode()).digest()


def _folder() -> str:
    folder = os.environ.get("REFEREE_CACHE")
    if not folder:
        import platformdirs

        folder = platformdirs.user_cache_dir("referee")
    return os.path.join(folder, "compiled")


def _prune(folder: str) -> None:
    files = list(os.scandir(folder))
    if len(files) > _MOST_FILES:
        for file in sorted(files, key=lambda file: file.stat().st_mtime)[: _MOST_FILES // 2]:
            os.remove(file.path)


@functools.cache
def _engine() -> tuple[object, ...]:
    """Names the engine's own files, since a checkout changes without a new version number."""
    stamps: list[object] = [sys.version]
    for folder, subfolders, files in os.walk(os.path.dirname(__file__)):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__", "rulesets", "web", "editor"})
        for name in sorted(files):
            status = os.stat(os.path.join(folder, name))
            stamps.append((name, status.st_size, status.st_mtime_ns))
    return tuple(stamps)
