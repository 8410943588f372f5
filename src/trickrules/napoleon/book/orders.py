"""What a lead may order out: a joker (ジョーカー請求, 請鬼), or the called card (要求秘書現身).

Nothing here depends on where the wanted card is: an order may be a bluff.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from trickrules.core.ruling import Ruling
from trickrules.napoleon.actions import Order
from trickrules.napoleon.book.ruling import illegal
from trickrules.napoleon.cards import Card

if TYPE_CHECKING:
    from trickrules.napoleon.book.leading import Lead, Opening


class Bar(NamedTuple):
    """Why an order cannot be given."""

    case: str
    options: tuple[str, ...] = ()
    is_reading: bool = False


def summoned(opening: Opening, card: Card) -> Card | Bar:
    """The joker that this card can summon now, or why there is none."""
    rules, joker = opening.special.rules, opening.special.summoners.get(card)
    if joker is None:
        return _NO_SUMMONER if rules.jokers and card.suit else _NO_JOKER
    if joker._bit & opening.played:
        return Bar("summon.gone")
    if opening.number < rules.first_summon_trick:
        return Bar("summon.early", ("first_summon_trick",))
    if opening.number > (rules.last_summon_trick or opening.number):
        return Bar("summon.late", ("last_summon_trick",))
    return joker


def demanded(opening: Opening) -> Card | Bar:
    """The card that this leader can demand, or why there is none."""
    called = opening.special.called
    if not opening.special.rules.napoleon_may_demand:
        return _NO_DEMANDS
    if not opening.by_napoleon:
        return _NOT_NAPOLEON
    return _DEMAND_GONE if called is None or called._bit & opening.played else called


def bar(opening: Opening, card: Card, order: Order) -> Bar | None:
    """Why this order may not be written on a lead of this card, if it may not."""
    wanted = summoned(opening, card) if order is _SUMMON else demanded(opening)
    if isinstance(wanted, Bar):
        return wanted
    if wanted is card:
        return _DEMAND_GONE
    if opening.special.rules.summon_is_automatic and isinstance(summoned(opening, card), Card):
        case = "summon.automatic" if order is _SUMMON else "demand.summons"
        return Bar(case, ("summon_is_automatic",))
    return None


def choices(opening: Opening, card: Card) -> tuple[Order | None, ...]:
    """The orders that may be written on a lead of this card. `None` is no order."""
    may_summon = card in opening.special.summoners and not bar(opening, card, _SUMMON)
    return (None,) + (_SUMMON,) * may_summon + (_DEMAND,) * (not bar(opening, card, _DEMAND))


def refusal(opening: Opening, card: Card, order: Order) -> Ruling | None:
    if not (why := bar(opening, card, order)):
        return None
    special, rules = opening.special, opening.special.rules
    facts: dict[str, Any] = {
        "card": card,
        "wanted": special.summoners.get(card) if order is _SUMMON else special.called,
        "trick": rules.last_summon_trick if why.case == "summon.late" else rules.first_summon_trick,
    }
    return illegal(rules, why.case, *why.options, reading=why.is_reading, **facts)


def shows_napoleon_alone(lead: Lead, napoleon: int | None) -> bool:
    """Whether a finished trick does, if the called card did not come.

    Only its leader can keep a card back from an order that binds; or else it was discarded.
    """
    called = lead.special.called
    return called is not None and lead.seat == napoleon and lead.binding == called._bit


# Made once, because every lead asks.
_SUMMON, _DEMAND = Order
_NO_JOKER = Bar("summon.no_summoner")
_NO_SUMMONER = Bar("summon.no_summoner", ("joker_summons",))
_NO_DEMANDS = Bar("demand.never", ("napoleon_may_demand",))
_NOT_NAPOLEON = Bar("demand.not_napoleon", ("napoleon_may_demand",), is_reading=True)
_DEMAND_GONE = Bar("demand.gone")
