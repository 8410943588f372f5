"""What everyone knows of a match, and the `MatchView` that adds what one person knows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar, cast

from attrs import field, frozen

from trickrules.core.checks import checked_seat, flag, items
from trickrules.core.errors import RulesError
from trickrules.core.game import GameResult, GameRules
from trickrules.core.i18n import Names, Translator
from trickrules.core.pickling import become
from trickrules.core.text import quoted
from trickrules.match import sheet
from trickrules.match.agreed import TERMS, Terms
from trickrules.match.score import Change, Deal, Tally

if TYPE_CHECKING:
    import typing_extensions

    # The default lets a bare `Match` be an annotation. `typing` has defaults from Python 3.13.
    RulesT = typing_extensions.TypeVar("RulesT", bound=GameRules, default=GameRules, covariant=True)
else:
    RulesT = TypeVar("RulesT", bound=GameRules, covariant=True)

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

# Through these protocols, a type checker finds a game's state, view and result from its rules.
# Where one may be `None`, it is typed `T | Any`, as typeshed does, so that no check is forced.


class _Deals(Protocol[T_co]):
    def deal(self) -> T_co: ...


class _Views(Protocol[T_co]):
    def view(self, seat: None) -> T_co: ...


class _Ends(Protocol[T_co]):
    @property
    def result(self) -> T_co | None: ...


class Playing(Protocol[T_co]):
    @property
    def rules(self) -> _Deals[T_co]: ...


class Standings(Generic[RulesT]):
    """What a match and a view of it both show."""

    __slots__ = ()
    tally: Tally

    @property
    def rules(self) -> RulesT:
        """The rules that are now in force."""
        return cast("RulesT", self.tally.terms.rules)

    @property
    def deals(self) -> int | None:
        """The number of deals that ends the match, if there is such a limit."""
        return self.tally.terms.deals

    @property
    def first_to(self) -> int | None:
        """The number of wins that ends the match, if there is such a limit."""
        return self.tally.terms.first_to

    @property
    def target(self) -> int | None:
        """The total that ends the match, if there is such a limit."""
        return self.tally.terms.target

    @property
    def opener(self) -> str:
        """How the person who opens each deal is chosen."""
        return self.tally.terms.opener

    @property
    def first(self) -> int:
        """The person who opens the first deal."""
        return self.tally.terms.first

    @property
    def names(self) -> tuple[str, ...] | None:
        """Each person's name, including those who have left, if the match has names."""
        return self.tally.terms.names

    @property
    def present(self) -> tuple[int, ...]:
        """The people who have not left."""
        return tuple(sorted(self.tally.queue))

    @property
    def seated(self) -> tuple[int, ...]:
        """The person in each seat of the latest deal. It is empty before the first deal."""
        return self.tally.latest.seated if self.tally.latest else ()

    @property
    def seat_names(self) -> tuple[str, ...] | None:
        """The name in each seat of the latest deal. Pass it to `explain` as `names`."""
        names = self.names
        return names and tuple(names[person] for person in self.seated)

    @property
    def to_act(self) -> int | None:
        """The person whose turn it is, or `None` between deals."""
        return self.seated[self.position.to_act] if self.is_under_way else None

    @property
    def results(self: Playing[_Ends[T]]) -> tuple[T, ...]:
        """The result of each finished deal, oldest first. A void one has no `winners`.

        A result counts seats, and `seatings` says who sat in them.
        """
        deals = cast("Standings", self).tally.deals
        return tuple(cast("T", deal.result) for deal in deals if deal.result)

    @property
    def seatings(self) -> tuple[tuple[int, ...], ...]:
        """The person in each seat, for each deal."""
        return tuple(deal.seated for deal in self.tally.deals)

    @property
    def adjustments(self) -> tuple[tuple[int, int | float, str], ...]:
        """The person, the points and the note of each `adjust`, oldest first."""
        changes = (line.facts for line in self.tally.lines if isinstance(line, Change))
        return tuple((it["adjust"], it["points"], it["note"]) for it in changes if "adjust" in it)

    @property
    def deals_played(self) -> int:
        """How many deals are finished, not counting the void ones."""
        return self.tally.deals_played

    @property
    def totals(self) -> tuple[int | float, ...]:
        """The sum of each person's scores and adjustments."""
        return self.tally.totals

    @property
    def wins(self) -> tuple[int, ...]:
        """How many deals each person has won."""
        return self.tally.wins

    @property
    def is_under_way(self) -> bool:
        """Whether a deal has begun and has not ended."""
        return self.tally.is_under_way

    @property
    def is_over(self) -> bool:
        """Whether a limit has been reached. A match without one never ends."""
        return self.tally.is_over

    @property
    def leaders(self) -> tuple[int, ...]:
        """The people with the highest total, or the most wins in a match that is played for wins.

        With both `first_to` and `target`, wins decide only once `first_to` is reached.
        """
        by_wins = self.first_to and (self.target is None or max(self.wins) >= self.first_to)
        scores = self.wins if by_wins else self.totals
        best = max(scores)
        return tuple(person for person, score in enumerate(scores) if score == best)

    @property
    def winners(self) -> tuple[int, ...]:
        """The `leaders` once the match is over, and nobody until then. Several people are a tie."""
        return self.leaders if self.is_over else ()

    @property
    def next_seated(self) -> tuple[int, ...] | None:
        """The person in each seat of the next deal, if people sit out in turn.

        It is `None` during a deal, after the last one, and while too few people are present.
        """
        return deal.seated if (deal := self.tally.in_turn()) else None

    @property
    def next_first(self) -> int | None:
        """The person who opens the next deal, or `None` when `next_seated` is."""
        return deal.opener if (deal := self.tally.in_turn()) else None

    def score_sheet(self, lang: str = "en", *, names: Names = None) -> str:
        """Return the deals, the changes, the totals and the winner, for a fixed-width font."""
        return sheet.score_sheet(self, Translator(lang, names or self.names))

    @property
    def position(self) -> Any:
        # The state or the view of the latest deal, if it is played with this library.
        raise NotImplementedError

    @property
    def first_terms(self) -> dict[str, Any]:
        # The keyword arguments that the match was made with.
        return {name: getattr(self.tally.start, name) for name in TERMS}

    def _progress(self) -> str:
        return f"{self.rules.game} after {self.deals_played} deals, totals {self.totals}"


