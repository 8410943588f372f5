import pytest

from trickrules.analysis.napoleon import speeds

FASTEST = speeds.fastest


@pytest.fixture(autouse=True)
def plain(monkeypatch):
    """Small searches are over before Numba would have loaded."""
    monkeypatch.setattr(speeds, "fastest", lambda: speeds.PLAIN)


@pytest.fixture(params=["plain", "compiled"])
def speed(request, plain, monkeypatch):
    """Runs a test at each of the kernel's speeds."""
    if request.param == "compiled":
        if FASTEST() is speeds.PLAIN:
            pytest.skip("Numba is not installed: it comes with the extra `fast`")
        monkeypatch.setattr(speeds, "fastest", FASTEST)
    return request.param
