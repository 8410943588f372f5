"""Every error that the library raises on purpose."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from trickrules.core.i18n import Message, Names, joined, say
from trickrules.core.i18n import NotationError as NotationError
from trickrules.core.i18n import TrickrulesError as TrickrulesError

if TYPE_CHECKING:
    from trickrules.core.ruling import Ruling


class RulesError(TrickrulesError):
    """The options are wrong, or the deal or question does not fit them.

    Attributes:
        options: The names of the options at fault, the likeliest first. There may be none.
    """

    def __init__(self, *args: object, options: Iterable[str] = ()) -> None:
        super().__init__(*args)
        self.options = tuple(options)


class SearchLimitError(TrickrulesError):
    """A search used up its steps before it found its next answer."""


class IllegalActionError(TrickrulesError):
    """An action was understood, but the rules do not allow it.

    Attributes:
        ruling: The ruling that `judge` gives on the same action.
    """

    def __init__(self, ruling: Ruling) -> None:
        super().__init__(ruling.as_message())
        self.ruling = ruling

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.ruling,)


class RecordError(TrickrulesError):
    """A record, a rules file or stored JSON cannot be read, or breaks the rules.

    Attributes:
        cause: What is wrong, without the place, or the other rules under which it would be right.
        line: The line of the fault, from 1, where there is one.
        path: The way to the fault in JSON, such as `$.actions[3]`.
        breaks_rules: Whether the text was read, but tells of a game that cannot have happened.
        ruling: The ruling on the refused move, where there is one.
    """

    advice: Message | Callable[[], Message | None] | None = None

    def __init__(
        self,
        cause: str | Message,
        *,
        line: int | None = None,
        path: str | None = None,
        breaks_rules: bool = False,
        ruling: Ruling | None = None,
        names: Names = None,
    ) -> None:
        self.names = names
        super().__init__(cause)
        self.cause: str = self.args[0]
        self.line = line
        self.path = path
        self.breaks_rules = breaks_rules or ruling is not None
        self.ruling = ruling

    def __str__(self) -> str:
        return self.explain()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.args, vars(self) | {"advice": self._advised()}

    def add_sentence(self, sentence: Message, names: Names) -> None:
        # Say more of the cause.
        self._why, self.names = joined(self._why or self.cause, sentence), names
        self.cause = self._english()
        self.args = (self.cause,)

    def _advised(self) -> Message | None:
        """Work out the advice. That takes many replays, so it waits until someone reads it."""
        if callable(self.advice):
            self.advice = self.advice()
        return self.advice

    def as_message(self) -> Message:
        cause = super().as_message()
        if advice := self._advised():
            cause = joined(cause, advice)
        if self.line is not None:
            return say("core.error.at_line", line=self.line, cause=cause)
        return say("core.error.at", place=self.path, cause=cause) if self.path else cause