@frozen(repr=False)
class MatchView(Standings[RulesT]):
    """What one person knows of a match: the score, and their view of the latest deal.

    Get one from `Match.view`. It has no seed, and no card of an earlier deal.

    Attributes:
        seat: The person whose view this is. `None` is a spectator.
        action_count: The same as `Match.action_count`.
    """

    tally: Tally
    seat: int | None
    position: Any = field(alias="deal")
    action_count: int

    @property
    def deal(self: Playing[_Views[T]]) -> T | Any:
        """The person's view of `Match.state`, or `None` if there is no state.

        Someone who sits out has a spectator's view.
        """
        return cast("MatchView", self).position

    @property
    def is_possible(self) -> bool:
        # Whether the deal fits the score, which it may not in a view that was loaded.
        deal, latest = self.position, self.tally.latest
        if deal is None or latest is None:
            is_idle = bool(self.tally.lines) or not self.action_count
            return deal is None and is_idle and not self.is_under_way
        seat = latest.seated.index(self.seat) if self.seat in latest.seated else None
        seen, listed = (it and (it.winners, it.scores) for it in (deal.result, latest.result))
        expected = (latest.terms.rules, seat, latest.first, listed)
        return (deal.rules, deal.seat, deal.first, seen) == expected

    def __getstate__(self) -> tuple[Any, ...]:
        lines = [
            line.facts if isinstance(line, Change) else (seating_data(line), line.result)
            for line in self.tally.lines
        ]
        rules = self.tally.start.rules
        return rules, self.first_terms, lines, self.seat, self.position, self.action_count

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        rules, terms, lines, seat, deal, action_count = stored
        tally = started(rules, terms)
        for line in lines:
            if isinstance(line, dict):
                tally = tally.after(tally.change(line))
            else:  # 0.2.0 stored bare results, and nothing for a deal under way
                seating, result = ({}, line) if isinstance(line, GameResult) else line
                tally = tally.after(stored_deal(tally, seating)._replace(result=result))
        if deal and not deal.is_over and not tally.is_under_way:
            tally = tally.after(tally.next_deal())
        become(self, MatchView(tally, seat, deal, action_count))

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<MatchView of {who}: {self._progress()}>"


def started(rules: Any, terms: Mapping[str, Any], *, is_stored: bool = True) -> Tally:
    """Check the arguments of `Match`, and return its empty tally."""
    given = Terms(rules, **terms)
    nobody = given._replace(names=None).checked()
    return Tally.of(nobody.with_people(given.names, given.first, is_stored))


def seating_data(deal: Deal) -> dict[str, Any]:
    """Return who played a deal, as a view stores it."""
    stands = {"stands": True} if deal.stands else {}
    return {"seated": list(deal.seated), "opener": deal.opener, **stands}


def stored_deal(tally: Tally, seating: object) -> Deal:
    """Return the line of the next deal, from its `seating_data`. What is left out goes in turn."""
    if not isinstance(seating, dict):
        raise RulesError(f"Expected who played a deal, not {quoted(seating)}.")
    stands, out = flag("stands", seating.get("stands", False)), None
    if "seated" in seating:
        seated = items("a list of people", seating["seated"])
        out = [person for person in tally.queue if person not in seated]
    deal = tally.next_deal(out, stands)
    opener = checked_seat("opener", seating.get("opener", deal.opener), len(tally.totals))
    return deal.opened_by(deal.seat_of(opener), stands)
