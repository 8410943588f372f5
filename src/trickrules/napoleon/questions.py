"""Questions without a whole game. They check what is given, then ask what a game asks."""

import re
from collections.abc import Iterable

from attrs import evolve

from trickrules.core.dealing import left_over
from trickrules.core.errors import NotationError, RulesError
from trickrules.core.game import optional_seat
from trickrules.core.messages import say
from trickrules.core.ruling import Ruling
from trickrules.core.text import half_width, items, keyword, whole
from trickrules.napoleon.actions import PASS, Bid, Order, Pass, Play, write_bid
from trickrules.napoleon.book import auction, discards, following, leading, orders
from trickrules.napoleon.book.auction import Auction
from trickrules.napoleon.book.leading import Lead, Opening
from trickrules.napoleon.book.ruling import illegal
from trickrules.napoleon.book.special_cards import special_cards
from trickrules.napoleon.cards import NO_CARDS, Card, Cards, CardSet, Suit, as_cards, mask_of
from trickrules.napoleon.notation import as_action, as_bid
from trickrules.napoleon.options import Options
from trickrules.napoleon.options.values import DiscardedPoints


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
    napoleon: int | None = None,
) -> Opening:
    if Suit(trump) is Suit.NO_TRUMP and Suit.NO_TRUMP not in rules.bid_suits:
        raise RulesError(say("napoleon.error.no_trump"))
    card = None if called is None else in_pack(rules, [called])[0][0]
    number = min(2, rules.cards_per_hand) if number is None else whole("number", number, 1)
    if number > rules.cards_per_hand:
        raise RulesError(say("napoleon.error.no_trick", number=number, tricks=rules.cards_per_hand))
    special, place = special_cards(rules, Suit(trump), card), optional_seat(napoleon, rules.players)
    return Opening(special, number, mask_of(played), by_napoleon, 0, place)


def lead_of(
    opening: Opening, trick: tuple[Card, ...], asked: Suit | None, order: Order | None
) -> Lead:
    """A lead as a question tells it, which may spell out what a game leaves unsaid."""
    special, card = opening.special, trick[0]
    names_suit = card.bit & special.names_suit[opening.number]
    if names_suit and asked is None:
        raise RulesError(say("napoleon.error.asked_needed", card=card))
    _check_demand(opening, order)
    if (
        order is Order.SUMMON
        and special.rules.summon_is_automatic
        and isinstance(orders.summoned(opening, card), Card)
    ):
        order = None
    play = Play(card, asked if names_suit else None, order)
    # The leader's hand is unknown, so it may be one that lifts the bans.
    unbanned = evolve(opening, special=evolve(special, banned_cards=NO_CARDS, banned_suits=()))
    if refusal := leading.refusal(unbanned, play, card.bit):
        raise RulesError(say("napoleon.error.no_such_lead", cause=refusal._message()))
    lead = Lead.of(opening, 0, play).given(trick)
    if asked and lead.asked is None:
        raise RulesError(say("napoleon.error.asked_too_soon", card=card))
    if asked not in (None, lead.asked):
        raise RulesError(say("napoleon.error.asked_wrong", card=card, own=lead.asked, asked=asked))
    return lead


def judge_play(
    opening: Opening, lead: Lead | None, action: object, hand: CardSet, trick: tuple[Card, ...]
) -> Ruling:
    special, play = opening.special, as_action(action)
    if not isinstance(play, Play):
        raise NotationError(say("napoleon.error.not_a_play", text=repr(str(play))))
    in_pack(special.rules, [play.card])
    if lead:
        return following.refusal(lead, play, hand, trick) or following.approval(
            lead, play.card, hand, trick
        )
    _check_demand(opening, play.order)
    return leading.refusal(opening, play, hand) or leading.approval(opening, play, hand)


def judge_bid(rules: Options, bid: object, earlier: object) -> Ruling:
    bidding = Auction(0, 0)
    for action in map(_pass_or_bid, _auction_words(earlier)):
        refusal = _auction_refusal(rules, bidding, action)
        if refusal or bidding.turn is None:
            cause = refusal._message() if refusal else ""
            raise RulesError(say("napoleon.error.earlier", action=repr(str(action)), cause=cause))
        bidding = auction.after(rules, bidding, bidding.turn, action)
    action = _pass_or_bid(bid)
    refusal = _auction_refusal(rules, bidding, action)
    return refusal or auction.approval(rules, bidding, bidding.turn or 0, action)


def credited(
    rules: Options, points: int | None, taken: int | None, discarded: int, first_trick: bool | None
) -> tuple[int, bool]:
    """The points of Napoleon's side, and whether the discards are among them."""
    if (points is None) == (taken is None):
        raise NotationError(say("napoleon.error.points_or_taken"))
    given = whole("points", points, 0) if taken is None else whole("taken", taken, 0)
    if first_trick is None and rules.discarded_points is DiscardedPoints.FIRST_TRICK:
        if taken is not None and discarded:
            raise RulesError(say("napoleon.error.first_trick_needed"))
        first_trick = given >= discarded  # the total is known, so this decides nothing
    is_his = bool(discards.taker(rules, True, first_trick))
    least = discarded if is_his else 0
    most = rules.total_points - discarded + least
    total = given if taken is None else given + least
    if not least <= total <= most:
        raise RulesError(say("napoleon.error.points", total=total, least=least, most=most))
    return total, is_his


def _check_demand(opening: Opening, order: Order | None) -> None:
    special = opening.special
    if order is Order.DEMAND and special.called is None and special.rules.napoleon_may_demand:
        raise RulesError(say("napoleon.error.called_needed"))


def _auction_words(earlier: object) -> list[object]:
    if isinstance(earlier, str):
        return [*re.sub("(?i)bid|,", " ", half_width(earlier)).split()]
    return items("the earlier bids, such as 'pass 13D pass'", earlier)


def _pass_or_bid(action: object) -> Pass | Bid:
    is_pass = isinstance(action, Pass) or (isinstance(action, str) and keyword(action) == "pass")
    return PASS if is_pass else as_bid(action)


def _auction_refusal(rules: Options, bidding: Auction, action: Pass | Bid) -> Ruling | None:
    if bidding.turn is not None:
        return auction.refusal(rules, action, bidding.bid)
    if bidding.bid is None or bidding.is_forced:
        return illegal(rules, "all_pass.too_late", "all_pass_rounds")
    if bidding.passed.bit_count() < rules.players - 1:
        return illegal(rules, "auction.top_bid", "top_bid_ends_auction", bid=write_bid(bidding.bid))
    return illegal(rules, "auction.over", *(["pass_is_final"] if rules.pass_is_final else []))
