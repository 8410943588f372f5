"""The call: Napoleon names a card, and whoever else holds it is his adjutant (副官, 秘書)."""

from trickrules.core.ruling import Ruling
from trickrules.napoleon.actions import Call
from trickrules.napoleon.book.ruling import illegal, legal
from trickrules.napoleon.cards import NO_CARDS, Card, CardSet
from trickrules.napoleon.options import Options, once_per_rules
from trickrules.napoleon.options.values import CallTiming


def comes_first(rules: Options) -> bool:
    """Whether he calls before he sees the blind."""
    return rules.call_timing is CallTiming.BEFORE_EXCHANGE


def barred(rules: Options, hand: CardSet, discarded: CardSet) -> CardSet:
    """The cards of his own that Napoleon may not call."""
    if not rules.may_call_own_card:
        return hand | discarded
    return NO_CARDS if rules.may_call_discard else discarded


def denied_by(rules: Options, called: Card | None) -> tuple[CardSet, CardSet]:
    """What the call shows that Napoleon was not dealt, and that the blind did not hold."""
    not_dealt = barred(rules, called._bit, NO_CARDS) if called else NO_CARDS
    return not_dealt, NO_CARDS if comes_first(rules) else not_dealt


def not_discarded(rules: Options, called: Card | None) -> CardSet:
    return barred(rules, NO_CARDS, called._bit) if called and not comes_first(rules) else NO_CARDS


def choices(rules: Options, barred: CardSet) -> tuple[Call, ...]:
    every = _every_call(rules)
    return tuple(call for call in every if not call.card._bit & barred) if barred else every


@once_per_rules
def _every_call(rules: Options) -> tuple[Call, ...]:
    return tuple(map(Call, rules._pack))


def refusal(rules: Options, card: Card, barred: CardSet) -> Ruling | None:
    if card._bit & barred and rules.may_call_own_card:
        return illegal(rules, "call.discarded", "may_call_discard", card=card)
    if card._bit & barred:
        return illegal(rules, "call.own", "may_call_own_card", card=card)
    if card._bit & rules._pack_mask:
        return None
    return illegal(rules, "call.absent", "removed_cards" if card.suit else "jokers", card=card)


def approval(rules: Options, card: Card) -> Ruling:
    # The same words wherever the card is: Napoleon must not learn it from them.
    return legal(rules, "call.called", card=card)
