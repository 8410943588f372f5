"""Any rules as a PettingZoo environment, for reinforcement learning.

It needs the `rl` extra: `pip install ".[rl]"` in a clone of the project.
"""

try:
    import pettingzoo  # noqa: F401  # only to fail here, with a useful message
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "trickrules.rl needs PettingZoo. "
        'Install it from a clone of the project with: pip install ".[rl]"',
        name=error.name,
    ) from None

from trickrules.rl.environment import env
from trickrules.rl.observations import VERSION, layout, observe

__all__ = ["VERSION", "env", "layout", "observe"]
