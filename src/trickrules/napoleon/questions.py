"""Questions without a whole game. They check what is given, then ask what a game asks."""

from __future__ import annotations

import re
from collections.abc import Iterable

from attrs import evolve

from trickrules.core.dealing import left_over
from trickrules.core.errors import NotationError, RulesError
from trickrules.core.ruling import Ruling
from trickrules.core.text import half_width, items, keyword, whole
from trickrules.napoleon import auction, following, leading
from trickrules.napoleon.actions import PASS, Bid, Order, Pass, Play, as_action, as_bid
from trickrules.napoleon.auction import Auction
from trickrules.napoleon.cards import Card, Cards, Suit, as_cards, mask_of
from trickrules.napoleon.leading import Lead, Opening
from trickrules.napoleon.options import Options
from trickrules.napoleon.ruling import illegal
from trickrules.napoleon.scoring import taker_of_discards
from trickrules.napoleon.terms import terms_for
from trickrules.napoleon.values import DiscardedPoints


def in_pack(rules: Options, *groups: Cards | None) -> list[tuple[Card, ...]]:
    """Groups of cards, none of them twice or outside the pack."""
    read = [() if group is None else as_cards(group) for group in groups]
    left_over(rules._pack, [card for cards in read for card in cards])
    return read


def opening_of(
    rules: Options,
    trump: Suit | str,
    called: Card | str | None,
    number: int | None,
    played: Iterable[Card] = (),
    by_napoleon: bool = True,
) -> Opening:
    if Suit(trump) is Suit.NO_TRUMP and Suit.NO_TRUMP not in rules.bid_suits:
        raise RulesError("These rules have no no-trump.")
    card = None if called is None else in_pack(rules, [called])[0][0]
    number = min(2, rules.cards_per_hand) if number is None else whole("number", number, 1)
    if number > rules.cards_per_hand:
        raise RulesError(f"There is no trick {number}: a deal has {rules.cards_per_hand}.")
    return Opening(terms_for(rules, Suit(trump), card), number, mask_of(played), by_napoleon)


def lead_of(opening: Opening, card: Card, asked: Suit | None, order: Order | None) -> Lead:
    """A lead as a question tells it, which may spell out what a game leaves unsaid."""
    terms = opening.terms
    names_suit = card._bit & terms.names_suit
    if names_suit and asked is None:
        raise RulesError(f"{card} was led, and has no suit: say which suit was asked for (asked).")
    if not names_suit and asked not in (None, own := card.suit or terms.trump):
        raise RulesError(f"Under these rules a lead of {card} asks for {own}, not {asked}.")
    _check_demand(opening, order)
    if (
        order is Order.SUMMON
        and terms.rules.summon_is_automatic
        and leading.summonable(opening, card)
    ):
        order = None
    play = Play(card, asked if names_suit else None, order)
    # The leader's hand is unknown, so it may be one that lifts the opening bans.
    unbanned = evolve(opening, terms=evolve(terms, banned_cards=0, banned_suits=()))
    if refusal := leading.refusal(unbanned, play, card._bit):
        raise RulesError(f"That lead cannot be made under these rules. {refusal.explain()}")
    return leading.lead_of(opening, 0, play)


def judge_play(opening: Opening, lead: Lead | None, action: object, hand: int) -> Ruling:
    terms, play = opening.terms, as_action(action)
    if not isinstance(play, Play):
        raise NotationError(f"Expected a card or a play, such as 'QH', not {str(play)!r}.")
    in_pack(terms.rules, [play.card])
    if lead:
        refusal = following.refusal(terms, lead, play, hand)
        return refusal or following.approval(terms, lead, play.card, hand, opening.number)
    _check_demand(opening, play.order)
    return leading.refusal(opening, play, hand) or leading.approval(opening, play, hand)


def judge_bid(rules: Options, bid: object, earlier: object) -> Ruling:
    bidding = Auction(0, 0)
    for action in map(_pass_or_bid, _auction_words(earlier)):
        refusal = _auction_refusal(rules, bidding, action)
        if refusal or bidding.turn is None:
            cause = refusal.explain() if refusal else ""
            raise RulesError(f"The earlier {str(action)!r} cannot have been made. {cause}")
        bidding = auction.after(rules, bidding, bidding.turn, action)
    action = _pass_or_bid(bid)
    return _auction_refusal(rules, bidding, action) or auction.approval(rules, action, bidding.bid)


def credited(
    rules: Options, points: int | None, taken: int | None, discarded: int, first_trick: bool | None
) -> tuple[int, bool]:
    """The points of Napoleon's side, and whether the discards are among them."""
    if (points is None) == (taken is None):
        raise NotationError(
            "Give either points (all that are credited) or taken (those in tricks)."
        )
    given = whole("points", points, 0) if taken is None else whole("taken", taken, 0)
    if first_trick is None and rules.discarded_points is DiscardedPoints.FIRST_TRICK:
        if taken is not None and discarded:
            raise RulesError(
                "The discards go to the first trick: say whether Napoleon's side won it."
            )
        first_trick = given >= discarded  # the total is known, so this decides nothing
    is_his = bool(taker_of_discards(rules, True, first_trick))
    least = discarded if is_his else 0
    most = rules.total_points - discarded + least
    total = given if taken is None else given + least
    if not least <= total <= most:
        raise RulesError(
            f"Napoleon's side cannot have {total} point cards: only {least} to {most}."
        )
    return total, is_his


def _check_demand(opening: Opening, order: Order | None) -> None:
    terms = opening.terms
    if order is Order.DEMAND and terms.called is None and terms.rules.napoleon_may_demand:
        raise RulesError("A demand is for the called card: say which that is (called).")


def _auction_words(earlier: object) -> list[object]:
    if isinstance(earlier, str):
        return [*re.sub("(?i)bid|,", " ", half_width(earlier)).split()]
    return items("the earlier bids, such as 'pass 13D pass'", earlier)


def _pass_or_bid(action: object) -> Pass | Bid:
    is_pass = isinstance(action, Pass) or (isinstance(action, str) and keyword(action) == "pass")
    return PASS if is_pass else as_bid(action)


def _auction_refusal(rules: Options, bidding: Auction, action: Pass | Bid) -> Ruling | None:
    if bidding.turn is not None:
        return auction.refusal(rules, action, bidding.bid) if isinstance(action, Bid) else None
    if bidding.bid is None or bidding.is_forced:
        return illegal(rules, "all_pass.too_late", "all_pass_rounds")
    return illegal(rules, "auction.over", *(["pass_is_final"] if rules.pass_is_final else []))
