"""Checking a situation that was described without a whole game, so that the laws can judge it."""

from collections.abc import Callable, Iterable

from attrs import evolve

from trickrules.core.checks import items, optional_seat, whole
from trickrules.core.dealing import left_over
from trickrules.core.errors import NotationError, RulesError
from trickrules.core.i18n import say
from trickrules.core.ruling import D, Ruling, UndecidedError, agree, assuming, cases_of
from trickrules.napoleon.actions import (
    PASS,
    Bid,
    Order,
    Pass,
    Play,
    optional_order,
    optional_suit,
    write_bid,
)
from trickrules.napoleon.cards import (
    NO_CARDS,
    SUITS,
    Card,
    Cards,
    CardSet,
    Naming,
    Suit,
    as_cards,
    mask_of,
)
from trickrules.napoleon.laws import auction, exchange, following, leading
from trickrules.napoleon.laws.auction import Auction
from trickrules.napoleon.laws.leading import Lead, TrickStart
from trickrules.napoleon.laws.rulings import illegal
from trickrules.napoleon.laws.special_cards import SpecialCards, naming, special_cards
from trickrules.napoleon.notation import as_bid, as_play, auction_words, is_pass
from trickrules.napoleon.option_values import DiscardedPoints
from trickrules.napoleon.options import Options


def in_pack(
    rules: Options, *groups: Cards | None, names: Naming | None = None
) -> list[tuple[Card, ...]]:
    """Read groups of cards, and check that no card is there twice or is outside the pack."""
    read = [() if group is None else as_cards(group, names or naming(rules)) for group in groups]
    every = [card for cards in read for card in cards]
    if not rules.jokers and (joker := next((card for card in every if not card.suit), None)):
        raise RulesError(say("napoleon.error.no_jokers", card=joker))
    left_over(rules.compiled.pack, every)
    return read


def special_of(rules: Options, trump: Suit | str, called: Card | str | None) -> SpecialCards:
    """Read a question's trump and called card."""
    if (suit := Suit(trump)) is Suit.NO_TRUMP and suit not in rules.bid_suits:
        raise RulesError(say("napoleon.error.no_trump"))
    card = None if called is None else in_pack(rules, [called], names=naming(rules, suit))[0][0]
    return special_cards(rules, suit, card)


def whatever_was_asked(
    opening: TrickStart,
    trick: tuple[Card, ...],
    asked: Suit | str | None,
    order: Order | str | None,
    answer: Callable[[Lead], D],
) -> D:
    """Answer a question about a trick. The lead's suit may be left out if it changes nothing."""
    asked, order = optional_suit(asked), optional_order(order)
    if asked or not trick[0].bit & opening.special.names_suit[opening.number]:
        return answer(lead_of(opening, trick, asked, order))
    likeliest_first = dict.fromkeys([*filter(None, (card.suit for card in trick[1:])), *SUITS])
    cases = cases_of(lambda suit: answer(lead_of(opening, trick, suit, order)), likeliest_first)
    if not agree(cases):
        cause = say("napoleon.error.asked_needed", card=trick[0])
        raise UndecidedError(cause, needs="asked", cases=cases.items())
    suit, decision = next(iter(cases.items()))
    return assuming(decision, say("napoleon.assumed.asked", suit=suit))


def opening_of(
    special: SpecialCards,
    number: int | None,
    played: Iterable[Card] = (),
    by_napoleon: bool = True,
    napoleon: int | None = None,
) -> TrickStart:
    rules = special.rules
    number = min(2, rules.cards_per_hand) if number is None else whole("number", number, 1)
    if number > rules.cards_per_hand:
        raise RulesError(say("napoleon.error.no_trick", number=number, tricks=rules.cards_per_hand))
    place = optional_seat(napoleon, rules.players)
    return TrickStart(special, number, mask_of(played), by_napoleon, 0, place)


