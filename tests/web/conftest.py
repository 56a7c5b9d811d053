import pytest

from calibration.measure import serving


@pytest.fixture(scope="session")
def server():
    with serving.server() as running:
        yield running
