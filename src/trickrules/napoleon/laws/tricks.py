"""A trick as players see it: its cards, who wins, and why."""

import functools
from collections.abc import Hashable, Iterator
from typing import Any

from attrs import evolve, field, frozen

from trickrules.core.i18n import Message, Translator, say
from trickrules.core.option_types import labelled
from trickrules.core.ruling import Decision
from trickrules.napoleon.actions import Order
from trickrules.napoleon.cards import NO_CARDS, Card, Suit, card_tuple, cards_in, name_joker
from trickrules.napoleon.laws import powers
from trickrules.napoleon.laws.leading import Lead
from trickrules.napoleon.laws.powers import Claim
from trickrules.napoleon.laws.special_cards import MaybeNone, OpenTrick, TrickCards
from trickrules.napoleon.options import Options, once_per_rules
from trickrules.napoleon.picture import trick_picture

_ACE = Card("AS")
_SAME_TWO_LIMITS = {
    "same_two_with_joker": "joker_breaks_same_two",
    "same_two_in_trump": "no_same_two_in_trump",
}


@frozen(kw_only=True)
class Trick(Decision):
    """A trick, or the start of one, with the rule that decides it.

    Attributes:
        number: Which trick it is, from 1.
        cards: The cards, in the order of play. In a view, another seat's face-down card is `None`.
        seats: Who played each. Without a game, these are places in the trick, from 0.
        asked: The suit that the lead asks for. `None` while a joker leaves it to the next card.
        order: The lead's `summon` or `demand`, an automatic summon included.
        winner: The seat that wins, or is ahead. `None` in a view that cannot see every card.
        card: The card that wins, or is ahead. `None` likewise.
        points: How many point cards it is seen to have.
        is_complete: Whether every seat has played.
    """

    number: int
    cards: TrickCards = field(converter=card_tuple)
    seats: tuple[int, ...]
    asked: Suit | MaybeNone
    order: Order | None
    winner: int | MaybeNone
    card: Card | MaybeNone
    points: int
    is_complete: bool

    @property
    def outcome(self) -> Hashable:
        return self.winner

    def _repr_svg_(self) -> str:
        return trick_picture(self, Translator())


def resolve(lead: Lead, cards: TrickCards, napoleon: int | None, *, in_game: bool) -> Trick:
    special, trick = lead.special, lead.trick(cards, napoleon)
    points = (trick.mask & special.rules.compiled.point_mask).bit_count()
    is_complete = len(cards) == special.rules.players
    laid = functools.partial(
        Trick,
        book=special.rules.settings.book,
        number=lead.number,
        cards=cards,
        seats=trick.seats,
        asked=trick.asked,
        order=lead.order,
        points=points,
        is_complete=is_complete,
    )
    if None in cards:
        untold = (say("napoleon.rule.face_down.unseen"),)
        by_rule = ("off_suit_face_down",)
        return laid(rule="napoleon.face_down", options=by_rule, why=untold, winner=None, card=None)

    card, claim = powers.winning(trick)
    winner, is_plain = trick.seat_of(card), claim in (powers.BY_TRUMP, powers.BY_RANK)
    options = [] if is_plain else ["ranking", *claim.options]
    case = claim.case
    if is_plain and card.bit & special.suitless:
        case = "by_default" if trick.asked else "no_suit"
    facts = {"card": card, "suit": trick.asked, "mighty": special.mighty}
    facts |= labelled("power", claim.own or claim.power)
    case += "" if is_complete else "_so_far"
    why = [say(f"napoleon.rule.{'custom' if claim.own else claim.power}.{case}", **facts)]
    for option, message in _near_misses(trick, card, claim):
        options.append(option)
        why.append(message)
    taking = "ahead" if not is_complete else "takes" if points else "takes_nothing"
    taking += "" if in_game else "_by_place"
    why.append(say(f"napoleon.trick.{taking}", seat=winner, points=points))

    # That a summoned joker keeps its power is our reading.
    is_reading = lead.order is Order.SUMMON and card is lead.wanted and claim is not powers.BY_RANK
    return laid(
        rule=f"napoleon.{'custom.' if claim.own else ''}{claim.power}",
        options=tuple(dict.fromkeys(options)),
        is_reading=is_reading,
        why=tuple(name_joker(message, special.rules.jokers) for message in why),
        winner=winner,
        card=card,
    )


def _near_misses(trick: OpenTrick, winner: Card, claim: Claim) -> Iterator[tuple[str, Message]]:
    """Each option that stops another card from winning, found by asking again without it."""
    special, rules = trick.special, trick.special.rules
    if off := special.powerless[trick.number]:
        rival, lost = powers.winning(trick, frozenset())
        for option, stopped in rules.compiled.switched_off(trick.number).items():
            if rival is not winner and lost.power in stopped:
                power = labelled("power", lost.own or lost.power)
                yield option, say("napoleon.trick.switched_off", **power, trick=trick.number)

    mighty = special.mighty
    is_beaten = mighty in trick.cards and mighty is not winner and claim.power != "yoromeki"
    if is_beaten and powers.winning(trick, off | {"yoromeki"})[0] is mighty:
        yield "ranking", say("napoleon.trick.mighty_lost", mighty=mighty)

    def changed(**changes: Any) -> OpenTrick:
        return evolve(trick, special=evolve(special, **changes))

    def would_win(card: Card, **changes: Any) -> bool:
        return card is not winner and powers.winning(changed(**changes))[0] is card

    for two in (card for card in trick.cards if (card.rank, card.suit) == ("2", trick.asked)):
        for option, key in _SAME_TWO_LIMITS.items():
            is_limit = "same_two" in rules.ranking and not getattr(rules, option)
            if is_limit and would_win(two, rules=_with(rules, option)):
                yield option, say(f"napoleon.trick.{key}")
    if mighty is not _ACE and powers.winning(changed(mighty=_ACE))[0] is not winner:
        yield "mighty_when_spades", say("napoleon.trick.mighty_moved", mighty=mighty)
    for jack in cards_in(trick.mask & special.low):
        if would_win(jack, low=NO_CARDS):
            yield "plain_jacks_low", say("napoleon.trick.low_jack", card=jack)
    called = special.called
    is_suitless = (
        called and called.suit and called in trick.cards[1:] and called.bit & special.suitless
    )
    if called and is_suitless and would_win(called, suitless=special.suitless & ~called.bit):
        yield "free_cards", say("napoleon.trick.called_has_no_suit", card=called)


@once_per_rules
def _with(rules: Options, flag: str) -> Options:
    return rules.settings.replaced({flag: True})
