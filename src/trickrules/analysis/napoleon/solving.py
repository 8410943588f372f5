"""`solve` and `can_make`: putting a deal into the kernel, and running it."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from attrs import field, frozen

from trickrules.analysis.napoleon import backends
from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.memory import ENTRY_SIZE, LEAST_SIZE
from trickrules.analysis.napoleon.kernel.tricks import way_after
from trickrules.analysis.napoleon.tables import Answers, tables_of
from trickrules.core.checks import whole
from trickrules.core.errors import NotationError, RulesError, SearchLimitError
from trickrules.core.i18n import Explainable, Message, say
from trickrules.core.text import quoted
from trickrules.napoleon import Phase, Play, State, Stopping
from trickrules.napoleon.cards import CardSet
from trickrules.napoleon.engine.phases import Leading
from trickrules.napoleon.laws import exchange, scoring, sides
from trickrules.napoleon.laws.leading import Lead
from trickrules.napoleon.options import Options, once_per_rules


class Search:
    """Answers questions on a position, or on any that follows from it, and remembers its work.

    Attributes:
        limit: The count of nodes at which it gives up.
        guess: The total that `points` tries first.
        is_his_turn: Whether the seat to act is on Napoleon's side.
    """

    def __init__(self, state: State, limit: int | None, *, tricks: int = at.MOST_TRICKS) -> None:
        """Before the last `tricks` tricks, it tries only the likeliest move after the first."""
        rules, contract = state.rules, state.contract
        assert state.trump
        assert contract is not None
        self.limit = limit
        self._backend = backend = backends.fastest()
        self._tables = tables_of(rules, state.trump, state.called)
        self._may_stop = rules.stop_when_decided is not Stopping.NEVER
        self._total = total = rules.total_points
        self._winning = _winning_totals(rules, contract)
        guessed = max(0, rules.cards_per_hand - tricks)
        if self._winning and len(state.public_state.taken) < guessed:
            # A guess plays to the end for points. A side that could take all would give one away.
            self._winning, self._may_stop = range(self._winning[0], total + 1), False

        cards = min(sum(state.hand_sizes), tricks * rules.players)
        entries = min(backend.most_entries, 16 << cards * 2 // 5)
        self._table, self._deal = self._tables.table(backend), backend.zeros(at.DEAL_SIZE)
        self._deal[at.EXACT_FROM] = guessed * rules.players
        self._stack = backend.zeros((rules.players * rules.cards_per_hand + 1, at.FRAME_SIZE))
        for ply, frame in enumerate(self._stack):
            frame[at.NUMBER], frame[at.PLACE] = ply // rules.players + 1, ply % rules.players
        self._memory = backend.unfilled(LEAST_SIZE + entries * ENTRY_SIZE)
        self._answers_by_discards: dict[int, Answers] = {}
        self.redeal(state)
        self.go_to(state)
        self.guess = total

    @property
    def nodes(self) -> int:
        return int(self._deal[at.NODES])

    def redeal(self, state: State) -> None:
        """Start afresh on another deal, which looks the same to the seat to act."""
        rules, deal, discards = state.rules, self._deal, state.secrets.discards
        hands = list(map(self._tables.mask, state.secrets.held))
        self._side = {state.napoleon, state.adjutant}
        deal[at.HANDS : at.HANDS + len(hands)] = hands
        deal[at.SIDE] = sum(hand for seat, hand in enumerate(hands) if seat in self._side)
        deal[at.NAPOLEON], deal[at.STORED], deal[at.NODES] = state.napoleon, 0, 0
        points = discards & rules.compiled.point_mask
        deal[at.PRIZE] = exchange.discards_taker(rules, 0, points.bit_count()) or 0
        deal[at.UNSHOWN] = (points & ~exchange.shown_discards(rules, points)).bit_count()
        if (key := discards & self._tables.watched) not in self._answers_by_discards:
            self._answers_by_discards[key] = Answers(self._tables, state, self._backend)
        self._answers = self._answers_by_discards[key]
        self._set_root(state)

    def go_to(self, state: State) -> None:
        """Make this position of the same deal the one that is asked about."""
        self._set_root(state)
        plays = cast("Sequence[Play]", state.legal_actions())
        self._moves = {it: 64 * self._way(state, it) + self._tables.number[it.card] for it in plays}

    def _set_root(self, state: State) -> None:
        tables, public = self._tables, state.public_state
        led, start = public.stage.lead, len(public.taken) * state.rules.players
        self._deal[at.ROOT] = root = start + len(public.trick)
        lead, here = self._stack[start], self._stack[root]
        piles = sides.points(public, state.secrets.discards)
        lead[at.HAVE] = sum(points for seat, points in enumerate(piles) if seat in self._side)
        taker = sides.taker_of_discards(public)
        lead[at.HAS_DISCARDS] = taker is not None and taker in self._side
        here[at.SEAT], here[at.INTACT] = state.to_act, self._table[at.FRAGILE]
        here[at.LEFT] = tables.mask(CardSet(sum(state.secrets.hands(public))))
        if led:
            numbers = [tables.number[card] for card in state.trick_cards]
            for ply, number in enumerate(numbers, start):
                self._stack[ply][at.MOVE] = number
            lead[at.SEAT], here[at.WAY] = led.seat, tables.way(led)
            here[at.TRICK] = sum(1 << number for number in numbers)
        self.is_his_turn = state.to_act in self._side

    @property
    def plays(self) -> list[Play]:
        return list(self._moves)

    def can_make(self, plays: Sequence[Play] = ()) -> bool:
        """Say whether Napoleon's side can force a win, if the next play is one of these or any."""
        if not self._winning:
            return False
        # A deal stops only when its winner is certain, so here it may as well go on.
        return self._can_end(self._winning[0], self._winning[-1], plays, may_stop=False)

    def points(self, plays: Sequence[Play] = ()) -> int:
        """Return the points that Napoleon's side can force, with one of these plays or any."""
        least, most, target = 0, self._total, self.guess
        while least < most:
            can = self._can_take(min(max(target, least + 1), most), plays)
            target = int(self._stack[self._deal[at.ROOT]][at.BOUND])
            least, most = (target, most) if can else (least, target)
        self.guess = least
        return least

    def take_a_guess(self) -> None:
        """Set `guess` by playing all but the last few tricks by rule of thumb."""
        exact_from = int(self._deal[at.EXACT_FROM])
        self._deal[at.EXACT_FROM] = len(self._stack) - 1 - 4 * self._table[at.PLAYERS]
        # Starting high is quicker, since a total is refuted sooner than it is proved. With many
        # point cards, the extra searches on the way down cost more than that saves.
        self.guess = self.points() + (3 if self._total <= 20 else 0)
        self._deal[at.EXACT_FROM] = exact_from

    def is_made(self, points: int, plays: Sequence[Play] = ()) -> bool:
        """Answer `can_make` where `points` is known, which seldom needs a search."""
        if self._total in self._winning and not self._may_stop:
            return points in self._winning
        return self.can_make(plays)

    def likeliest(self) -> Play:
        """Return the play that the search would try first."""
        self._begin(self.plays)
        self._run(self.nodes + 1)
        move = self._stack[self._deal[at.ROOT]][at.MOVE]
        return next(play for play in self._moves if self._moves[play] == move)

    def line(self, state: State, points: int) -> Iterator[Play]:
        """Play on to the end from the position that is asked about, keeping to its value."""
        while not state.is_over:
            self._can_take(points + (state.to_act not in self._side), ())
            way, number = divmod(int(self._stack[self._deal[at.ROOT]][at.MOVE]), 64)
            card, legal = self._tables.cards[number], cast("Sequence[Play]", state.legal_actions())
            play, *others = (it for it in legal if it.card is card)
            if others:  # the kernel drops an order that can bring nothing out
                ways = {self._way(state, it): it for it in (play, *others)}
                play = ways.get(way) or next(ways[it] for it in ways if it & 7 == way & 7)
            yield play
            state = state.apply(play)
            self._deal[at.ROOT] += 1  # the search has left the next frame ready
            self._moves = {}  # and past the opening lead, the kernel can list the moves itself

    def _way(self, state: State, play: Play) -> int:
        stage = state.public_state.stage
        if isinstance(stage, Leading):
            return self._tables.way(Lead.of(stage.start, stage.start.seat, play))
        assert stage.lead
        return way_after(self._table, self._tables.way(stage.lead), self._tables.number[play.card])

    def _can_take(self, points: int, plays: Sequence[Play]) -> bool:
        return self._can_end(points, self._total, plays, may_stop=self._may_stop)

    def _can_end(self, least: int, most: int, plays: Sequence[Play], *, may_stop: bool) -> bool:
        deal = self._deal
        deal[at.LEAST], deal[at.MOST], deal[at.MAY_STOP] = least, most, may_stop
        self._begin(plays)
        while self.limit is None or self.nodes < self.limit:
            until = self.nodes + self._backend.stride
            verdict = self._run(until if self.limit is None else min(until, self.limit))
            if verdict == at.ASKING:
                self._answers.answer(int(deal[at.QUESTION]))
            elif verdict != at.PAUSED:
                return verdict == at.YES
        raise SearchLimitError(say("analysis.error.limit"))

    def _begin(self, plays: Sequence[Play]) -> None:
        moves = [self._moves[play] for play in plays or self._moves]
        self._deal[at.GIVEN : at.GIVEN + 1 + len(moves)] = [len(moves), *moves]
        self._deal[at.PLY] = self._deal[at.ROOT]

    def _run(self, until: int) -> int:
        known = self._answers.known
        return self._backend.search(
            self._table, self._deal, self._stack, self._memory, known, until
        )


