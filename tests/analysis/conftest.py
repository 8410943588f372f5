import pytest

from trickrules.analysis.napoleon import speeds


@pytest.fixture(params=["plain", "compiled"])
def speed(request, monkeypatch):
    """Runs a test at each of the kernel's speeds."""
    if request.param == "plain":
        monkeypatch.setattr(speeds, "fastest", lambda: speeds.PLAIN)
    elif speeds.fastest() is speeds.PLAIN:
        pytest.skip("Numba is not installed: it comes with the extra `fast`")
    return request.param
