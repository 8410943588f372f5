"""The verdict on a play: illegal, legal or foul, tried in that order.

A game, a question without a game and the search all come here.
"""

from collections.abc import Sequence

from trickrules.core.option_types import labelled
from trickrules.core.ruling import Verdict
from trickrules.qk.actions import MOST_CARDS, Play, count_in, declared, spell
from trickrules.qk.cards import JOKER, Row, missing_from, write_row
from trickrules.qk.laws import field
from trickrules.qk.laws.ruling import FORFEIT, FOUL, ILLEGAL, LEGAL, Finding
from trickrules.qk.options import (
    CompositesOnly,
    JokerFinish,
    JokerPair,
    LoneJoker,
    Options,
    PrimeFilter,
    Primes,
    TrivialFactors,
)
from trickrules.qk.primes import (
    PROVEN_BELOW,
    SEMIPRIMES_BELOW,
    counts,
    is_prime,
    prime_counts,
    product,
)
from trickrules.qk.public_state import Situation

_Values = tuple[int, ...]

SMALL_HAND = 3
"""Under `composites_only`, a whole hand of at most so many cards needs no factors."""

CUT = Finding(LEGAL, "cut", "played", ("cut_number",))
REVOLUTION = Finding(LEGAL, "revolution", "played", ("revolution_number",))
STRONGEST_JOKER = Finding(LEGAL, "strongest_joker", "played", ("lone_joker",))
_STRONGEST_PAIR = Finding(LEGAL, "strongest_joker", "pair", ("joker_pair",))
_PAIR = (JOKER, JOKER)
_ALL, _SEMIPRIME = Primes.ALL, Primes.SEMIPRIME  # looking a member up costs more than a test
_PRIME = Finding(LEGAL, "prime", "prime")
_PROBABLE_PRIME = Finding(LEGAL, "prime", "probable")
_NOT_PRIME = Finding(FOUL, "prime", "not_prime")


def find(
    rules: Options,
    play: Play,
    situation: Situation,
    hand: Sequence[int] | None = None,
    hand_size: int | None = None,
) -> Finding:
    """Judge a play. Where the hand is unknown, its size still tells whether the play goes out."""
    cards = play.all_cards if play.factors else play.cards
    if hand is not None:
        hand_size = len(hand)
        if missing := missing_from(hand, cards):
            return lacking(missing)
    finding = _on_field(rules, play, cards, situation, hand_size)
    if rules.compiled.only_composites and not play.factors:
        return _lacking_factors(rules, play, finding, hand_size)
    return finding


def _on_field(
    rules: Options, play: Play, cards: Row, situation: Situation, hand_size: int | None
) -> Finding:
    row: _Values = play.cards
    towers: Sequence[Sequence[_Values]] = play.factors
    if held := count_in(cards, JOKER):
        is_alone = row == (JOKER,) or (row == _PAIR and rules.joker_pair is JokerPair.STRONGEST)
        if is_alone and not play.jokers and JOKER not in cards[len(row) :]:
            return _undeclared_jokers(rules, play, situation, goes_out=hand_size == len(row))
        if held > len(play.jokers):
            return Finding(ILLEGAL, "joker", "undeclared")
        jokers = iter(play.jokers)
        row = declared(play.cards, jokers)
        if towers:
            towers = [[declared(part, jokers) for part in tower] for tower in play.factors]

    number = spell(row)
    if misfit := _misfit(rules, len(row), number, situation):
        return misfit
    if (towers or play.jokers) and (malformed := _malformed(rules, play, row, towers)):
        return malformed

    if towers:
        finding = _composite(rules, number, [list(map(spell, tower)) for tower in towers])
        if play.jokers and _PAIR in rules.compiled.strongest_jokers:
            has_pair = any(_PAIR in tower for tower in play.factors)
            finding = finding._replace(is_reading=has_pair)
    else:
        finding = _without_factors(rules, number)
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


