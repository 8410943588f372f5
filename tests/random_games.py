"""Strategies that several suites share."""

from hypothesis import strategies as st

from trickrules import testing
from trickrules.testing.games import played_out

SEEDS = st.integers(0, 2**32)


def games(rules=None, length=120):
    return st.builds(
        played_out, testing.any_rules() if rules is None else rules, SEEDS, st.just(length)
    )
