"""A trick as players see it: its cards, who wins, and why."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from attrs import evolve, frozen

from trickrules.core.messages import Message, say
from trickrules.core.ruling import Decision
from trickrules.napoleon import powers
from trickrules.napoleon.actions import Order
from trickrules.napoleon.cards import JOKERS, MIGHTY, PRINTED, Card, Suit
from trickrules.napoleon.leading import Lead
from trickrules.napoleon.options import Options, once_per_rules
from trickrules.napoleon.powers import TrickSoFar
from trickrules.napoleon.terms import Terms
from trickrules.napoleon.values import BuiltInPower

_SAME_TWO_LIMITS = {
    "same_two_with_joker": "joker_breaks_same_two",
    "same_two_in_trump": "no_same_two_in_trump",
}


@frozen(kw_only=True)
class Trick(Decision):
    """A trick, or the start of one, with the rule that decides it.

    Attributes:
        number: Which trick it is, from 1.
        cards: The cards, in the order of play.
        seats: Who played each. Without a game, these are places in the trick, from 0.
        asked: The suit that the lead asks for.
        order: The lead's `summon` or `demand`, an automatic summon included.
        winner: The seat that wins, or is ahead.
        card: The card that wins, or is ahead.
        points: How many point cards it has.
        is_complete: Whether every seat has played.
    """

    number: int
    cards: tuple[Card, ...]
    seats: tuple[int, ...]
    asked: Suit
    order: Order | None
    winner: int
    card: Card
    points: int
    is_complete: bool

    @property
    def _outcome(self) -> Hashable:
        return self.winner

    def _repr_svg_(self) -> str:
        from trickrules.pictures import svg

        return svg(self)


def resolve(so_far: TrickSoFar, lead: Lead, *, in_game: bool) -> Trick:
    rules = so_far._terms.rules
    card, power = powers.winning(so_far, powers.finders_on(rules, so_far.number))
    winner = so_far.seats[so_far.cards.index(card)]
    is_complete = len(so_far.cards) == rules.players
    points = (so_far._mask & rules._point_mask).bit_count()

    rule, case, options = _grounds(so_far, card, power)
    facts = {"card": str(card), "suit": so_far.asked.value, "power": power or ""}
    why = [say(f"napoleon.rule.{case}", **facts)]
    for option, message in _near_misses(so_far, card):
        options.append(option)
        why.append(message)
    taking = ("takes" if is_complete else "ahead") + ("" if in_game else "_by_place")
    why.append(say(f"napoleon.trick.{taking}", seat=winner, points=points))

    # That a summoned joker keeps its power is our reading.
    is_reading = lead.order is Order.SUMMON and card is lead.wanted and power is not None
    return Trick(
        rule=f"napoleon.{rule}",
        options=tuple(dict.fromkeys(options)),
        is_reading=is_reading,
        why=tuple(why),
        number=so_far.number,
        cards=so_far.cards,
        seats=so_far.seats,
        asked=so_far.asked,
        order=lead.order,
        winner=winner,
        card=card,
        points=points,
        is_complete=is_complete,
    )


def _grounds(trick: TrickSoFar, card: Card, power: str | None) -> tuple[str, str, list[str]]:
    """The rule by which the card wins, its message, and the options behind it."""
    if power is None or power == "trump":
        rule = power or "highest_card"
        return rule, f"{rule}.{'by_default' if card._bit & trick._terms.suitless else 'wins'}", []
    if power not in tuple(BuiltInPower):
        return f"custom.{power}", "custom.wins", ["ranking"]
    if power == "yoromeki" and card.rank == "K":
        return power, "yoromeki.countered", ["ranking", "yoromeki_counter"]
    options = ["ranking"]
    if power == "same_two":
        options += ["same_two_in_trump"] if trick.asked is trick.trump else []
        if trick._mask & JOKERS:
            return power, "same_two.with_joker", [*options, "same_two_with_joker"]
    return power, f"{power}.wins", options


def _near_misses(trick: TrickSoFar, winner: Card) -> Iterator[tuple[str, Message]]:
    """Each option that stops another card from winning, found by asking again without it."""
    terms = trick._terms
    rules, ways = terms.rules, powers.finders_on(terms.rules, trick.number)
    off = powers.switched_off(rules, trick.number)
    all_off = set().union(*off.values())
    if all_off:
        rival, power = powers.winning(trick, powers.finders(rules, set()))
        for option, stopped in off.items():
            if rival is not winner and power in stopped:
                message = say("napoleon.trick.switched_off", power=str(power), trick=trick.number)
                yield option, message

    if powers.yoromeki(trick) not in (None, winner) and winner is not MIGHTY:
        unshaken, _ = powers.winning(trick, powers.finders(rules, {*all_off, "yoromeki"}))
        if unshaken is MIGHTY:
            yield "ranking", say("napoleon.trick.mighty_lost")

    def wins_under(card: Card, other: Terms) -> bool:
        return card is not winner and powers.winning(evolve(trick, terms=other), ways)[0] is card

    two = Card("2", trick.asked)
    if two in trick.cards and not trick._mask & ~(PRINTED[trick.asked] | JOKERS):
        for option, key in _SAME_TWO_LIMITS.items():
            if not getattr(rules, option) and wins_under(
                two, evolve(terms, rules=_with(rules, option))
            ):
                yield option, say(f"napoleon.trick.{key}")
    if (called := terms.called) and called.suit and called._bit & terms.suitless & trick._mask:
        suited = evolve(terms, suitless=terms.suitless & ~called._bit)
        if called is not trick.cards[0] and wins_under(called, suited):
            yield "free_cards", say("napoleon.trick.called_has_no_suit", card=str(called))


@once_per_rules
def _with(rules: Options, flag: str) -> Options:
    return rules.replace(**{flag: True})