@once_per_rules
def _winning_totals(rules: Options, contract: int) -> Sequence[int]:
    return [n for n in range(rules.total_points + 1) if scoring.judged(rules, contract, n)[0]]


@frozen(kw_only=True)
class Solution(Explainable):
    """How a deal of Napoleon ends, if all hands are open and nobody errs.

    Attributes:
        points: The most that Napoleon's side can be sure of, as `Result.points` counts them.
        made: Whether it can force a win. Where taking every point loses, this is another question
            than `points >= contract`, and may need other play than `line`.
        line: Plays to the end, with which each side takes as many points as it can.
    """

    points: int
    made: bool
    line: tuple[Play, ...]
    _state: State = field(repr=False)
    _limit: int | None = field(repr=False, eq=False)

    @property
    def values(self) -> dict[Play, int]:
        """`points` after each legal play, best first for the seat to act.

        It is worked out when first asked for, by a search with the same `limit`.
        """
        return dict(self._values)

    @functools.cached_property
    def _values(self) -> list[tuple[Play, int]]:
        if self._state.is_over:
            return []
        search = Search(self._state, self._limit)
        search.guess = self.points
        values = [(play, search.points([play])) for play in search.plays]
        return sorted(values, key=lambda pair: pair[1], reverse=search.is_his_turn)

    def sentences(self) -> Iterable[Message]:
        case = "made" if self.made else "beaten"
        yield say(f"analysis.solved.{case}", points=self.points, contract=self._state.contract)
        rules, contract = self._state.rules, self._state.contract or 0
        if contract <= self.points and not scoring.judged(rules, contract, self.points)[0]:
            yield say("analysis.solved.too_many")


