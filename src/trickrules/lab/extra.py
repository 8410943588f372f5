"""The check for the `lab` extra.

Each library is imported where it is used. SciPy and Matplotlib take a second to load, which every
worker would otherwise pay for nothing.
"""

from __future__ import annotations

from importlib.util import find_spec

_NEEDED = ("cloudpickle", "joblib", "matplotlib", "scipy", "tqdm")


def require_extra() -> None:
    """Fail now, and not when a long run comes to need a library."""
    if missing := [name for name in _NEEDED if not is_installed(name)]:
        raise ModuleNotFoundError(
            f"Experiments need the lab extra, and {', '.join(missing)} cannot be found. "
            'Install it from a clone of the project with: pip install ".[lab]"',
            name=missing[0],
        )


def is_installed(name: str) -> bool:
    try:
        return find_spec(name) is not None
    except ImportError:
        return False
