"""Fixtures for the whole suite."""

import itertools
import textwrap

import pytest

pytest.register_assert_rewrite("support")


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    """Tests neither read nor fill the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REFEREE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def write(tmp_path):
    """Writes a ruleset's folder from its rule text and other files by path, and gives the folder."""
    numbers = itertools.count(1)

    def write(rules="", files=None, name=None):
        folder = tmp_path / (name or f"game{next(numbers)}")
        for path, text in {"ruleset.yaml": "format: 1\n", "main.rules": rules, **(files or {})}.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            data = text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode()
            (folder / path).write_bytes(data)
        return folder

    return write


@pytest.fixture
def load(write):
    """As `write`, but gives the loaded ruleset."""
    import referee

    return lambda rules="", files=None, **options: referee.load(write(rules, files), **options)