def solve(state: State, *, limit: int | None = None) -> Solution:
    """Solve a deal of Napoleon exactly, with all hands open, from any point of the play.

    A whole deal needs the `fast` extra. With it, the first search ever made compiles for some
    seconds, and the result is kept on disk.

    Args:
        state: A deal in the phase `play`, or one that has been played.
        limit: The most nodes to search, before it raises `SearchLimitError`. A node is a card.
    """
    _check("solve", state, limit)
    if result := state.result:
        assert result.points is not None
        return Solution(
            points=result.points, made=bool(result.won), line=(), state=state, limit=limit
        )
    search = Search(state, limit)
    search.take_a_guess()
    points = search.points()
    made = search.is_made(points)
    line = tuple(search.line(state, points))
    return Solution(points=points, made=made, line=line, state=state, limit=limit)


def can_make(state: State, *, limit: int | None = None) -> bool:
    """Whether Napoleon's side can force a win: `solve(state).made`, at a fraction of the cost."""
    _check("can_make", state, limit)
    return bool(state.result.won) if state.result else Search(state, limit).can_make()


def check_limit(limit: int | None) -> None:
    if limit is not None:
        whole("limit", limit, 1)


def _check(name: str, state: State, limit: int | None) -> None:
    if not isinstance(state, State):
        raise NotationError(
            f"{name} needs a napoleon.State, with every hand in it, not {quoted(state)}. "
            "For a view, use advise; for QK, forced_win."
        )
    check_limit(limit)
    if state.result and state.result.points is None:
        raise RulesError(say("analysis.error.void"))
    if state.phase not in (Phase.PLAY, Phase.OVER):
        raise RulesError(say("analysis.error.too_early"))
