"""Bans: cards taken, in turn, from those that a seat could play. The opening bans come first.

A ban that would leave no card is skipped, so a summoned or demanded card is exempt.
"""

from collections.abc import Sequence

from attrs import evolve

from trickrules.core.errors import NotationError, RulesError
from trickrules.core.option_types import labelled
from trickrules.core.ruling import Ruling
from trickrules.core.text import quoted
from trickrules.napoleon.cards import NO_CARDS, Card, CardSet, as_cards, mask_of
from trickrules.napoleon.laws.rulings import illegal, legal
from trickrules.napoleon.laws.special_cards import OpenTrick, TrickSoFar
from trickrules.napoleon.option_values import Ban
from trickrules.napoleon.options import Options

Bans = Sequence[tuple[CardSet, Ban | None]]
"""The cards that each ban takes away, and the ban if it is a user's own."""


def own(trick: OpenTrick) -> Bans:
    return [(_answer(ban, trick), ban) for ban in trick.special.rules.bans]


def left(could: CardSet, bans: Bans) -> CardSet:
    for banned, _ in bans:
        could = could & ~banned or could
    return could


def denied_by(card: Card, could: CardSet, bans: Bans) -> CardSet:
    """Return the cards that a seat cannot have held, or a ban would have barred this one."""
    denied = NO_CARDS
    for banned, _ in bans:
        if card.bit & banned:
            denied |= could & ~banned
        else:
            could &= ~banned
    return denied


def ruling(rules: Options, card: Card, could: CardSet, bans: Bans) -> Ruling | None:
    """Rule on a card that could otherwise be played, if any ban names it."""
    lifted = None
    for banned, ban in bans:
        if card.bit & banned and could & ~banned:
            return _ruling(rules, card, ban, is_lifted=False)
        if card.bit & banned:
            lifted = lifted or _ruling(rules, card, ban, is_lifted=True)
        could = could & ~banned or could
    return lifted


def _ruling(rules: Options, card: Card, ban: Ban | None, *, is_lifted: bool) -> Ruling:
    verdict, case = (legal, "lifted") if is_lifted else (illegal, "banned")
    if ban is None:
        return verdict(rules, f"opening_follow.{case}", "opening_follow_bans", card=card)
    made = verdict(rules, f"custom.{case}", "bans", card=card, **labelled("ban", ban))
    return evolve(made, rule=f"napoleon.custom.{ban}")


def _answer(ban: Ban, trick: OpenTrick) -> CardSet:
    answer = ban.function(TrickSoFar(trick))
    try:
        return mask_of(as_cards(() if answer is None else answer))  # type: ignore[arg-type]
    except NotationError:
        raise RulesError(
            f"The ban {ban.name!r} must give cards or None, not {quoted(answer)}."
        ) from None
