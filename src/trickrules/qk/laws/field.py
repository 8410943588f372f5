"""What a play must be to go on the field: its size, its strength, and the twin lock.

The referee and the search both ask here.
"""

from trickrules.qk.actions import MOST_CARDS, Play
from trickrules.qk.options import Options, PrimeFilter, Primes
from trickrules.qk.primes import is_prime, is_twin
from trickrules.qk.public_state import Situation

LARGEST: int = 100**MOST_CARDS
"""Beyond every number that cards spell."""


def sizes(rules: Options, field: Play | None) -> range:
    """Return how many cards a number may have: as many as the field's, and at most `max_cards`."""
    most = rules.max_cards or MOST_CARDS
    if field is None:
        return range(1, most + 1)
    size = len(field.cards)
    return range(size, size + (size <= most))


def stronger(situation: Situation) -> tuple[int, int]:
    """Return the least and the greatest number that beat the field."""
    top = situation.field.number if situation.field else None
    if top is None:
        return 0, LARGEST
    return (0, top - 1) if situation.revolution else (top + 1, LARGEST)


def starts_twin_lock(rules: Options, play: Play, field: Play | None) -> bool:
    if not rules.twin_lock or field is None:
        return False
    number, top = play.number or 0, field.number or 0
    return abs(number - top) == 2 and is_prime(number) and is_prime(top)


def lock_allows(situation: Situation, number: int) -> bool:
    return not situation.locked or (is_prime(number) and is_twin(number))


def takes_composites(rules: Options, situation: Situation) -> bool:
    """Say whether any play with factor cards can be legal."""
    return rules.composites and not situation.locked


def narrowest_primes(rules: Options, situation: Situation) -> Primes | PrimeFilter:
    """Return a kind of prime that every legal prime is of."""
    is_narrower = situation.locked and rules.primes is not Primes.QUADRUPLET
    return Primes.TWIN if is_narrower else rules.primes
