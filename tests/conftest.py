"""Fixtures for the whole suite."""

import itertools

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

import referee  # noqa: E402
from support import write_ruleset  # noqa: E402

# The same examples on every run, and no verdict that depends on the speed of the machine.
settings.register_profile(
    "repeatable", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    """Tests neither read nor fill the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REFEREE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def write(tmp_path):
    """Writes a ruleset's folder from its rule text and other files by path, and gives the folder."""
    names = (f"game{number}" for number in itertools.count(1))
    return lambda rules="", files=None, name=None: write_ruleset(tmp_path / (name or next(names)), rules, files)


@pytest.fixture
def load(write):
    """As `write`, but gives the loaded ruleset."""
    return lambda rules="", files=None, **options: referee.load(write(rules, files), **options)


@pytest.fixture(scope="module")
def rules(request, tmp_path_factory):
    """The ruleset made of the test module's own `RULES` and `FILES`."""
    text, files = getattr(request.module, "RULES", ""), getattr(request.module, "FILES", None)
    folder = tmp_path_factory.mktemp("module") / "game"
    return referee.load(write_ruleset(folder, text, files))
