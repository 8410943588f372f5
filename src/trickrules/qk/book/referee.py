"""The verdict on a play: illegal, legal or foul, tried in that order.

A game, a question without a game and the search all come here.
"""

import functools
from collections.abc import Sequence

from trickrules.core.messages import Message, say
from trickrules.core.ruling import Verdict
from trickrules.qk.actions import MOST_CARDS, Play, declared, spell
from trickrules.qk.book import field
from trickrules.qk.book.field import Situation
from trickrules.qk.book.ruling import FOUL, ILLEGAL, LEGAL, Finding, Ruling
from trickrules.qk.cards import JOKER, Card, Row, missing_from, write_row
from trickrules.qk.options import (
    JokerFinish,
    LoneJoker,
    Options,
    Penalty,
    PrimeFilter,
    Primes,
    ShortDeck,
)
from trickrules.qk.primes import PROVEN_BELOW, is_prime, prime_counts, product

_Values = tuple[int, ...]


CUT = Finding(LEGAL, "cut", "played", ("cut_number",))
REVOLUTION = Finding(LEGAL, "revolution", "played", ("revolution_number",))
STRONGEST_JOKER = Finding(LEGAL, "strongest_joker", "played", ("lone_joker",))
_PRIME = Finding(LEGAL, "prime", "prime")
_PROBABLE_PRIME = Finding(LEGAL, "prime", "probable")
_NOT_PRIME = Finding(FOUL, "prime", "not_prime")
_PENALTY = (Message("qk.rule.penalty.draw"),)


def find(
    rules: Options,
    play: Play,
    situation: Situation,
    hand: Sequence[Card] | None = None,
    hand_size: int | None = None,
) -> Finding:
    """Judge a play. Where the hand is unknown, its size still tells whether the play goes out."""
    cards = play.all_cards
    if hand is not None:
        hand_size = len(hand)
        if missing := not_held(hand, cards):
            return missing
    row: _Values = play.cards
    towers: Sequence[Sequence[_Values]] = play.factors
    if JOKER in cards:
        if row == (JOKER,) and not play.jokers and JOKER not in cards[1:]:
            return _undeclared_lone_joker(rules, play, situation, goes_out=hand_size == 1)
        if cards.count(JOKER) > len(play.jokers):
            return Finding(ILLEGAL, "joker", "undeclared")
        jokers = iter(play.jokers)
        row = declared(play.cards, jokers)
        towers = [[declared(part, jokers) for part in tower] for tower in play.factors]

    number = spell(row)
    if misfit := _misfit(rules, len(row), number, situation):
        return misfit
    if (towers or play.jokers) and (malformed := _malformed(rules, play, row, towers)):
        return malformed

    if towers:
        finding = _composite(rules, number, [list(map(spell, tower)) for tower in towers])
    else:
        finding = without_factors(rules, number)
    if situation.locked and finding.verdict is LEGAL:
        is_allowed = (
            field.takes_composites(rules, situation)
            if towers
            else field.lock_allows(situation, number)
        )
        if not is_allowed:
            return Finding(FOUL, "twin_lock", "broken", ("twin_lock",), is_reading=True)
        return finding._replace(options=(*finding.options, "twin_lock"), is_reading=True)
    return finding


def not_held(hand: Sequence[Card] | None, cards: Row) -> Finding | None:
    if hand is not None and (missing := missing_from(hand, cards)):
        return Finding(ILLEGAL, "hand", "missing").about(cards=write_row(missing))
    return None


def without_factors(rules: Options, number: int) -> Finding:
    """A number on its own: the cut, the revolution, a prime that counts, or a foul."""
    if number == rules.cut_number:
        return CUT
    if number == rules.revolution_number:
        return REVOLUTION
    if not is_prime(number):
        return _NOT_PRIME
    finding = _PRIME if number < PROVEN_BELOW else _PROBABLE_PRIME
    if rules.primes is Primes.ALL:
        return finding
    if not prime_counts(rules.primes, number):
        return _filtered(rules, FOUL, "excluded", number)
    return _filtered(rules, LEGAL, "counts" if finding is _PRIME else "probably_counts", number)


def special_numbers(rules: Options) -> list[int]:
    """The numbers that are played for their effect, prime or not."""
    return [number for number in (rules.cut_number, rules.revolution_number) if number is not None]


def flips(rules: Options, play: Play) -> bool:
    """Whether a legal play is a revolution."""
    return not play.factors and play.number is not None and play.number == rules.revolution_number


def penalty_for(rules: Options, play: Play) -> int:
    if rules.penalty is Penalty.ALL_CARDS:
        return len(play.all_cards)
    return 1 if rules.penalty is Penalty.ONE else len(play.cards)


