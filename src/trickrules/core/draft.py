"""An action made tap by tap, so that a client needs no rule."""

from __future__ import annotations

import functools
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self, cast

from attrs import field, frozen

from trickrules.core.errors import RulesError
from trickrules.core.i18n import Translator, say
from trickrules.core.pickling import become
from trickrules.core.text import quoted

if TYPE_CHECKING:
    from trickrules.core.game import GameView

DONE = "done"
"""The tap that ends an action which could go on."""


@frozen(repr=False)
class Draft(ABC):
    """A draft is an action that is being made tap by tap. Get one from `view.draft()`.

    Every tap that is open leads on to a legal action or a foul, and each of those can be tapped,
    except `resign` and `stop`. Nothing is done until you `apply` the `action`.

    Attributes:
        view: The view that it was begun from.
        tapped: The taps so far.
        action: The finished action, or `None` until it is.

    Examples:
        >>> draft = qk.STANDARD.start(["3QK", "57"]).view(0).draft().add("Q", "K")
        >>> draft.taps
        ('3', 'done')
        >>> print(draft.add("done").action)
        QK
    """

    view: GameView
    tapped: tuple[str, ...]
    action: Any = field(eq=False)

    @functools.cached_property
    def taps(self) -> tuple[str, ...]:
        """The taps that are open now, in the order of `rules.taps`.

        There are none once the action is finished, or if the seat may not act.
        """
        return self._open_among(self.view.rules.taps)

    @property
    def text(self) -> str:
        """What is laid so far. Once the action is finished, this is its text."""
        return str(self.action or "") if self.action or not self.tapped else self._text_so_far()

    def add(self, *taps: object) -> Self:
        """Return the draft with more taps. Each is one of `taps`, or a card or number for one."""
        draft = self
        for tap in taps:
            text = quoted(tap) if type(tap) is int else str(tap)
            if text not in self.view.rules.taps or not draft._open_among([text]):
                case = "closed" if draft.taps else "finished" if draft.action else "wait"
                cause = say(f"core.draft.{case}", tap=quoted(text), taps=" ".join(draft.taps))
                raise RulesError(cause)
            draft = draft._after(text)
        return draft

    def undo(self) -> Self:
        """Return the draft without its last tap. An empty one stays as it is."""
        return cast("Self", self.view.draft()).add(*self.tapped[:-1])

    def labels(self, lang: str = "en") -> dict[str, str]:
        """Return the label for the button of each open tap."""
        tr = Translator(lang)
        return {tap: self._label(tap, tr) for tap in self.taps}

    @abstractmethod
    def _open_among(self, taps: Iterable[str]) -> tuple[str, ...]: ...

    @abstractmethod
    def _text_so_far(self) -> str: ...

    @abstractmethod
    def _after(self, tap: str) -> Self:
        """Return the draft after a tap that is open."""

    @abstractmethod
    def _label(self, tap: str, tr: Translator) -> str: ...

    def __getstate__(self) -> tuple[Any, ...]:
        return self.view, self.tapped

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        view, tapped = stored
        become(self, view.draft().add(*tapped))

    def __repr__(self) -> str:
        unfinished = "" if self.action else "..."
        return f"<{self.view.rules.game}.Draft {self.text}{unfinished}>"
