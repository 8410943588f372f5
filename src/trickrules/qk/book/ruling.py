"""A finding, the QK ruling that is made from it, and how it is put into words."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from attrs import frozen

from trickrules.core import ruling
from trickrules.core.messages import Fact, Message, say
from trickrules.core.ruling import Verdict
from trickrules.qk.actions import Play
from trickrules.qk.primes import factorize, is_prime, write_factors


class Finding(NamedTuple):
    """A verdict and its cause: all that a step needs. A `Ruling` is made from it when asked."""

    verdict: Verdict
    rule: str
    case: str
    options: tuple[str, ...] = ()
    facts: tuple[tuple[str, Fact], ...] = ()
    is_reading: bool = False

    def about(self, **facts: Fact) -> Finding:
        return self._replace(facts=tuple(facts.items()))


LEGAL, FOUL, ILLEGAL = Verdict.LEGAL, Verdict.FOUL, Verdict.ILLEGAL


@frozen(kw_only=True)
class Ruling(ruling.Ruling):
    """A ruling in QK.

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

    def _facts(self) -> dict[str, object]:
        play, number = self.play, self.number
        read = play if str(play) == str(number) else f"{play} ({number})"
        return {"play": play, "number": number, "read": read, "penalty": self.penalty}

    def _messages(self) -> Iterable[Message]:
        for message in super()._messages():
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
