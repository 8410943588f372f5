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


def callable_cards(rules: Options, own: CardSet) -> CardSet:
    """`own` is what Napoleon holds or has discarded."""
    return rules._pack_mask if rules.may_call_own_card else rules._pack_mask & ~own


def denied_by(rules: Options, called: Card | None) -> tuple[CardSet, CardSet]:
    """What the call shows that Napoleon was not dealt, and that the blind did not hold."""
    barred = called.bit & ~callable_cards(rules, called.bit) if called else NO_CARDS
    return barred, NO_CARDS if comes_first(rules) else barred


def choices(rules: Options, own: CardSet) -> tuple[Call, ...]:
    every, allowed = _every_call(rules), callable_cards(rules, own)
    if allowed == rules._pack_mask:
        return every
    return tuple(call for call in every if call.card.bit & allowed)


@once_per_rules
def _every_call(rules: Options) -> tuple[Call, ...]:
    return tuple(map(Call, rules._pack))


def refusal(rules: Options, card: Card, own: CardSet) -> Ruling | None:
    if card.bit & callable_cards(rules, own):
        return None
    if card.bit & rules._pack_mask:
        return illegal(rules, "call.own", "may_call_own_card", card=card)
    return illegal(rules, "call.absent", "removed_cards" if card.suit else "jokers", card=card)


def approval(rules: Options, card: Card) -> Ruling:
    # The same words wherever the card is: Napoleon must not learn it from them.
    return legal(rules, "call.called", card=card)
