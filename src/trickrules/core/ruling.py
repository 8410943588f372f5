"""Rulings, and the other decisions that can say which rule made them."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from enum import StrEnum
from typing import Any, TypeVar

from attrs import evolve, field, frozen

from trickrules.core.errors import RulesError
from trickrules.core.i18n import Explainable, Message, Translator
from trickrules.core.text import as_text


class Verdict(StrEnum):
    """A verdict is what the rules say of an action. A foul, in QK, is played and punished."""

    LEGAL = "legal"
    FOUL = "foul"
    ILLEGAL = "illegal"


def later(default: object, *, is_shown: bool = True) -> Any:
    """Declare a field that stored JSON may lack. It is written only when not at its default."""
    return field(default=default, eq=is_shown, repr=is_shown, metadata={"later": True})


# Without slots, attrs builds a frozen object twice as fast, and `judge_play` needs that.
@frozen(kw_only=True, slots=False, getstate_setstate=True)
class Decision(Explainable):
    """A decision is a ruling, a trick or a result. It names the rule that decided it.

    Attributes:
        rule: A stable id, such as `napoleon.follow_suit`.
        options: The options that its rule looked at. Another value of any one would change its
            result, its rule or a figure. `what_would_change` also finds those that would bring
            in another rule.
        is_reading: Whether it rests on our own reading of a point that the sources leave open.
    """

    rule: str
    options: tuple[str, ...] = ()
    is_reading: bool = False
    why: tuple[Message, ...] = field(repr=False)
    book: str = later("", is_shown=False)  # where a game has several

    def link(self, lang: str = "en", *, base: str = "") -> str:
        """Return the address of the rule, in the rule book that it comes from.

        The page is in English where that book has no translation. `base` is where the manual is
        served.
        """
        tr = Translator(lang)
        game, name, *_ = self.rule.split(".")
        # What 0.1.0 stored names no book.
        pages = (f"{game}.books.{self.book}", f"{game}.book.{name}", f"{game}.book.page")
        page = tr(next(filter(tr.has, pages)))
        root = as_text(base).rstrip("/") + "/" if base else ""
        return f"{root}{page}/#{game}.{name}"

    def sentences(self) -> Iterable[Message]:
        yield from self.why
        if self.is_reading:
            yield Message("core.reading")

    @property
    def outcome(self) -> Hashable:
        """What two answers must share to be the same answer."""
        raise NotImplementedError


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class Ruling(Decision):
    """A ruling answers "may I do this?". It is true only when the action is legal.

    A foul is false too, although it can be applied. `str` gives the reason in English.

    A ruling may speak of the acting seat's hand, so show it only to that seat. The others get the
    events of their views.

    Attributes:
        verdict: `legal`, `foul` or `illegal`.

    Examples:
        >>> ruling = qk.STANDARD.judge_play("91")
        >>> bool(ruling), ruling.verdict.value, ruling.rule
        (False, 'foul', 'qk.prime')
        >>> print(ruling)
        9A (91) is not prime. 91 = 7 × 13. The penalty is 2 cards.
    """

    verdict: Verdict

    @property
    def is_legal(self) -> bool:
        """Whether the action is legal. A foul is not, although it can be applied."""
        return self.verdict is Verdict.LEGAL

    def __bool__(self) -> bool:
        return self.verdict is Verdict.LEGAL

    @property
    def outcome(self) -> Hashable:
        return self.verdict


D = TypeVar("D", bound=Decision)


class UndecidedError(RulesError):
    """The answer to a question depends on an argument that was not given.

    Attributes:
        needs: The name of that argument, such as `asked` for the suit that a led joker asked for.
        cases: The answer for each value that it could have.
    """

    def __init__(self, *args: object, needs: str = "", cases: Iterable[tuple[Any, Any]] = ()):
        super().__init__(*args)
        self.needs = needs
        self.cases: dict[Any, Decision] = dict(cases)


def cases_of(answer: Callable[[Any], D], values: Iterable[Any]) -> dict[Any, D]:
    """Return the answer for each value with which the question makes sense. There must be one."""
    cases, faults = {}, []
    for value in values:
        try:
            cases[value] = answer(value)
        except RulesError as fault:
            faults.append(fault)
    if not cases:
        raise faults[0]
    return cases


def agree(cases: Mapping[Any, Decision]) -> bool:
    return len({case.outcome for case in cases.values()}) == 1


def assuming(decision: D, *assumed: Message) -> D:
    """Return a decision that begins by saying what it took for granted."""
    return evolve(decision, why=(*assumed, *decision.why)) if assumed else decision
