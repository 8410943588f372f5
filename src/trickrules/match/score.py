"""The public record of a match: who played each deal, what changed, and the running score."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple, Self

from trickrules import qk
from trickrules.core.checks import did_you_mean, items
from trickrules.core.errors import RulesError
from trickrules.core.game import GameResult
from trickrules.core.i18n import say
from trickrules.core.text import is_whole, quoted
from trickrules.match.agreed import LARGEST_SCORE, LIMITS, MOST_DEALS, OPENERS, Terms, one_line

CHANGES: dict[str, dict[str, Any]] = {
    "join": {"join": str},
    "leave": {"leave": int},
    "rename": {"rename": int, "to": str},
    "adjust": {"adjust": int, "points": int | float, "note": str},
    "replace": {"rules": dict, **dict.fromkeys(LIMITS, int | None), "opener": str},
}
"""Each kind of change, with its keys and the types in which files hold them."""


class Deal(NamedTuple):
    """What everyone knows of one deal. It has no `result` while it is under way.

    Correcting an earlier deal can mean that the match would have ended before this one, or that
    someone else would have opened it. The deal then `stands` all the same.
    """

    terms: Terms
    seated: tuple[int, ...]
    sitting_out: tuple[int, ...]
    opener: int
    stands: bool
    result: GameResult | None = None

    @property
    def first(self) -> int:
        return self.seated.index(self.opener)

    @property
    def is_void(self) -> bool:
        return not (self.result and self.result.winners)

    def seat_of(self, person: int) -> int:
        if person not in self.seated:
            raise RulesError(say("match.error.not_seated", name=self.terms.name(person)))
        return self.seated.index(person)

    def opened_by(self, seat: int | None, may_stand: bool) -> Self:
        """Return this deal, given that it turns out to have been opened by that seat."""
        if seat is None or seat == self.first:
            return self
        if not may_stand:
            raise RulesError(say("match.error.other_opener", seat=self.first, given=seat))
        return self._replace(opener=self.seated[seat], stands=True)

    def with_unchecked(self, result: Any) -> Self:
        """Return this deal with a result that was loaded without its cards."""
        seats = range(len(self.seated))
        if isinstance(result, qk.Result):
            fits = sorted(result.places) == [*seats] and result.winners == result.places[:1]
        elif not result.winners:
            fits = not any(result.scores)
        else:
            side = {result.napoleon, result.adjutant}
            winners = tuple(seat for seat in seats if (seat in side) == result.won)
            are_seats = result.napoleon in seats and {*side, result.resigned} <= {*seats, None}
            fits = are_seats and result.winners == winners
        if not fits or len(result.scores) != len(seats) or max(map(abs, result.scores)) > 1e300:
            raise RulesError(say("match.error.result"))
        return self._replace(result=result)


class Change(NamedTuple):
    """Something that happened between two deals, with the terms before it and after it."""

    kind: str
    before: Terms
    terms: Terms
    person: int
    items: tuple[tuple[str, Any], ...]

    @property
    def facts(self) -> dict[str, Any]:
        """The change as it is stored, and as `Tally.change` takes it."""
        return dict(self.items)


class Tally(NamedTuple):
    """The lines of the score sheet, and what follows from them. It holds no secret."""

    start: Terms
    terms: Terms
    lines: tuple[Deal | Change, ...]
    latest: Deal | None
    queue: tuple[int, ...]  # the people who are present, in the order in which they will sit out
    deals_played: int
    totals: tuple[int | float, ...]
    wins: tuple[int, ...]

    @classmethod
    def of(cls, terms: Terms, lines: Iterable[Deal | Change] = ()) -> Self:
        people = tuple(range(len(terms.names or ()) or terms.rules.players))
        last = max(1, len(people) - terms.rules.players)
        nothing = (0,) * len(people)
        tally = cls(terms, terms, (), None, people[-last:] + people[:-last], 0, nothing, nothing)
        for line in lines:
            tally = tally.after(line)
        return tally

    def after(self, line: Deal | Change) -> Self:
        """Return the tally with one more line, which replaces that of a deal under way."""
        kept = self.lines[:-1] if self.is_under_way else self.lines
        tally = self._replace(lines=(*kept, line), terms=line.terms)
        return tally._after_deal(line) if isinstance(line, Deal) else tally._after_change(line)  # noqa: SLF001

    def _after_deal(self, deal: Deal) -> Self:
        if deal.result is None:
            return self._replace(latest=deal)
        out = deal.sitting_out
        others = tuple(person for person in self.queue if person not in out)
        winners = [deal.seated[seat] for seat in deal.result.winners]
        return self._replace(
            latest=deal,
            queue=out + others if deal.is_void else others + out,  # the same people deal again
            deals_played=self.deals_played + (not deal.is_void),
            totals=self._plus(dict(zip(deal.seated, deal.result.scores, strict=True))),
            wins=tuple(wins + (person in winners) for person, wins in enumerate(self.wins)),
        )

    def _after_change(self, change: Change) -> Self:
        person = change.person
        if change.kind == "join":
            new = (0,) * (person == len(self.totals))
            queue = (*self.queue, person)  # a latecomer plays at once
            return self._replace(queue=queue, totals=self.totals + new, wins=self.wins + new)
        if change.kind == "leave":
            return self._replace(queue=tuple(other for other in self.queue if other != person))
        return self._replace(totals=self._plus({person: change.facts.get("points", 0)}))

    def _plus(self, scores: Mapping[int, int | float]) -> tuple[int | float, ...]:
        # Rounding lets fractions from a user's own scoring tie, and reach a target.
        return tuple(round(it + scores.get(person, 0), 9) for person, it in enumerate(self.totals))

    def next_deal(self, sitting_out: object = None, may_stand: bool = False) -> Deal:
        """Return the line of the next deal, or raise an error that says why there is none."""
        self._check_room()
        if self.is_over and not may_stand:
            raise RulesError(say("match.error.over"))
        players, present = self.terms.rules.players, len(self.queue)
        if present < players:
            raise RulesError(say("match.error.too_few", players=players, count=present))
        if sitting_out is None:
            return self._without(set(self.queue[:-players]))
        given = items("a list of people", sitting_out)
        out = {self._present("sitting_out", person) for person in given}
        if not len(out) == len(given) == present - players:
            facts = {"present": present, "players": players, "count": present - players}
            raise RulesError(say("match.error.sitting_out", **facts))
        return self._without(out)

    def in_turn(self) -> Deal | None:
        """Return the line of the next deal, if there can be one and people sit out in turn."""
        players = self.terms.rules.players
        if len(self.queue) < players or self.is_over or self.is_under_way:
            return None
        return self._without(set(self.queue[:-players]))

    def _without(self, out: set[int]) -> Deal:
        seated, due = tuple(sorted(set(self.queue) - out)), self._due_to_open()
        opener = next((person for person in seated if person >= due), seated[0])
        return Deal(self.terms, seated, tuple(sorted(out)), opener, stands=self.is_over)

    def _due_to_open(self) -> int:
        terms, last = self.terms, self.latest
        if last is None:
            return terms.first
        if not last.is_void and (seat_in := OPENERS[terms.rules.game][terms.opener]):
            return last.seated[seat_in(last.result)]
        return last.opener + (terms.opener == "left" and not last.is_void)

    def change(self, facts: Mapping[str, Any], kinds: Collection[str] = CHANGES) -> Change:
        """Check a change that is given as `Change.facts` gives it, and return its line."""
        self._check_room()
        kind, terms = next((kind for kind in kinds if kind in facts), "replace"), self.terms
        for key in facts:
            if key not in CHANGES[kind]:
                others = [name for name in kinds if kind == "replace" != name]
                hint = did_you_mean(key, [*others, *CHANGES[kind]])
                raise RulesError(say("match.error.no_change", name=quoted(key), hint=hint))
        if kind in ("join", "rename") and not terms.names:
            raise RulesError(say("match.error.no_names"))
        person, after = -1, terms
        if kind == "join":
            name = one_line("name", facts[kind])
            gone = [it for it in terms.people_called(name) if it not in self.queue]
            person = gone[0] if gone else len(self.totals)
            after = terms if gone else terms.with_name(person, name)
            stored: dict[str, Any] = {kind: after.name(person)}
        elif kind == "leave":
            stored = {kind: (person := self._present("person", facts[kind]))}
        elif kind == "rename":
            person = self.person("person", facts[kind])
            after = terms.with_name(person, facts.get("to"))
            stored = {kind: person, "to": after.name(person)}
        elif kind == "adjust":
            person, note = self.person("person", facts[kind]), facts.get("note", "")
            points = _points(facts.get("points"))
            stored = {kind: person, "points": points, "note": one_line("note", note)}
        else:
            if getattr(facts.get("rules"), "game", terms.rules.game) != terms.rules.game:
                raise RulesError(say("match.error.other_game"))
            after = terms._replace(**facts).checked()
            stored = {key: it for key, it in after._asdict().items() if it != getattr(terms, key)}
        return Change(kind, terms, after, person, tuple(stored.items()))

    def person(self, argument: str, given: object) -> int:
        return self.terms.person(argument, given, len(self.totals))

    def _present(self, argument: str, given: object) -> int:
        if (person := self.person(argument, given)) not in self.queue:
            raise RulesError(say("match.error.has_left", name=self.terms.name(person)))
        return person

    def check_between_deals(self) -> None:
        if self.is_under_way:
            raise RulesError(say("match.error.under_way"))

    def _check_room(self) -> None:
        self.check_between_deals()
        if len(self.lines) == MOST_DEALS:
            raise RulesError(say("match.error.too_long", most=f"{MOST_DEALS:,}"))

    @property
    def deals(self) -> list[Deal]:
        return [line for line in self.lines if isinstance(line, Deal)]

    @property
    def is_under_way(self) -> bool:
        return self.latest is not None and self.latest.result is None

    @property
    def is_over(self) -> bool:
        terms = self.terms
        limits = (terms.deals, terms.first_to, terms.target)
        reached = (self.deals_played, max(self.wins), max(self.totals))
        pairs = zip(limits, reached, strict=True)
        return not self.is_under_way and any(limit and it >= limit for limit, it in pairs)


def _points(given: object) -> int | float:
    points = int(given) if is_whole(given) else float(given) if isinstance(given, float) else None
    if points is None or not abs(points) <= LARGEST_SCORE:  # NaN fails this too
        raise RulesError(say("match.error.points", given=quoted(given)))
    return points