def ruling_on(
    rules: Options, finding: Finding, play: Play | None = None, deck_size: int | None = None
) -> Ruling:
    """The finding in full, with the cost of a foul."""
    verdict, rule, case, options, facts, is_reading = finding
    rule_id, why = _wording(rule, case)
    if facts:
        why = (Message(why[0].key, facts),)
    penalty = shortfall = 0
    if verdict is FOUL and play:
        penalty = penalty_for(rules, play)
        options += ("penalty",)
        why += _PENALTY
        if deck_size is not None and deck_size < penalty:
            shortfall = penalty - deck_size
            options += ("short_deck",)
            why += (say(f"qk.rule.short_deck.{rules.short_deck}", shortfall=shortfall),)
            # The account speaks only of a deck that is empty to begin with.
            is_reading |= rules.short_deck is ShortDeck.OTHERS_DISCARD and deck_size > 0
    return Ruling(
        verdict=verdict,
        rule=rule_id,
        options=options,
        is_reading=is_reading,
        why=why,
        play=play,
        penalty=penalty,
        shortfall=shortfall,
    )


@functools.lru_cache(maxsize=256)
def _wording(rule: str, case: str) -> tuple[str, tuple[Message, ...]]:
    """A rule's id, and the sentence for one of its cases."""
    return f"qk.{rule}", (Message(f"qk.rule.{rule.partition('.')[0]}.{case}"),)


def _undeclared_lone_joker(
    rules: Options, play: Play, situation: Situation, *, goes_out: bool
) -> Finding:
    if misfit := _misfit(rules, 1, None, situation):
        return misfit
    if rules.lone_joker is LoneJoker.NUMBER:
        return Finding(ILLEGAL, "lone_joker", "must_declare", ("lone_joker",))
    if play.factors:
        return Finding(ILLEGAL, "lone_joker", "factors", ("lone_joker",), is_reading=True)
    if goes_out and rules.joker_finish is not JokerFinish.ALLOWED:
        verdict = ILLEGAL if rules.joker_finish is JokerFinish.ILLEGAL else FOUL
        return Finding(verdict, "joker_finish", verdict.value, ("joker_finish",))
    return STRONGEST_JOKER


def _misfit(rules: Options, size: int, number: int | None, situation: Situation) -> Finding | None:
    """Too many cards, another size than the field's, or too weak. `None` is the strongest joker."""
    top = situation.field
    if size not in field.sizes(rules, top):
        if top and size in field.sizes(rules, None):
            return Finding(ILLEGAL, "size", "differs").about(size=size, wanted=len(top.cards))
        finding = Finding(ILLEGAL, "max_cards", "over", ("max_cards",))
        return finding.about(size=size, most=rules.max_cards or MOST_CARDS)
    if top is None or number is None:
        return None
    least, greatest = field.stronger(situation)
    if least <= number <= greatest:
        return None
    case = "not_smaller" if situation.revolution else "not_larger"
    return Finding(ILLEGAL, "strength", case).about(top=str(top.number))


def _malformed(
    rules: Options, play: Play, row: _Values, towers: Sequence[Sequence[_Values]]
) -> Finding | None:
    if row[0] == 0:
        return Finding(ILLEGAL, "leading_zero", "found")
    if towers:
        parts = [part for tower in towers for part in tower]
        if play.jokers and any(part[0] == 0 for part in parts):
            return Finding(ILLEGAL, "leading_zero", "found")
        if (1,) in parts:
            return Finding(ILLEGAL, "factor_cards", "one")
        if len(parts) == 1:
            return Finding(ILLEGAL, "factor_cards", "single", is_reading=True)
        if not rules.composites:
            return Finding(ILLEGAL, "factor_cards", "off", ("composites",))
    if play.cards == (JOKER,) and rules.lone_joker is LoneJoker.STRONGEST:
        return Finding(ILLEGAL, "lone_joker", "declared", ("lone_joker",))
    return None


def _composite(rules: Options, number: int, towers: list[list[int]]) -> Finding:
    bases = [tower[0] for tower in towers]
    for base in bases:
        if not is_prime(base):
            return Finding(FOUL, "composite", "base").about(base=str(base))
    total = product(towers, number)
    if total is None:
        return Finding(FOUL, "composite", "too_large")
    if total != number:
        return Finding(FOUL, "composite", "wrong").about(product=str(total))
    options: tuple[str, ...] = ("composites",)
    if rules.primes is not Primes.ALL:
        options += ("primes",)
        for base in bases:
            if not prime_counts(rules.primes, base):
                return _filtered(rules, FOUL, "excluded", base)
    if number in (rules.cut_number, rules.revolution_number):
        return Finding(LEGAL, "composite", "no_effect", options)
    return Finding(
        LEGAL, "composite", "right" if max(bases) < PROVEN_BELOW else "probable", options
    )


def _filtered(rules: Options, verdict: Verdict, case: str, prime: int) -> Finding:
    rule = f"custom.{rules.primes}" if isinstance(rules.primes, PrimeFilter) else "primes"
    return Finding(verdict, rule, case, ("primes",)).about(prime=str(prime), kind=str(rules.primes))
