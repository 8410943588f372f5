"""A trick as players see it: its cards, who wins, and why."""

import functools
from collections.abc import Hashable, Iterator
from typing import Any

from attrs import evolve, field, frozen

from trickrules.core.i18n import Message, Translator, say
from trickrules.core.option_types import labelled
from trickrules.core.ruling import Decision
from trickrules.napoleon.actions import Order
from trickrules.napoleon.cards import (
    JOKERS,
    Card,
    Suit,
    card_tuple,
    cards_in,
    name_joker,
    write_cards,
)
from trickrules.napoleon.laws import powers
from trickrules.napoleon.laws.leading import Lead
from trickrules.napoleon.laws.powers import Claim
from trickrules.napoleon.laws.special_cards import MaybeNone, OpenTrick, TrickCards
from trickrules.napoleon.options import Options, once_per_rules
from trickrules.napoleon.picture import trick_picture
from trickrules.napoleon.power_cards import PowerCard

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
        unseen = (say("napoleon.rule.face_down.unseen"),)
        by_rule = ("off_suit_face_down",)
        return laid(rule="napoleon.face_down", options=by_rule, why=unseen, winner=None, card=None)

    card, claim = powers.winning(trick)
    rule, why = _reason(trick, card, claim, "" if is_complete else "_so_far")
    options = ["ranking", *claim.options]
    if claim in (powers.BY_TRUMP, powers.BY_RANK, powers.BY_SUIT):
        options = ["suit_order"] if claim is powers.BY_SUIT else []
    for option, message in _near_misses(trick, card, claim):
        options.append(option)
        why.append(message)
    winner = trick.seats[cards.index(card)]
    taking = "ahead" if not is_complete else "takes" if points else "takes_nothing"
    taking += "" if in_game else "_by_place"
    # After a second sentence, "it" would not clearly mean the card that is ahead.
    named = {"card": card} if len(why) > 1 and not is_complete else {}
    why.append(say(f"napoleon.trick.{taking}", seat=winner, points=points, **named))
    return laid(
        rule=f"napoleon.{rule}",
        options=tuple(dict.fromkeys(filter(None, options))),
        is_reading=_is_reading(lead, trick, card, claim),
        why=tuple(name_joker(message, special.rules.jokers) for message in why),
        winner=winner,
        card=card,
    )


def _reason(trick: OpenTrick, card: Card, claim: Claim, so_far: str) -> tuple[str, list[Message]]:
    """Return the rule by which a card wins, and the sentences that say so."""
    special, rule, case, more = trick.special, claim.power, claim.case, []
    facts = {"card": card, "suit": trick.asked, "mighty": special.mighty}
    facts |= labelled("power", claim.own or claim.power)
    if isinstance(claim.own, PowerCard):
        rule = "power_card"
        if beside := cards_in(claim.beside & ~card.bit):
            case = "beside_one" if len(beside) == 1 else "beside"
            facts["cards"] = write_cards(beside)
        if claim.is_led:
            more.append(say("napoleon.rule.power_card.led"))
        if claim.unless:
            unless = write_cards(cards_in(claim.unless))
            more.append(say("napoleon.rule.power_card.unless", cards=unless))
    elif claim.own:
        rule = "custom"
    elif claim is powers.BY_SUIT:
        facts["suit"] = card.suit or special.trump
    elif claim in (powers.BY_TRUMP, powers.BY_RANK) and card.bit & special.suitless:
        case = "by_default" if trick.asked else "no_suit"
    why = [say(f"napoleon.rule.{rule}.{case}{so_far}", **facts), *more]
    return f"{rule}.{claim.power}" if claim.own else rule, why


def _is_reading(lead: Lead, trick: OpenTrick, card: Card, claim: Claim) -> bool:
    """Whether the winner rests on one of our interpretations."""
    special = trick.special
    if claim is powers.BY_TRUMP and trick.mask & special.trump_jokers & ~card.bit:
        return True  # a joker without its power is the lowest trump
    if claim in (powers.BY_RANK, powers.BY_SUIT):  # powerless trumps keep their place in the order
        trumps = trick.mask & special.suits[special.trump]
        return bool(special.rules.suit_order and trumps and trick.mask & ~trumps)
    # A summoned joker keeps its power.
    return lead.order is Order.SUMMON and card is lead.wanted


def _near_misses(trick: OpenTrick, winner: Card, claim: Claim) -> Iterator[tuple[str, Message]]:
    """Yield each option that stops another card from winning, found by asking again without it."""
    special, rules = trick.special, trick.special.rules
    if off := special.powerless[trick.number]:
        rival, lost = powers.winning(trick, frozenset())
        for option, stopped in rules.compiled.switched_off(trick.number).items():
            if rival is not winner and lost.power in stopped:
                power = labelled("power", lost.own or lost.power)
                yield option, say("napoleon.trick.switched_off", **power, trick=trick.number)

    if trick.mask & JOKERS and not winner.bit & JOKERS and rules.compiled.joker_is_powerless:
        yield "ranking", say("napoleon.trick.powerless_joker")
    if trick.mask & special.trump_jokers and claim is powers.BY_TRUMP:
        option = "joker_is_trump" if winner is not trick.cards[0] and winner.bit & JOKERS else ""
        yield option, say("napoleon.trick.joker_is_trump")

    mighty = special.mighty
    is_beaten = mighty in trick.cards and mighty is not winner and claim.power != "yoromeki"
    if is_beaten and powers.winning(trick, off | {"yoromeki"})[0] is mighty:
        yield "ranking", say("napoleon.trick.mighty_lost", mighty=mighty)

    def winner_with(**changes: Any) -> Card:
        return powers.winning(evolve(trick, special=evolve(special, **changes)))[0]

    def would_win(card: Card, **changes: Any) -> bool:
        return card is not winner and winner_with(**changes) is card

    for two in (card for card in trick.cards if (card.rank, card.suit) == ("2", trick.asked)):
        for option, key in _SAME_TWO_LIMITS.items():
            is_limit = "same_two" in rules.ranking and not getattr(rules, option)
            if is_limit and would_win(two, rules=_with(rules, option)):
                yield option, say(f"napoleon.trick.{key}")
    if mighty is not _ACE and winner_with(mighty=_ACE) is not winner:
        yield "mighty_when_spades", say("napoleon.trick.mighty_moved", mighty=mighty)
    for jack in cards_in(trick.mask & special.low & ~JOKERS):
        if would_win(jack, low=special.trump_jokers):
            yield "plain_jacks_low", say("napoleon.trick.low_jack", card=jack)
    called = special.called
    if called and called.suit and called in trick.cards[1:] and called.bit & special.suitless:
        suit = {called.suit: special.suits[called.suit] | called.bit}
        if would_win(called, suits={**special.suits, **suit}):
            yield "free_cards", say("napoleon.trick.called_has_no_suit", card=called)


@once_per_rules
def _with(rules: Options, flag: str) -> Options:
    return rules.settings.replaced({flag: True})