def lead_of(
    opening: TrickStart, trick: tuple[Card, ...], asked: Suit | None, order: Order | None
) -> Lead:
    """Return the lead that a question describes. It may spell out what a game leaves unsaid."""
    special, card = opening.special, trick[0]
    names_suit = card.bit & special.names_suit[opening.number]
    _check_demand(opening, order)
    is_automatic = order is Order.SUMMON and special.rules.summon_is_automatic
    if is_automatic and isinstance(leading.summoned_card(opening, card), Card):
        order = None
    play = Play(card, asked if names_suit else None, order)
    # The leader's hand is unknown, so it may be one that lifts the bans.
    unbanned = evolve(opening, special=evolve(special, banned_cards=NO_CARDS, banned_suits=()))
    if (refusal := leading.refusal(unbanned, play, card.bit)) is not None:
        raise RulesError(say("napoleon.error.no_such_lead", cause=refusal.as_message()))
    lead = Lead.of(opening, 0, play).given(trick)
    if asked and lead.asked is None:
        raise RulesError(say("napoleon.error.asked_too_soon", card=card))
    if asked not in (None, lead.asked):
        raise RulesError(say("napoleon.error.asked_wrong", card=card, own=lead.asked, asked=asked))
    return lead


def judge_play(
    opening: TrickStart, action: object, hand: CardSet, trick: tuple[Card, ...], lead: Lead | None
) -> Ruling:
    special = opening.special
    play = as_play(action, special.naming)
    in_pack(special.rules, [play.card])
    if lead:
        refusal = following.refusal(lead, play, hand, trick)
        return following.approval(lead, play.card, hand, trick) if refusal is None else refusal
    _check_demand(opening, play.order)
    refusal = leading.refusal(opening, play, hand)
    return leading.approval(opening, play, hand) if refusal is None else refusal


def judge_bid(rules: Options, bid: object, earlier: object) -> Ruling:
    bidding = Auction(0, 0)
    words = auction_words(earlier) if isinstance(earlier, str) else earlier
    made = list(map(_pass_or_bid, items("the earlier bids, such as 'pass 13D pass'", words)))
    for action in made:
        refusal = _auction_refusal(rules, bidding, action)
        if refusal is not None or bidding.turn is None:
            cause = "" if refusal is None else refusal.as_message()
            if isinstance(action, Pass):
                raise RulesError(say("napoleon.error.earlier_pass", cause=cause))
            raise RulesError(say("napoleon.error.earlier", bid=write_bid(action), cause=cause))
        bidding = auction.after(rules, bidding, bidding.turn, action)
    action = _pass_or_bid(bid)
    # So many passes in a row end an auction whether or not a pass is final.
    refusal = _auction_refusal(rules, bidding, action, set(made[1 - rules.players :]) == {PASS})
    seat = bidding.turn or 0
    return auction.approval(rules, bidding, seat, action) if refusal is None else refusal


def credited(
    rules: Options, points: int | None, taken: int | None, discarded: int, first_trick: bool | None
) -> tuple[int, bool]:
    """Return the points of Napoleon's side, and whether the discards are among them."""
    if (points is None) == (taken is None):
        raise NotationError(say("napoleon.error.points_or_taken"))
    given = whole("points", points, 0) if taken is None else whole("taken", taken, 0)
    if first_trick is None and rules.discarded_points is DiscardedPoints.FIRST_TRICK:
        first_trick = given >= discarded  # the total is known, so this decides nothing
    are_counted = bool(exchange.discards_taker(rules, True, first_trick))
    least = discarded if are_counted else 0
    most = rules.total_points - discarded + least
    total = given if taken is None else given + least
    if not least <= total <= most:
        raise RulesError(say("napoleon.error.points", total=total, least=least, most=most))
    return total, are_counted


def _check_demand(opening: TrickStart, order: Order | None) -> None:
    special = opening.special
    if order is Order.DEMAND and special.called is None and special.rules.napoleon_may_demand:
        raise RulesError(say("napoleon.error.called_needed"))


def _pass_or_bid(action: object) -> Pass | Bid:
    return PASS if isinstance(action, Pass) or is_pass(action) else as_bid(action)


def _auction_refusal(
    rules: Options, bidding: Auction, action: Pass | Bid, is_sure: bool = False
) -> Ruling | None:
    if bidding.turn is not None:
        refusal = auction.seat_refusal(rules, bidding, bidding.turn, action)
        return auction.refusal(rules, action, bidding.bid) if refusal is None else refusal
    if bidding.bid is None or bidding.is_forced:
        return illegal(rules, "all_pass.too_late", "all_pass_rounds")
    if bidding.passed.bit_count() < rules.players - 1:
        return illegal(rules, "auction.top_bid", "top_bid_ends_auction", bid=write_bid(bidding.bid))
    options = ["pass_is_final"] if rules.pass_is_final and not is_sure else []
    return illegal(rules, "auction.over", *options)
