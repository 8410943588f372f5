"""QK's actions, tap by tap.

A tap is open if some play that starts so is not illegal. To find out, it is enough to try a few:
the strongest number that the hand can go on to, with each of the cheapest ways to add factors.
The referee says which are illegal, and that never depends on whether a number is prime.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, Self

from attrs import field, frozen

from trickrules.core import draft
from trickrules.core.draft import DONE
from trickrules.core.i18n import Translator
from trickrules.qk.actions import DRAW, PASS, Action, Discard, Play, Tower, declared, laid, spell
from trickrules.qk.cards import JOKER, Card, Row, write_row
from trickrules.qk.laws import field as on_field
from trickrules.qk.laws import referee
from trickrules.qk.laws.ruling import ILLEGAL
from trickrules.qk.options import Primes

if TYPE_CHECKING:
    from trickrules.qk.rules import Rules
    from trickrules.qk.state import View

_ACE = Card.ACE
_WORDS: dict[str, Action] = {"draw": DRAW, "pass": PASS}
_CARDS: dict[str, tuple[Card, tuple[int, ...]]] = {
    **{str(card): (card, ()) for card in Card},
    **{f"X={write_row([value])}": (JOKER, (value,)) for value in range(JOKER)},
}
"""For each tap, its card and its declaration."""
_SIGNS = ("=", "*", "^")
TAPS = (*_WORDS, *_CARDS, *_SIGNS, DONE)
# Where strength is not in question, all values from 2 up fare alike.
_ALIKE = {f"{joker}{card}": f"{joker}2" for joker in ("", "X=") for card in "3456789TJQK"}

# The cheapest rows to end with: one that fills the last factor, and one more factor. `n` is any
# card but an ace, which cannot stand alone.
_ENDINGS = [(fill, more) for more in ("", "n", "AA") for fill in ("", "n", "A", "AA")]
_FACTORS = [("n", "n"), ("n", "AA"), ("AA", "AA"), ("n", ""), ("AA", "")]


class _Laid(NamedTuple):
    """A play so far, whose last factor may be empty, and the rest of the hand, strongest first."""

    rest: Row
    cards: Row = ()
    factors: tuple[Tower, ...] = ()
    jokers: tuple[int, ...] = ()

    def with_card(self, card: Card, value: tuple[int, ...]) -> _Laid:
        rest, cards, factors, jokers = self
        at = rest.index(card)
        rest, jokers = rest[:at] + rest[at + 1 :], jokers + value
        if not factors:
            return _Laid(rest, (*cards, card), (), jokers)
        tower = (*factors[-1][:-1], (*factors[-1][-1], card))
        return _Laid(rest, cards, (*factors[:-1], tower), jokers)

    def with_sign(self, sign: str) -> _Laid:
        rest, cards, factors, jokers = self
        factors = (*factors[:-1], (*factors[-1], ())) if sign == "^" else (*factors, ((),))
        return _Laid(rest, cards, factors, jokers)

    def takes(self, card: Card, value: tuple[int, ...]) -> bool:
        """Say whether a card can be written next. No row starts with a zero."""
        if value == (0,) and not self.is_whole:
            return False
        return not self.cards or self.is_strongest == (card is JOKER and not value)

    @property
    def is_strongest(self) -> bool:
        """Whether its jokers are undeclared, so that nothing but another may follow."""
        return JOKER in self.cards and not self.jokers

    @property
    def is_whole(self) -> bool:
        return bool(self.factors[-1][-1] if self.factors else self.cards)

    @property
    def play(self) -> Play:
        return laid(self.cards, self.factors, self.jokers)


@frozen(repr=False, getstate_setstate=False)
class Draft(draft.Draft):
    """A draft is an action of QK that is being made. Get one from `View.draft`.

    A play is tapped as it is written, and ended with `done`: `K Q = 2 ^ 5 * 4 A done`. A joker is
    tapped with its value, as `X=7`; a bare `X` is the strongest joker, or one that is discarded.

    The taps never tell whether a number is prime, so a foul can be tapped like any other play.
    """

    view: View
    action: Action | None = field(eq=False)
    _laid: _Laid = field(eq=False)

    @property
    def number(self) -> int | None:
        """The number that the cards spell so far, or `None` where they spell none."""
        return self._laid.play.number if self._laid.cards and not self.view.discard_count else None

    @classmethod
    def empty(cls, view: View) -> Self:
        flipped = view.revolution
        hand = sorted(view.hand, key=lambda card: (card is not JOKER, card if flipped else -card))
        return cls(view=view, tapped=(), action=None, laid=_Laid(tuple(hand)))

    def _text_so_far(self) -> str:
        return "discard " * bool(self.view.discard_count) + str(self._laid.play)

    def _open_among(self, taps: Iterable[str]) -> tuple[str, ...]:
        if self.action or not self.view.is_my_turn:
            return ()
        if self.view.discard_count:
            return tuple(tap for tap in taps if tap in map(str, self._laid.rest))
        return tuple(filter(_Prospects(self.view, self._laid).is_open, taps))

    def _after(self, tap: str) -> Self:
        so_far, action = self._laid, _WORDS.get(tap)
        if tap in _CARDS:
            so_far = so_far.with_card(*_CARDS[tap])
            if len(so_far.cards) == self.view.discard_count:
                action = Discard(so_far.cards)
        elif tap in _SIGNS:
            so_far = so_far.with_sign(tap)
        elif tap == DONE:
            action = so_far.play
        return type(self)(view=self.view, tapped=(*self.tapped, tap), action=action, laid=so_far)

    def _label(self, tap: str, tr: Translator) -> str:
        if tap not in _CARDS:
            return {"*": "×"}.get(tap, tap) if tap in _SIGNS else tr(f"qk.tap.{tap}")
        card, value = _CARDS[tap]
        if card is not JOKER:
            return tap.replace("T", "10")
        return tr("qk.tap.joker_as", value=value[0]) if value else tr("qk.tap.joker")


class _Prospects:
    """Says which taps lead on from a play so far."""

    def __init__(self, view: View, so_far: _Laid) -> None:
        self.so_far, self.has_to_beat = so_far, view.field and not so_far.factors
        self.view, self.rules = view, _with_all_primes(view.rules)
        self.situation = view.public_state.situation
        self.hand_size = len(view.hand)
        self.sizes = on_field.sizes(self.rules, view.field)
        self.least, self.greatest = on_field.stronger(self.situation)
        self.answers: dict[object, bool] = {}

    def is_open(self, tap: str) -> bool:
        so_far = self.so_far
        if tap in _CARDS:
            card, value = _CARDS[tap]
            if card not in so_far.rest:
                return False
            kind = tap if self.has_to_beat else _ALIKE.get(tap, tap)
            if kind not in self.answers:
                fits = so_far.takes(card, value)
                self.answers[kind] = fits and self.can_finish(so_far.with_card(card, value))
            return self.answers[kind]
        if tap in _WORDS:
            return not so_far.cards and _WORDS[tap] in self.view.legal_actions()
        if tap == DONE:
            return self.allows(so_far)
        is_in_place = so_far.is_whole and (tap == "=") != bool(so_far.factors)
        return is_in_place and not so_far.is_strongest and self.can_finish(so_far.with_sign(tap))

    def can_finish(self, so_far: _Laid) -> bool:
        if so_far.is_strongest:
            pair = so_far.with_card(JOKER, ()) if JOKER in so_far.rest else None
            return self.allows(so_far) or self.allows(pair)
        if so_far.factors:
            return any(self.allows(_ended(so_far, *ending)) for ending in _ENDINGS)
        if self.can_finish_number(so_far):
            return True
        if so_far.cards != (JOKER,):
            return False
        # Two jokers alone may be no number, so try the others last.
        jokers_last = tuple(sorted(so_far.rest, key=lambda card: card is JOKER))
        return self.can_finish_number(so_far._replace(rest=jokers_last))

    def can_finish_number(self, so_far: _Laid) -> bool:
        count = len(so_far.cards)
        # On an empty field, two more cards get past whatever a short number cannot be.
        for size in self.sizes[max(0, count - self.sizes.start) :][:3]:
            number = self.strongest(so_far, size - count)
            if number is None:
                return False
            if self.allows_number(number):
                return True
            for fill, more in _FACTORS:
                left = _taken(so_far.rest, fill + more)
                number = left and self.strongest(so_far._replace(rest=left[1]), size - count)
                if left and number and self.allows_number(number, left[0], fill, more):
                    return True
        return False

    def allows_number(self, number: _Laid, kept: Row = (), fill: str = "", more: str = "") -> bool:
        """Say whether a strong enough number may be laid. Only its shape matters, so cache that."""
        _, cards, _, jokers = number
        shape = len(cards), len(jokers), fill, more
        if shape not in self.answers:
            factored = _ended(_Laid(kept, cards, (((),),), jokers), fill, more)
            self.answers[shape] = self.allows(factored if fill else number)
        return self.answers[shape]

    def strongest(self, so_far: _Laid, more: int) -> _Laid | None:
        """Return the strongest number that has so many more cards, if it beats the field."""
        rest, cards, _, jokers = so_far
        if len(rest) < more:
            return None
        if more:
            flipped = self.situation.revolution
            value, order = (0, _SMALLEST_FIRST) if flipped else (13, _LARGEST_FIRST)
            added = sorted(rest[:more], key=order.__getitem__)
            cards, jokers = (*cards, *added), jokers + (value,) * added.count(JOKER)
        if not self.least <= spell(declared(cards, iter(jokers))) <= self.greatest:
            return None
        return _Laid(rest[more:], cards, (), jokers)

    def allows(self, so_far: _Laid | None) -> bool:
        if so_far is None or not so_far.is_whole:
            return False
        finding = referee.find(self.rules, so_far.play, self.situation, None, self.hand_size)
        return finding.verdict is not ILLEGAL


@functools.lru_cache(maxsize=16)
def _with_all_primes(rules: Rules) -> Rules:
    """Drop any filter on primes. None makes a play illegal, and some are slow to test."""
    return rules.replace(primes=Primes.ALL)


def _order(cards: str) -> dict[Card, int]:
    return {Card(card): place for place, card in enumerate(cards)}


# Side by side, 2 then K (213) beats K then 2 (132), and K then A (131) beats A then K (113).
_LARGEST_FIRST = _order("98765432XKQJAT")
_SMALLEST_FIRST = _order("XTAJQK23456789")


def _taken(rest: Row, pattern: str) -> tuple[Row, Row] | None:
    """Return the weakest cards that fit a pattern, and the others."""
    left, taken = [*reversed(rest)], []
    for letter in pattern:
        card = next((it for it in left if (it is _ACE) == (letter == "A")), None)
        if card is None:
            return None
        left.remove(card)
        taken.append(card)
    return tuple(taken), tuple(reversed(left))


def _ended(so_far: _Laid, fill: str, more: str) -> _Laid | None:
    if not (fill or more):
        return so_far
    if not (fill or so_far.is_whole) or not (found := _taken(so_far.rest, fill + more)):
        return None
    for place, card in enumerate(found[0]):
        so_far = so_far.with_sign("*") if place == len(fill) else so_far
        so_far = so_far.with_card(card, (2,) * (card is JOKER))
    return so_far