def _lacking_factors(rules: Options, play: Play, finding: Finding, held: int | None) -> Finding:
    """Return what `composites_only` makes of the finding on a play without factor cards."""
    if finding.verdict is ILLEGAL and finding.rule != "joker":
        return finding
    may_forfeit = rules.composites_only is CompositesOnly.FORFEIT
    is_exempt = held == len(play.cards) <= SMALL_HAND
    if not is_exempt and not may_forfeit:
        return Finding(ILLEGAL, "composites_only", "refuse", ("composites_only",))
    if finding.verdict is ILLEGAL:
        return finding
    if not is_exempt and finding.verdict is LEGAL:
        return FORFEIT
    is_plain_special = play.number in special_numbers(rules)
    is_reading = finding.is_reading or (may_forfeit and (is_plain_special or not is_exempt))
    # A hand that is exempt fares as it would without the option, but for a special number.
    options = finding.options + ("composites_only",) * (is_plain_special or not is_exempt)
    return finding._replace(options=options, is_reading=is_reading)


def lacking(cards: Row) -> Finding:
    return Finding(ILLEGAL, "hand", "missing").about(cards=write_row(cards))


def _without_factors(rules: Options, number: int) -> Finding:
    """Judge a number on its own: the cut, the revolution, a prime that counts, or a foul."""
    if not rules.compiled.only_composites:
        if number == rules.cut_number:
            return CUT
        if number == rules.revolution_number:
            return REVOLUTION
    if rules.primes is _SEMIPRIME:
        return _no_semiprime(number) or Finding(LEGAL, "primes", "semiprime", ("primes",))
    if not is_prime(number):
        return _NOT_PRIME
    finding = _PRIME if number < PROVEN_BELOW else _PROBABLE_PRIME
    if rules.primes is _ALL:
        return finding
    if not prime_counts(rules.primes, number):
        return _filtered(rules, FOUL, "excluded", number)
    return _filtered(rules, LEGAL, "counts" if finding is _PRIME else "probably_counts", number)


def special_numbers(rules: Options) -> list[int]:
    """Return the numbers that are played for their effect, prime or not."""
    return [number for number in (rules.cut_number, rules.revolution_number) if number is not None]


def flips(rules: Options, play: Play) -> bool:
    """Say whether a legal play is a revolution."""
    return _has_effect(rules, play, rules.revolution_number)


def clears(rules: Options, play: Play) -> bool:
    """Say whether a legal play clears the field, as a cut and the strongest joker do."""
    return play.number is None or _has_effect(rules, play, rules.cut_number)


def _has_effect(rules: Options, play: Play, special: int | None) -> bool:
    is_special = special is not None and play.number == special
    return is_special and bool(play.factors) == rules.compiled.only_composites


def _undeclared_jokers(
    rules: Options, play: Play, situation: Situation, *, goes_out: bool
) -> Finding:
    """Judge one joker on its own, or a pair that is the strongest."""
    is_pair = play.cards == _PAIR
    if misfit := _misfit(rules, len(play.cards), None, situation):
        return misfit
    if rules.lone_joker is LoneJoker.NUMBER and not is_pair:
        return Finding(ILLEGAL, "lone_joker", "must_declare", ("lone_joker",))
    if play.factors:
        rule = "joker_pair" if is_pair else "lone_joker"
        return Finding(ILLEGAL, rule, "factors", (rule,), is_reading=True)
    if goes_out and rules.joker_finish is not JokerFinish.ALLOWED:
        verdict = ILLEGAL if rules.joker_finish is JokerFinish.ILLEGAL else FOUL
        options = ("joker_finish", "joker_pair")[: 1 + is_pair]
        return Finding(verdict, "joker_finish", verdict.value, options)
    finding = _STRONGEST_PAIR if is_pair else STRONGEST_JOKER
    return finding._replace(options=(*finding.options, "joker_finish")) if goes_out else finding


