"""The auction: which bids may be made, whose turn it is, and when it ends."""

from typing import NamedTuple

from attrs import evolve

from trickrules.core.ruling import Ruling
from trickrules.napoleon.actions import PASS, Bid, Pass, write_bid
from trickrules.napoleon.cards import NO_CARDS, Card, CardSet
from trickrules.napoleon.laws.rulings import illegal, legal
from trickrules.napoleon.option_values import AllPass
from trickrules.napoleon.options import Options, once_per_rules

_STATED_OPENING = 10
ACE = Card("AS")


class Auction(NamedTuple):
    """An auction so far. Once it has ended, `turn` is `None` and any `bidder` is Napoleon."""

    first: int
    turn: int | None
    bid: Bid | None = None
    bidder: int | None = None
    passed: int = 0  # a bit a seat: since the last bid, or under `pass_is_final` at all
    empty_rounds: int = 0
    blind_is_open: bool = False
    is_forced: bool = False
    spoke: int = 0  # a bit a seat, kept only where a misdeal depends on it
    ever_passed: int = 0  # a bit a seat, in this round of bidding


def overcalls(rules: Options, bid: Bid, top: Bid | None) -> bool:
    if top is None or bid.count != top.count:
        return top is None or bid.count > top.count
    if bid.suit is None or top.suit is None or not rules.suit_breaks_ties:
        return False
    return rules.bid_suits.index(bid.suit) > rules.bid_suits.index(top.suit)


@once_per_rules
def choices(rules: Options, top: Bid | None) -> tuple[Pass | Bid, ...]:
    return (PASS, *(bid for bid in _every_bid(rules) if overcalls(rules, bid, top)))


@once_per_rules
def _every_bid(rules: Options) -> tuple[Bid, ...]:
    counts = range(rules.min_bid, rules.compiled.highest_bid + 1)
    return tuple(Bid(count, suit) for count in counts for suit in rules.bid_suits or [None])


def may_bid(rules: Options, auction: Auction, seat: int) -> bool:
    return not (rules.pass_is_final and auction.passed >> seat & 1)


def must_open(rules: Options, auction: Auction, seat: int) -> bool:
    return rules.first_must_bid and seat == auction.first and auction.bid is None


def may_pass(rules: Options, auction: Auction, seat: int) -> bool:
    has_spoken = seat == auction.bidder or auction.passed >> seat & 1
    return not has_spoken and not must_open(rules, auction, seat)


def seat_refusal(rules: Options, auction: Auction, seat: int, action: Pass | Bid) -> Ruling | None:
    """Say what stops this seat from bidding or passing, when another seat could."""
    if not may_bid(rules, auction, seat):
        return illegal(rules, "pass.is_out", "pass_is_final", seat=seat)
    if isinstance(action, Bid) or may_pass(rules, auction, seat):
        return None
    if must_open(rules, auction, seat):
        return illegal(rules, "pass.must_open", "first_must_bid")
    return illegal(rules, "pass.is_highest" if seat == auction.bidder else "pass.stands", seat=seat)


def may_throw_in(rules: Options, auction: Auction, seat: int, hand: CardSet) -> bool:
    points = (hand & rules.compiled.point_mask).bit_count()
    return rules.misdeal is not None and points <= rules.misdeal and not auction.spoke >> seat & 1


def misdeal_ruling(rules: Options, auction: Auction, seat: int, hand: CardSet) -> Ruling:
    points = (hand & rules.compiled.point_mask).bit_count()
    if may_throw_in(rules, auction, seat, hand):
        return legal(rules, "misdeal.allowed", "misdeal", points=points, most=rules.misdeal)
    if rules.misdeal is None:
        return illegal(rules, "misdeal.never", "misdeal")
    if points > rules.misdeal:
        return illegal(rules, "misdeal.too_many", "misdeal", points=points, most=rules.misdeal)
    return illegal(rules, "misdeal.too_late", reading=True)


