"""A finding, the QK ruling that is made from it, and how it is put into words."""

import functools
from collections.abc import Iterable
from typing import NamedTuple

from attrs import frozen

from trickrules.core import ruling
from trickrules.core.i18n import Fact, Message, joined, say
from trickrules.core.ruling import Verdict
from trickrules.qk.actions import Play
from trickrules.qk.options import Options, Penalty, ShortDeck
from trickrules.qk.primes import factorize, is_prime, write_factors


class Finding(NamedTuple):
    """A verdict and its cause: all that a step needs. A `Ruling` is made from it when asked."""

    verdict: Verdict
    rule: str
    case: str
    options: tuple[str, ...] = ()
    facts: tuple[tuple[str, Fact], ...] = ()
    is_reading: bool = False

    def about(self, **facts: Fact) -> "Finding":
        return self._replace(facts=tuple(facts.items()))


LEGAL, FOUL, ILLEGAL = Verdict.LEGAL, Verdict.FOUL, Verdict.ILLEGAL
FORFEIT = Finding(FOUL, "composites_only", "forfeit", ("composites_only",))
_PENALTY = (Message("qk.rule.penalty.draw"),)


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class Ruling(ruling.Ruling):
    """A ruling in QK also has the play that was judged, and the cost of a foul.

    Attributes:
        play: The play as it was read, or `None` for another action.
        penalty: How many cards a foul costs. A forfeit costs none, but loses the game.
        shortfall: How many of those the deck lacks.
    """

    play: Play | None = None
    penalty: int = 0
    shortfall: int = 0

    @property
    def number(self) -> int | None:
        """The number that was played, if any."""
        return self.play.number if self.play else None

    @property
    def factorization(self) -> tuple[tuple[int, int], ...] | None:
        """`(factor, exponent)` pairs that multiply to the number, worked out when asked.

        The work is bounded, so a large factor may itself be composite. `explain` says when.
        """
        number = self.number
        return factorize(number) if number else None

    def as_message(self) -> Message:
        # Any sentence may mention these, so they need not be worked out or stored with each.
        read = self.play and self.play.with_number()
        shared = say("", play=self.play, number=self.number, read=read, penalty=self.penalty).facts
        return joined(*(Message(key, shared + facts) for key, facts in self.sentences()))

    def sentences(self) -> Iterable[Message]:
        for message in super().sentences():
            # The factors belong straight after the sentence that they bear out.
            yield message
            if self.verdict is Verdict.FOUL and message.key in _SHOWS_FACTORS:
                yield from self._factors()

    def _factors(self) -> Iterable[Message]:
        if text := write_factors(self.number):
            is_whole = all(is_prime(base) for base, _ in self.factorization or ())
            yield say("qk.factors.all" if is_whole else "qk.factors.some", factors=text)
        elif (self.number or 0) > 1 and not is_prime(self.number or 0):
            yield say("qk.factors.none")


_SHOWS_FACTORS = (
    "qk.rule.prime.not_prime",
    "qk.rule.primes.not_semiprime",
    "qk.rule.composite.wrong",
    "qk.rule.composite.too_large",
    "qk.rule.composite.base",
)


def penalty_for(rules: Options, play: Play, finding: Finding) -> int:
    """Return the cards that a foul costs. A forfeit costs none: it loses."""
    if finding.rule == FORFEIT.rule:
        return 0
    if rules.penalty is Penalty.ALL_CARDS:
        return len(play.all_cards)
    return 1 if rules.penalty is Penalty.ONE else len(play.cards)


def ruling_on(
    rules: Options,
    finding: Finding,
    play: Play | None = None,
    deck_size: int | None = None,
    hand_size: int | None = None,
) -> Ruling:
    """Return the finding in full, with the cost of a foul."""
    verdict, rule, case, options, facts, is_reading = finding
    rule_id, why = _wording(rule, case)
    if facts:
        why = (Message(why[0].key, facts),)
    penalty = shortfall = 0
    if verdict is FOUL and play and (penalty := penalty_for(rules, play, finding)):
        if play.factors or len(play.cards) > 1:  # one card costs one, by any count
            options += ("penalty",)
        why += _PENALTY
        if deck_size is not None and deck_size < penalty:
            shortfall = penalty - deck_size
            options += ("short_deck",)
            key = f"qk.rule.short_deck.{'some' if deck_size else 'empty'}.{rules.short_deck}"
            why += (say(key, drawn=deck_size, shortfall=shortfall),)
            # The account speaks only of a deck that is empty to begin with.
            is_reading |= rules.short_deck is ShortDeck.OTHERS_DISCARD and deck_size > 0
        if hand_size and rules.compiled.is_too_many(hand_size + penalty - shortfall):
            options += ("hand_limit",)
            why += (say("qk.rule.hand_limit.penalty", limit=rules.hand_limit),)
            is_reading = True
    return Ruling(
        rule=rule_id,
        options=options,
        is_reading=is_reading,
        why=why,
        verdict=verdict,
        play=play,
        penalty=penalty,
        shortfall=shortfall,
    )


@functools.lru_cache(maxsize=256)
def _wording(rule: str, case: str) -> tuple[str, tuple[Message, ...]]:
    """Return a rule's id, and the sentence for one of its cases."""
    return f"qk.{rule}", (Message(f"qk.rule.{rule.partition('.')[0]}.{case}"),)
