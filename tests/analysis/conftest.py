import pytest

from trickrules.analysis.napoleon import backends

FASTEST = backends.fastest


@pytest.fixture(autouse=True)
def plain(monkeypatch):
    """Small searches are over before Numba would have loaded."""
    monkeypatch.setattr(backends, "fastest", lambda: backends.PLAIN)


@pytest.fixture(params=["plain", "compiled"])
def speed(request, plain, monkeypatch):
    """Runs a test at each of the kernel's speeds."""
    if request.param == "compiled":
        if FASTEST() is backends.PLAIN:
            pytest.skip("Numba is not installed: it comes with the extra `fast`")
        monkeypatch.setattr(backends, "fastest", FASTEST)
    return request.param
