"""Napoleon's actions, tap by tap. What may be tapped comes from the view's legal actions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Self

from attrs import field, frozen

from trickrules.core import draft
from trickrules.core.draft import DONE
from trickrules.core.i18n import Translator
from trickrules.napoleon.actions import Action, Bid, Call, Discard, NameTrump, Order, Play
from trickrules.napoleon.cards import Card, Suit, name_joker
from trickrules.napoleon.engine.choices import Exchanges
from trickrules.napoleon.options import Options, once_per_rules

if TYPE_CHECKING:
    from trickrules.napoleon.state import View

_Taps = tuple[str, ...]
_SUITS = tuple(map(str, Suit))


@once_per_rules
def every_tap(rules: Options) -> _Taps:
    counts = range(rules.min_bid, rules.compiled.highest_bid + 1)
    return tuple(map(str, ["pass", "misdeal", *counts, *Suit, *rules.compiled.pack, *Order, DONE]))


@frozen(repr=False, getstate_setstate=False)
class Draft(draft.Draft):
    """A draft is an action of Napoleon that is being made. Get one from `View.draft`.

    A bid is its number, and then any suit. Trumps are a suit. A call, a discard and a play are
    their cards. A lead may go on with the suit that it asks for, and with `summon` or `demand`;
    where it need not, `done` ends it.
    """

    view: View
    action: Action | None = field(eq=False)
    _open: Sequence[Action] = field(eq=False)  # the legal actions that the taps may yet come to
    _taps: set[str] = field(eq=False)  # those that are open, in no order

    def _open_among(self, taps: Iterable[str]) -> _Taps:
        return tuple(tap for tap in taps if tap in self._taps)

    def _text_so_far(self) -> str:
        if isinstance(self._open, Exchanges):
            return " ".join(["discard", *self.tapped])
        if isinstance(self._open[0], Bid):
            return f"bid {self.tapped[0]}"
        return "play " + " as ".join(self.tapped)

    @classmethod
    def empty(cls, view: View) -> Self:
        return cls._at(view, (), view.legal_actions())

    def _after(self, tap: str) -> Self:
        still_open, depth = self._open, len(self.tapped)
        if isinstance(still_open, Exchanges):
            if tap not in _SUITS:
                return self._at(self.view, (*self.tapped, tap), still_open)
            still_open = still_open.changes
        still_open = [action for action in still_open if _taps_of(action)[depth] == tap]
        return self._at(self.view, (*self.tapped, tap), still_open)

    @classmethod
    def _at(cls, view: View, tapped: _Taps, still_open: Sequence[Action]) -> Self:
        action: Action | None = None
        if isinstance(still_open, Exchanges):
            taps = _discard_taps(still_open, tapped)
            action = None if taps else Discard(tapped)
        else:
            taps = {tap for it in still_open for tap in _taps_of(it)[len(tapped) :][:1]}
            if tapped and taps <= {DONE}:
                taps, action = set(), still_open[0]
        return cls(view=view, tapped=tapped, taps=taps, action=action, open=still_open)

    def _label(self, tap: str, tr: Translator) -> str:
        if tap in _SUITS:
            return tr.word("napoleon", tap)
        if tr.has(key := f"napoleon.tap.{tap}"):
            return tr(key)
        return tap if tap.isdecimal() else tr.card(name_joker(tap, self.view.rules.jokers))


def _taps_of(action: Action) -> _Taps:
    """Return an action's taps. They end in `done`, which is skipped where it is the only tap."""
    parts: Sequence[object]
    match action:
        case Bid(count, suit):
            parts = count, suit
        case NameTrump(suit):
            parts = [suit]
        case Call(card):
            parts = [card]
        case Play(card, suit, order):
            parts = card, suit, order
        case _:
            parts = [action]
    return (*[str(part) for part in parts if part is not None], DONE)


def _discard_taps(exchanges: Exchanges, tapped: _Taps) -> set[str]:
    chosen = sum(Card(tap) in exchanges.may for tap in tapped)
    cards = exchanges.must + (exchanges.may if chosen < exchanges.choose else ())
    changes = () if tapped else exchanges.changes
    return {*map(str, cards), *(str(change.suit) for change in changes)}.difference(tapped)
