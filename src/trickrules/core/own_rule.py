"""The base of a user's own power, scoring or prime filter."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

from attrs import field, frozen

from trickrules.core.errors import RulesError
from trickrules.core.text import keyword, quoted


@frozen
class OwnRule:
    """A named function. It is equal by name, and stored by name."""

    name: str
    function: Callable[..., Any] = field(eq=False, repr=False)

    _built_in: ClassVar[tuple[str, ...]] = ()

    def __attrs_post_init__(self) -> None:
        kind = type(self).__name__
        if not isinstance(self.name, str) or not self.name.isidentifier():
            raise RulesError(
                f"A {kind}'s name is made of letters, digits and _, not {quoted(self.name)}."
            )
        if keyword(self.name) in (*self._built_in, "unset", "none"):
            raise RulesError(f"The name {self.name!r} is built in. Give your {kind} another.")
        if not callable(self.function):
            raise RulesError(f"{kind} {self.name!r} needs a function, not {quoted(self.function)}.")

    def __str__(self) -> str:
        return self.name
