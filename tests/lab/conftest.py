import pytest

from trickrules import bots
from trickrules.lab import games


@pytest.fixture(scope="module", autouse=True)
def _quick_default_bot():
    """The default bots take seconds to learn each rule set. They have tests of their own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(games, "default_bot", lambda rules: bots.heuristic)
        yield
