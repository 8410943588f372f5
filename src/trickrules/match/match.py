"""A whole `Match`, secrets included."""

from __future__ import annotations

import functools
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self, TypedDict, Unpack, cast

from attrs import frozen

from trickrules.core.checks import flag, whole
from trickrules.core.dealing import Seed
from trickrules.core.errors import RulesError
from trickrules.core.game import GameRules, GameState
from trickrules.core.i18n import say
from trickrules.core.pickling import become
from trickrules.core.text import quoted
from trickrules.match.agreed import Person
from trickrules.match.entries import Entry, Facts, by_index, entered, people_in
from trickrules.match.score import CHANGES, Change, Deal, Tally
from trickrules.match.standings import MatchView, Playing, RulesT, Standings, T, started

Step = dict[str, Any]
"""A line of a match as it is stored: `change`, or else a deal's `start` or the facts of `enter`."""

SEATING = ("sitting_out", "stands")
"""What the step of any deal may also have."""


class NewTerms(TypedDict, total=False):
    """The arguments of `Match.replace`."""

    rules: GameRules
    deals: int | None
    first_to: int | None
    target: int | None
    opener: str


@frozen(init=False, repr=False)
class Match(Standings[RulesT]):
    """Several deals and their score. Like a state, it is immutable and holds every secret.

    A match has people, and each deal has seats. Those who play a deal sit in the order of `names`,
    so the two are the same while everyone plays. Give a person by index or by name.

    The match ends when any of its limits is reached. A void deal counts towards none of them, and
    the same people deal again.

    Args:
        rules: The rules, until `replace` changes them.
        deals: End after this many deals.
        first_to: End when someone has won this many deals.
        target: End when someone's total is at least this.
        opener: Who opens each later deal: the person to the `left` of the last opener, or the
            `same` one; in QK the `winner`, or the `loser` in last place; in Napoleon the last
            `napoleon`, or the `adjutant` (Napoleon, if there was none). If that person is not
            playing, the next one opens.
        first: Who opens the first deal.
        names: The people, each with a different name. If there are more than seats, they sit out
            in turn: the last one first, and then from the start of the list.
    """

    tally: Tally
    # What only the match knows of each line of the tally. A change has nothing.
    history: tuple[GameState | Entry | None, ...]
    _action_count: int

    def __init__(
        self,
        rules: RulesT,
        *,
        deals: int | None = None,
        first_to: int | None = None,
        target: int | None = None,
        opener: str = "left",
        first: Person = 0,
        names: Sequence[str] | None = None,
    ) -> None:
        limits = {"deals": deals, "first_to": first_to, "target": target}
        terms = limits | {"opener": opener, "first": first, "names": names}
        self.__attrs_init__(started(rules, terms, is_stored=False), (), 0)

    @classmethod
    def from_stored(cls, rules: Any, terms: Mapping[str, Any], steps: Iterable[Step] = ()) -> Self:
        # A match that is being loaded, whose names may repeat.
        return functools.reduce(cls.with_step, steps, cls._made(started(rules, terms), (), 0))

    @property
    def state(self: Playing[T]) -> T | Any:
        """The latest deal, even once it is over. `None` before the first, and after `enter`."""
        return cast("Match", self).position

    @property
    def position(self) -> Any:
        latest = next(filter(None, reversed(self.history)), None)
        return None if isinstance(latest, Entry) else latest

    @property
    def states(self: Playing[T]) -> tuple[T | None, ...]:
        """The state of each deal, oldest first, or `None` if the deal was entered by its result."""
        deals = filter(None, cast("Match", self).history)
        return tuple(None if isinstance(deal, Entry) else cast("T", deal) for deal in deals)

    @property
    def entries(self) -> tuple[Facts | Any, ...]:
        """What `enter` was given for each deal, with people as indices. `None` if it was played."""
        deals = (step for step in self.steps() if "change" not in step)
        return tuple(
            None if "start" in step else {key: step[key] for key in step if key != "stands"}
            for step in deals
        )

    @property
    def action_count(self) -> int:
        """How many steps the match has had. Each action, new deal and change is one step."""
        return self._action_count

    def next_deal(
        self,
        seed: Seed = None,
        *,
        start: GameState | None = None,
        sitting_out: Iterable[Person] | None = None,
    ) -> Self:
        """Return the match with its next deal begun.

        Args:
            seed: The same as for `Rules.deal`. Leave it out in a real game.
            start: A state to use in place of a shuffle. It must have the match's rules, and be
                opened by the seat of `next_first`. It may have been played, even to its end.
            sitting_out: Who does not play this deal, if not those whose turn it is to sit out.
        """
        deal = self.tally.next_deal(sitting_out)
        if start is None:
            start = self.rules.deal(seed, first=deal.first)
        elif seed is not None or not isinstance(start, GameState):
            raise RulesError(f"start must be a state, and given without a seed: {quoted(start)}.")
        return self._with_state(deal, start)

    def apply(self, action: Any, *, seat: Person | None = None) -> Self:
        """Return the match after an action in its latest deal, by the person `seat` if given."""
        state, tally = self.position, self.tally
        if state is None or tally.latest is None:
            raise RulesError(say("match.error.over" if self.is_over else "match.error.no_deal"))
        acting = None if seat is None else tally.latest.seat_of(tally.person("seat", seat))
        state = state.apply(action, seat=acting)
        if state.is_over:
            tally = tally.after(tally.latest._replace(result=state.result))
        return self._made(tally, (*self.history[:-1], state), self._action_count + 1)

    def enter(self, **facts: Unpack[Facts]) -> Self:
        """Return the match with one more deal, of which only the result is known.

        In QK, give `places`: the people from first to last. The last may be left out.

        In Napoleon, give `napoleon`, the `adjutant` (or `alone=True`), the `bid` and the `points`,
        or whatever else `Rules.settle` takes. `discards` may be the number of point cards that
        were discarded. For a deal that was dealt again, give only `void=True`.

        If someone `resigned`, their side loses. The points are then needed only if they affect the
        score, and the point cards that were still in play count for the winners.

        `sitting_out` is the same as for `next_deal`.
        """
        return self._with_entry(facts)

    def join(self, name: str) -> Self:
        """Return the match with one more person. Someone who had left comes back to their total."""
        return self._with_change({"join": name})

    def leave(self, person: Person) -> Self:
        """Return the match with this person in no further deal. Their total stays on the sheet."""
        return self._with_change({"leave": person})

    def rename(self, person: Person, name: str) -> Self:
        """Return the match with another name for this person."""
        return self._with_change({"rename": person, "to": name})

    def adjust(self, person: Person, points: int | float, *, note: str = "") -> Self:
        """Return the match with points added to a total. A penalty is a negative number."""
        return self._with_change({"adjust": person, "points": points, "note": note})

    def replace(self, **changes: Unpack[NewTerms]) -> Self:
        """Return the match with other `rules`, limits or `opener`, from the next deal on.

        Earlier deals keep their rules and scores. A limit counts from the start of the match, and
        `None` removes it. Raising a limit continues a match that had ended.
        """
        return self._with_change(changes, kinds=["replace"])

    def correct(self, deal: int, /, **facts: Unpack[Facts]) -> Self:
        """Return the match with another result for a deal, which is an index into `results`.

        The facts are those of `enter`, and replace all the old ones except `sitting_out`. The deal
        keeps its rules. Later deals stand, even if the match would now have ended before them.
        """
        line = self._line_of(deal)
        old = cast("Deal", self.tally.lines[line])
        given = by_index(self.tally, {"sitting_out": old.sitting_out, **facts})
        # Someone who joined later is unknown at that point of the match, so is refused here.
        for person in people_in(given):
            if person not in old.seated + old.sitting_out:
                raise RulesError(say("match.error.not_seated", name=self.tally.terms.name(person)))
        return self.with_line(line, given)

    def remove(self, deal: int, /) -> Self:
        """Return the match without a deal, which is an index into `results`. Later deals stand."""
        return self.with_line(self._line_of(deal), None)

    def at(self, n: int) -> Self:
        """Return the match after its first `n` steps. `at(-1)` is the same as `undo()`."""
        count = self._action_count
        n = whole("n", n, -count, count)
        n, kept = n + count if n < 0 else n, len(self.history)
        while count > n:
            kept -= 1
            count -= 1 + getattr(self.history[kept], "action_count", 0)
        tally = Tally.of(self.tally.start, self.tally.lines[:kept])
        match = self._made(tally, self.history[:kept], count)
        if count == n:
            return match
        deal, state = cast("tuple[Deal, GameState]", (self.tally.lines[kept], self.history[kept]))
        return match._with(deal._replace(result=None), state.at(n - count - 1))  # noqa: SLF001

    def undo(self) -> Self:
        """Return the match before its last step."""
        if not self.history:
            raise RulesError(say("match.error.no_undo"))
        return self.at(-1)

    def view(self, seat: Person | None) -> MatchView[RulesT]:
        """Return what a person knows. `None` is a spectator."""
        person = None if seat is None else self.tally.person("seat", seat)
        state, seated = self.position, self.seated
        deal = state and state.view(seated.index(person) if person in seated else None)
        return MatchView(self.tally, person, deal, self._action_count)

    def steps(self) -> Iterator[Step]:
        # Each line as `with_step` takes it. Every format stores a match as these.
        for line, secret in zip(self.tally.lines, self.history, strict=True):
            if isinstance(line, Change):
                yield {"change": line.facts}
                continue
            step: Step = dict(secret.facts) if isinstance(secret, Entry) else {"start": secret}
            yield step | {key: value for key in SEATING if (value := getattr(line, key))}

    def with_step(self, step: Step) -> Self:
        if isinstance(step.get("change"), dict):
            return self._with_change(step["change"])
        facts = dict(step)
        may_stand = flag("stands", facts.pop("stands", False))
        # 0.2.0 scored a deal that stops early without its hidden discards, so a match that it
        # stored may now reach its target sooner.
        stops_early = getattr(self.rules, "stop_when_decided", "never") != "never"
        may_stand |= stops_early and self.target is not None and self.is_over
        if isinstance(state := facts.get("start"), GameState):
            deal = self.tally.next_deal(facts.get("sitting_out"), may_stand)
            return self._with_state(deal, state, may_stand)
        return self._with_entry(facts, may_stand)

    def before_line(self, line: int) -> Self:
        return self.at(sum(1 + getattr(it, "action_count", 0) for it in self.history[:line]))

    def with_line(self, line: int, step: Step | None) -> Self:
        # The match with one line of its sheet replaced or removed, and the later ones as they were.
        self.tally.check_between_deals()
        old, *later = list(self.steps())[line:]
        match = self.before_line(line)
        if step is not None:
            match = match.with_step({"stands": "stands" in old} | step)
        for each in later:
            match = match.with_step(each | {"stands": True})
        return match

    def _line_of(self, deal: int) -> int:
        lines = [line for line, secret in enumerate(self.history) if secret]
        if not lines:
            raise RulesError(say("match.error.no_deals"))
        return lines[whole("deal", deal, -len(lines), len(lines) - 1)]

    def _with_state(self, deal: Deal, state: GameState, may_stand: bool = False) -> Self:
        if state.rules != self.rules:
            raise RulesError(say("match.error.other_rules"))
        deal = deal.opened_by(state.first, may_stand)
        return self._with(deal._replace(result=state.result), state)

    def _with_entry(self, given: Mapping[str, Any], may_stand: bool = False) -> Self:
        facts = by_index(self.tally, given)
        deal = self.tally.next_deal(facts.pop("sitting_out", None), may_stand)
        return self._with(*entered(deal, facts, may_stand))

    def _with_change(self, facts: Mapping[str, Any], kinds: Collection[str] = CHANGES) -> Self:
        change = self.tally.change(facts, kinds)
        is_idle = change.kind in ("rename", "replace") and change.terms == change.before
        return self if is_idle else self._with(change, None)

    def _with(self, line: Deal | Change, secret: GameState | Entry | None) -> Self:
        count = self._action_count + 1 + getattr(secret, "action_count", 0)
        return self._made(self.tally.after(line), (*self.history, secret), count)

    @classmethod
    def _made(cls, tally: Tally, history: tuple[Any, ...], action_count: int) -> Self:
        match = object.__new__(cls)
        match.__attrs_init__(tally, history, action_count)
        return match

    def __getstate__(self) -> tuple[Any, ...]:
        return self.tally.start.rules, self.first_terms, list(self.steps())

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        rules, terms, steps = stored
        # 0.2.0 stored bare states.
        steps = (step if isinstance(step, dict) else {"start": step} for step in steps)
        become(self, Match.from_stored(rules, terms, steps))

    def __repr__(self) -> str:
        return f"<Match of {self._progress()}>"
