"""Hypothesis strategies for rules, states and actions. They need the `testing` extra."""

try:
    import hypothesis  # noqa: F401  # only to fail here, with a useful message
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "trickrules.testing needs Hypothesis. Install trickrules with its `testing` extra.",
        name=error.name,
    ) from None

from trickrules.testing.games import actions, any_rules, states
from trickrules.testing.napoleon_strategies import napoleon_rules
from trickrules.testing.qk_strategies import qk_rules

__all__ = ["actions", "any_rules", "napoleon_rules", "qk_rules", "states"]
