import pytest

from calibration.measure import serving


@pytest.fixture(scope="module")
def server():
    with serving.server() as running:
        yield running
