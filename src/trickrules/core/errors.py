"""Every error that the library raises on purpose."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from trickrules.core.ruling import Ruling


class TrickrulesError(ValueError):
    """The base of every error that the library raises."""


class NotationError(TrickrulesError):
    """A card, an action or another argument cannot be read."""


class RulesError(TrickrulesError):
    """The options are wrong, or the deal or question does not fit them."""


class SearchLimitError(TrickrulesError):
    """A QK search used up its steps before it found the next play."""


class IllegalActionError(TrickrulesError):
    """An action was understood, but the rules do not allow it.

    Attributes:
        ruling: The ruling that `judge` gives on the same action.
    """

    def __init__(self, ruling: Ruling) -> None:
        super().__init__(ruling.explain())
        self.ruling = ruling

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.ruling,)


class RecordError(TrickrulesError):
    """A record, a rules file or stored JSON cannot be read, or breaks the rules.

    Attributes:
        cause: What is wrong, without the place.
        line: The line of the fault, from 1, where there is one.
        path: The way to the fault in JSON, such as `$.actions[3]`.
        breaks_rules: Whether the text was read, but tells of a game that cannot have happened.
        ruling: The ruling on the refused move, where there is one.
    """

    def __init__(
        self,
        cause: str,
        *,
        line: int | None = None,
        path: str | None = None,
        breaks_rules: bool = False,
        ruling: Ruling | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.path = path
        self.breaks_rules = breaks_rules or ruling is not None
        self.ruling = ruling

    def __str__(self) -> str:
        place = f"line {self.line}" if self.line is not None else self.path
        return f"{place}: {self.cause}" if place else self.cause
