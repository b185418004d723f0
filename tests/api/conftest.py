import pytest

from support.daemon import running


@pytest.fixture
def daemon(tmp_path):
    with running(tmp_path) as daemon:
        yield daemon


@pytest.fixture
def port(daemon):
    return daemon.port