def _misfit(rules: Options, size: int, number: int | None, situation: Situation) -> Finding | None:
    """Refuse too many cards, the wrong size or a weak number. `None` is the strongest joker."""
    top = situation.field
    if top is None and rules.max_cards is None:  # the commonest case
        return None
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
    parts = [part for tower in towers for part in tower] if towers else []
    if play.jokers:
        for first, *_ in (row, *parts):
            if first == 0:
                return Finding(ILLEGAL, "leading_zero", "found")
    trivial = "one" if (1,) in parts else "single" if len(parts) == 1 else None
    if trivial and any(tower[0] == (1,) for tower in towers):
        return Finding(ILLEGAL, "factor_cards", "one")
    if trivial and rules.trivial_factors is TrivialFactors.ILLEGAL:
        options = ("trivial_factors",) * rules.composites
        return Finding(ILLEGAL, "factor_cards", trivial, options, is_reading=trivial == "single")
    if towers and not rules.composites:
        return Finding(ILLEGAL, "factor_cards", "off", ("composites",))
    if play.cards == (JOKER,):
        if rules.lone_joker is LoneJoker.STRONGEST:
            return Finding(ILLEGAL, "lone_joker", "declared", ("lone_joker",))
        if rules.lone_joker is LoneJoker.STRONGEST_UNLESS_FACTORED and not towers:
            return Finding(ILLEGAL, "lone_joker", "unfactored", ("lone_joker",))
    if play.cards == _PAIR and rules.joker_pair is JokerPair.STRONGEST:
        return Finding(ILLEGAL, "joker_pair", "declared", ("joker_pair",))
    if trivial:
        return Finding(FOUL, "factor_cards", f"{trivial}_foul", ("trivial_factors",))
    return None


def _composite(rules: Options, number: int, towers: list[list[int]]) -> Finding:
    bases, of_semiprimes = [tower[0] for tower in towers], rules.primes is _SEMIPRIME
    for base in bases:
        if of_semiprimes:
            if not counts(rules.primes, base):
                case = "base" if base < SEMIPRIMES_BELOW else "too_large"
                return Finding(FOUL, "primes", case, ("primes",)).about(base=str(base))
        elif not is_prime(base):
            return Finding(FOUL, "composite", "base").about(base=str(base))
    total = product(towers, number)
    if total is None:
        return Finding(FOUL, "composite", "too_large")
    if total != number:
        return Finding(FOUL, "composite", "wrong").about(product=str(total))
    options: tuple[str, ...] = () if rules.compiled.only_composites else ("composites",)
    if rules.primes is not _ALL:
        options += ("primes",)
        for base in bases:
            if not counts(rules.primes, base):
                return _filtered(rules, FOUL, "excluded", base)
    if number in (rules.cut_number, rules.revolution_number):
        if not rules.compiled.only_composites:
            return Finding(LEGAL, "composite", "no_effect", options)
        special = CUT if number == rules.cut_number else REVOLUTION
        return special._replace(options=(*special.options, *options, "composites_only"))
    case = "semiprimes" if of_semiprimes else "right" if max(bases) < PROVEN_BELOW else "probable"
    return Finding(LEGAL, "composite", case, options)


def _no_semiprime(number: int) -> Finding | None:
    if counts(Primes.SEMIPRIME, number):
        return None
    case = "prime" if is_prime(number) else "not_semiprime"
    finding = Finding(FOUL, "primes", case if number < SEMIPRIMES_BELOW else "too_large")
    return finding._replace(options=("primes",)).about(base=str(number))


def _filtered(rules: Options, verdict: Verdict, case: str, prime: int) -> Finding:
    rule = f"custom.{rules.primes}" if isinstance(rules.primes, PrimeFilter) else "primes"
    finding = Finding(verdict, rule, case, ("primes",))
    return finding.about(prime=str(prime), **labelled("kind", rules.primes))
