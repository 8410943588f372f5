"""Between the auction and the first lead: trumps, the call, the discards and the contract."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import overload

from attrs import frozen

from trickrules.core.ruling import Ruling
from trickrules.napoleon.actions import TRUMP_NAMINGS, Call, Discard, NameTrump
from trickrules.napoleon.cards import Card, Suit, cards_in, mask_of, write_cards
from trickrules.napoleon.options import Options, once_per_rules
from trickrules.napoleon.ruling import illegal, legal
from trickrules.napoleon.values import DiscardedPoints, DiscardsShown


def naming_refusal(rules: Options, suit: Suit) -> Ruling | None:
    return illegal(rules, "name_trump.no_trump") if suit is Suit.NO_TRUMP else None


def change_refusal(rules: Options, suit: Suit, trump: Suit | None, changed: bool) -> Ruling | None:
    if rules.trump_change_cost is None:
        return illegal(rules, "change_trump.never", "trump_change_cost")
    if changed:
        return illegal(rules, "change_trump.twice", reading=True)
    if suit is trump:
        return illegal(rules, "change_trump.same", suit=suit.value)
    if suit is Suit.NO_TRUMP and suit not in rules.bid_suits:
        return illegal(rules, "change_trump.no_trump", "bid_suits")
    return None


@once_per_rules
def namings(rules: Options) -> tuple[NameTrump, ...]:
    return tuple(naming for naming in TRUMP_NAMINGS if not naming_refusal(rules, naming.suit))


@once_per_rules
def changes(rules: Options, trump: Suit | None, changed: bool) -> tuple[NameTrump, ...]:
    return tuple(
        naming for naming in TRUMP_NAMINGS if not change_refusal(rules, naming.suit, trump, changed)
    )


def callable_cards(rules: Options, own: int) -> int:
    """`own` is what Napoleon holds or has discarded."""
    return rules._pack_mask if rules.may_call_own_card else rules._pack_mask & ~own


def calls(rules: Options, own: int) -> tuple[Call, ...]:
    every, allowed = _every_call(rules), callable_cards(rules, own)
    if allowed == rules._pack_mask:
        return every
    return tuple(call for call in every if call.card._bit & allowed)


@once_per_rules
def _every_call(rules: Options) -> tuple[Call, ...]:
    return tuple(map(Call, rules._pack))


def call_refusal(rules: Options, card: Card, own: int) -> Ruling | None:
    if card._bit & callable_cards(rules, own):
        return None
    if card._bit & rules._pack_mask:
        return illegal(rules, "call.own", "may_call_own_card", card=str(card))
    return illegal(rules, "call.absent", "removed_cards" if card.suit else "jokers", card=str(card))


def discard_range(rules: Options, hand: int) -> tuple[int, int]:
    """The cards that must be discarded, and those from which the rest are chosen."""
    if rules.discarded_points is not DiscardedPoints.FORBIDDEN:
        return 0, hand
    plain = hand & ~rules._point_mask
    return (0, plain) if plain.bit_count() >= rules.blind_size else (plain, hand & ~plain)


def discard_refusal(rules: Options, cards: tuple[Card, ...], hand: int) -> Ruling | None:
    chosen = mask_of(cards)
    if chosen & ~hand:
        return illegal(rules, "hand.missing", cards=write_cards(cards_in(chosen & ~hand)))
    if not len(cards) == chosen.bit_count() == rules.blind_size:
        return illegal(rules, "discard.count", count=rules.blind_size)
    must, may = discard_range(rules, hand)
    if must & ~chosen or chosen & ~(must | may):
        points = write_cards(cards_in(chosen & rules._point_mask))
        return illegal(rules, "discarded_points.refused", "discarded_points", cards=points)
    return None


def discard_approval(rules: Options, cards: tuple[Card, ...]) -> Ruling:
    points = cards_in(mask_of(cards) & rules._point_mask)
    if not points:
        return legal(rules, "discard.allowed", cards=write_cards(cards))
    shown = write_cards(points)
    if rules.discarded_points_raise_contract:
        option = "discarded_points_raise_contract"
        return legal(rules, "discarded_points.raises", option, cards=shown, count=len(points))
    return legal(
        rules, f"discarded_points.{rules.discarded_points}", "discarded_points", cards=shown
    )


def shown_of(rules: Options, discards: int) -> int:
    if rules.discards_shown is DiscardsShown.POINTS:
        return discards & rules._point_mask
    return discards if rules.discards_shown is DiscardsShown.ALL else 0


def contract_for(rules: Options, bid: int, changed_trump: bool, discards: int) -> int:
    """The point cards that Napoleon must win. It is never capped."""
    if changed_trump:
        bid += rules.trump_change_cost or 0
    if rules.discarded_points_raise_contract:
        bid += (discards & rules._point_mask).bit_count()
    return bid


@frozen
class Exchanges(Sequence[NameTrump | Discard]):
    """The changes of trump, then the discards. There can be 75,582, so each is made when asked."""

    changes: tuple[NameTrump, ...]
    must: tuple[Card, ...]
    may: tuple[Card, ...]
    choose: int

    @classmethod
    def of(cls, rules: Options, hand: int, trump: Suit | None, changed: bool) -> Exchanges:
        must, may = map(cards_in, discard_range(rules, hand))
        return cls(changes(rules, trump, changed), must, may, rules.blind_size - len(must))

    def __len__(self) -> int:
        return len(self.changes) + math.comb(len(self.may), self.choose)

    def __iter__(self) -> Iterator[NameTrump | Discard]:
        yield from self.changes
        for cards in itertools.combinations(self.may, self.choose):
            yield Discard(self.must + cards)

    def __contains__(self, action: object) -> bool:
        if not isinstance(action, Discard):
            return action in self.changes
        chosen = set(action.cards).intersection(self.may)
        return len(chosen) == self.choose and action == Discard([*self.must, *chosen])

    @overload
    def __getitem__(self, index: int) -> NameTrump | Discard: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[NameTrump | Discard]: ...
    def __getitem__(
        self, index: int | slice
    ) -> NameTrump | Discard | Sequence[NameTrump | Discard]:
        places = range(len(self))
        if isinstance(index, slice):
            return tuple(self[place] for place in places[index])
        skip = places[index] - len(self.changes)
        if skip < 0:
            return self.changes[skip]
        cards, wanted = list(self.must), self.choose
        for place, card in enumerate(self.may, start=1):
            if not wanted:
                break
            starting_here = math.comb(len(self.may) - place, wanted - 1)
            if skip < starting_here:
                cards.append(card)
                wanted -= 1
            else:
                skip -= starting_here
        return Discard(tuple(cards))
