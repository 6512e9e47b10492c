"""One server for all the tests that neither stop it nor need it set up in another way."""

import pytest

from visiting import RULESETS, serving


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, _private_cache):
    with serving(tmp_path_factory.mktemp("served"), RULESETS) as server:
        yield server