def refusal(rules: Options, bid: Pass | Bid, top: Bid | None) -> Ruling | None:
    if isinstance(bid, Pass):
        return None
    if not rules.bid_suits and bid.suit:
        return illegal(rules, "bid.bare", "bid_suits", bid=write_bid(bid))
    if rules.bid_suits and bid.suit not in rules.bid_suits:
        suits = " ".join(rules.bid_suits)
        ruling = illegal(rules, "bid.suit", "bid_suits", bid=write_bid(bid), suits=suits)
        # The sources that bid in suits say so. Only which suits, and their order, is our reading.
        return ruling if bid.suit else evolve(ruling, is_reading=False)
    if bid.count < rules.min_bid:
        return illegal(rules, "bid.too_low", "min_bid", bid=write_bid(bid), least=rules.min_bid)
    if bid.count > (most := rules.compiled.highest_bid):
        return illegal(rules, "bid.too_high", "max_bid", bid=write_bid(bid), most=most)
    if top is None or overcalls(rules, bid, top):
        return None
    facts = {"bid": write_bid(bid), "top": write_bid(top)}
    if bid.count < top.count or bid == top:
        return illegal(rules, "overcall.not_higher", **facts)
    if rules.suit_breaks_ties:
        return illegal(rules, "overcall.lower_suit", "bid_suits", **facts)
    return illegal(rules, "overcall.tie", "suit_breaks_ties", **facts)


def approval(rules: Options, auction: Auction, seat: int, action: Pass | Bid) -> Ruling:
    grounds = [] if seat == auction.turn else ["bid_order"]
    if isinstance(action, Pass):
        if rules.pass_is_final:
            return legal(rules, "pass.final", "pass_is_final", *grounds)
        return legal(rules, "pass.allowed", *grounds)
    grounds += ["pass_is_final"] * (auction.ever_passed >> seat & 1)
    bid, top = write_bid(action), auction.bid
    if top is None:
        options = ["min_bid"] * (action.count == rules.min_bid)
        ruling = legal(rules, "bid.opens", *options, *grounds, bid=bid)
        # The Japanese account opens at 10. It is silent only on whether less would do.
        is_stated = action.count == _STATED_OPENING and not grounds
        return evolve(ruling, is_reading=False) if is_stated else ruling
    if action.count > top.count:
        return legal(rules, "overcall.higher", *grounds, bid=bid, top=write_bid(top))
    options = ["suit_breaks_ties", "bid_suits", *grounds]
    return legal(rules, "overcall.higher_suit", *options, bid=bid, top=write_bid(top))


def after(rules: Options, auction: Auction, seat: int, action: Pass | Bid) -> Auction:
    first, _, bid, bidder, passed, rounds, blind_is_open, _, spoke, ever_passed = auction
    if isinstance(action, Bid):
        bid, bidder = action, seat
        passed = passed if rules.pass_is_final else 0
    else:
        passed |= 1 << seat
        ever_passed |= passed
    if rules.misdeal is not None:
        spoke |= 1 << seat
    still_in = rules.players - passed.bit_count()
    if still_in == 0:
        return _after_empty_round(rules, auction._replace(spoke=spoke))
    if bid and (still_in == 1 or (rules.top_bid_ends_auction and choices(rules, bid) == (PASS,))):
        turn = None
    else:
        step = 1 if rules.bid_direction == "clockwise" else -1
        turn = (seat + step) % rules.players
        while passed >> turn & 1 or turn == bidder:
            turn = (turn + step) % rules.players
    fields = first, turn, bid, bidder, passed, rounds, blind_is_open, False, spoke, ever_passed
    return tuple.__new__(Auction, fields)  # `Auction(...)` would take as long as all the above


def _after_empty_round(rules: Options, auction: Auction) -> Auction:
    first, rounds = auction.first, auction.empty_rounds + 1
    afresh = Auction(first, first, blind_is_open=auction.blind_is_open, spoke=auction.spoke)
    if rounds < rules.all_pass_rounds:
        return afresh._replace(empty_rounds=rounds)
    if rules.all_pass is AllPass.OPEN_BLIND and not auction.blind_is_open:
        return afresh._replace(blind_is_open=True)
    if rules.all_pass is AllPass.FORCED:
        return forced_on(rules, afresh, first)
    return afresh._replace(turn=None)


def forced_on(rules: Options, auction: Auction, seat: int) -> Auction:
    return auction._replace(turn=None, bid=rules.forced_bid, bidder=seat, is_forced=True)


def shown_ace(rules: Options, auction: Auction) -> CardSet:
    """Return A♠ if everyone's passing has shown where it was dealt.

    That is to Napoleon, or to the blind if the deal is void.
    """
    all_passed = auction.turn is None and (auction.is_forced or auction.bid is None)
    is_shown = all_passed and rules.all_pass is AllPass.MIGHTY
    return ACE.bit & rules.compiled.pack_mask if is_shown else NO_CARDS
