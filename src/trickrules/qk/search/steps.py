"""The limit on a search. It counts steps, so that a search ends the same way on every machine."""

from trickrules.core.errors import SearchLimitError
from trickrules.core.messages import say
from trickrules.core.text import whole

DEFAULT_LIMIT = 1_000_000
"""A step is a few microseconds' work, so this is a few seconds."""


class Steps:
    """The work that a search has done, and how much more it may do before its next answer."""

    __slots__ = ("_advice", "_deadline", "_limit", "spent")

    def __init__(self, limit: int | None, advice: str) -> None:
        self._limit = self._deadline = DEFAULT_LIMIT if limit is None else whole("limit", limit, 1)
        self._advice = advice
        self.spent = 0

    def spend(self, steps: int = 1) -> None:
        self.spent += steps
        if self.spent > self._deadline:
            raise SearchLimitError(
                say("qk.error.search_limit", limit=f"{self._limit:,}", advice=self._advice)
            )

    def renew(self) -> None:
        """Start counting afresh, because an answer was given."""
        self._deadline = self.spent + self._limit
