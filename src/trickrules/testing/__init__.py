"""Hypothesis strategies for rules, states and actions. They need the `testing` extra.

Each option and each move is drawn, so a failure shrinks to a few actions under a few changed
options.
"""

try:
    import hypothesis  # noqa: F401  # only to fail here, with a useful message
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "trickrules.testing needs Hypothesis. Install trickrules with its `testing` extra.",
        name=error.name,
    ) from None

from trickrules.testing.strategies import actions, any_rules, napoleon_rules, qk_rules, states

__all__ = ["actions", "any_rules", "napoleon_rules", "qk_rules", "states"]
