"""`solve` and `can_make`: putting a deal into the kernel, and running it."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from typing import Any

from attrs import field, frozen

from trickrules.analysis.napoleon import backends
from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.positions import ENTRY_SIZE, way_after
from trickrules.analysis.napoleon.tables import Answers, Tables, book_of
from trickrules.core.checks import whole
from trickrules.core.errors import NotationError, RulesError, SearchLimitError
from trickrules.core.i18n import Explainable, Message, say
from trickrules.core.text import quoted
from trickrules.napoleon import Phase, Play, State, Stopping
from trickrules.napoleon.cards import CardSet, cards_in, mask_of
from trickrules.napoleon.engine.phases import Leading
from trickrules.napoleon.laws import exchange, scoring, sides
from trickrules.napoleon.laws.leading import Lead

# One deal in the kernel: putting a position in, running it, and answering its questions.


_BUCKETS = (61, 251, 1021, 4093, 16381, 65521, 262139, 1048573)  # primes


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
        self._speed = speed = backends.fastest()
        self._book = book = book_of(rules, state.trump, state.called)
        self._side = {state.napoleon, state.adjutant} - {None}
        self._may_stop = rules.stop_when_decided is not Stopping.NEVER
        self._total = total = rules.total_points
        self._winning = [n for n in range(total + 1) if scoring.judged(rules, contract, n)[0]]
        guessed = max(0, rules.cards_per_hand - tricks)
        if self._winning and len(state.public_state.taken) < guessed:
            # A guess plays for points. Who could take them all would in truth give one away.
            self._winning = list(range(self._winning[0], total + 1))

        cards = min(sum(state.hand_sizes), tricks * rules.players)
        entries = min(speed.most_entries, 16 << cards * 2 // 5)
        buckets = next((prime for prime in _BUCKETS if prime * 8 > entries), _BUCKETS[-1])
        deal = _dealt(book, state)
        deal[at.EXACT_FROM] = guessed * rules.players
        deal[at.BUCKETS] = deal[at.STORED] = buckets
        self._weights = deal[at.WEIGHT : at.WEIGHT + at.CARDS]
        self._table, self._deal = book.table(speed), speed.ints(deal)
        self._stack = _frames(speed, rules.players, rules.cards_per_hand)
        self._memory = speed.zeros(buckets + entries * ENTRY_SIZE)
        self._answers = Answers(book, state, speed)
        self.go_to(state)
        self.guess = total  # a total that is too high is refuted sooner than a low one is proved

    @property
    def nodes(self) -> int:
        return int(self._deal[at.NODES])

    def go_to(self, state: State) -> None:
        """Make this the position that is asked about."""
        book, public, rules = self._book, state.public_state, state.rules
        led, start = public.stage.lead, len(public.taken) * rules.players
        left = _left(book, state)
        self._deal[at.ROOT] = root = start + len(public.trick)
        lead, here = self._stack[start], self._stack[root]
        piles = sides.points(public, state.secrets.discards)
        lead[at.HAVE] = self._have = sum(n for seat, n in enumerate(piles) if seat in self._side)
        lead[at.HAS_DISCARDS] = sides.taker_of_discards(public) in self._side
        here[at.SEAT], here[at.LEFT] = state.to_act, left
        here[at.INTACT] = self._table[at.FRAGILE]
        here[at.CENSUS] = sum(self._weights[card] for card in _numbers(left))
        if led:
            lead[at.SEAT] = led.seat
            for ply, card in enumerate(state.trick_cards, start):
                self._stack[ply][at.MOVE] = book.number[card]
            here[at.TRICK] = sum(1 << book.number[card] for card in state.trick_cards)
            here[at.WAY] = book.way(led)
        self.is_his_turn = state.to_act in self._side
        self._moves: dict[Play, int] = {}
        for play in state.legal_actions():
            assert isinstance(play, Play)
            self._moves[play] = 64 * self._way(state, play) + book.number[play.card]

    @property
    def plays(self) -> list[Play]:
        return list(self._moves)

    def can_make(self, plays: Sequence[Play] = ()) -> bool:
        """Whether Napoleon's side can force a win, if the next play is one of these, or any."""
        if not self._winning:
            return False
        # A deal stops only when its winner is certain, so here it may as well go on.
        return self._can_end(self._winning[0], self._winning[-1], plays, may_stop=False)

    def points(self, plays: Sequence[Play] = ()) -> int:
        """The most points that his side can force, if the next play is one of these, or any."""
        least, most, target = 0, self._total, self.guess
        while least < most:
            can = self._can_take(min(max(target, least + 1), most), plays)
            target = int(self._stack[self._deal[at.ROOT]][at.BOUND])
            least, most = (target, most) if can else (least, target)
        self.guess = least
        return least

    def is_made(self, points: int, plays: Sequence[Play] = ()) -> bool:
        """`can_make`, where `points` is known. It then seldom needs a search."""
        if self._total in self._winning and not self._may_stop:
            return points in self._winning
        return self.can_make(plays)

    def likeliest(self) -> Play:
        """The play that the search would try first."""
        self._begin(())
        self._run(self.nodes + 1)
        return self._last_tried()

    def play_for(self, points: int) -> Play:
        """A play that keeps the position at its value, which is given."""
        if len(self._moves) == 1:
            return self.plays[0]
        self._can_take(points if self.is_his_turn else points + 1, ())
        return self._last_tried()

    def _last_tried(self) -> Play:
        move = self._stack[self._deal[at.ROOT]][at.MOVE]
        return next(play for play in self._moves if self._moves[play] == move)

    def _way(self, state: State, play: Play) -> int:
        stage = state.public_state.stage
        if isinstance(stage, Leading):
            return self._book.way(Lead.of(stage.start, stage.start.seat, play))
        assert stage.lead
        return way_after(self._table, self._book.way(stage.lead), self._book.number[play.card])

    def _can_take(self, points: int, plays: Sequence[Play]) -> bool:
        return self._can_end(points, self._total, plays, may_stop=self._may_stop)

    def _can_end(self, least: int, most: int, plays: Sequence[Play], *, may_stop: bool) -> bool:
        deal = self._deal
        deal[at.LEAST], deal[at.MOST], deal[at.MAY_STOP] = least, most, may_stop
        self._begin(plays)
        while self.limit is None or self.nodes < self.limit:
            until = self.nodes + self._speed.stride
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
        return self._speed.search(self._table, self._deal, self._stack, self._memory, known, until)


def _dealt(book: Tables, state: State) -> list[int]:
    """The kernel's `deal`, but for the question and the size of the search."""
    rules, left = state.rules, _left(book, state)
    deal, weight = [0] * at.DEAL_SIZE, 1
    for seat, hand in enumerate(map(book.mask, state.secrets.held)):
        deal[at.HANDS + seat] = hand
        deal[at.SIDE] |= hand if seat in (state.napoleon, state.adjutant) else 0
        for card in _numbers(hand):
            deal[at.OWNER + card] = seat
        for kin in filter(None, (kind & hand & left for kind in book.weak_kinds)):
            for card in _numbers(kin):
                deal[at.WEAK_KIN + card] = kin
        for kin in filter(None, (kind & hand & left for kind in book.kinds)):
            for card in _numbers(kin):
                deal[at.KIN + card], deal[at.WEIGHT + card] = kin, weight
            weight *= kin.bit_count() + 1
    deal[at.NAPOLEON] = state.napoleon or 0
    put_away = state.secrets.discards & rules.compiled.point_mask
    deal[at.PRIZE] = exchange.discards_taker(rules, 0, put_away.bit_count()) or 0
    deal[at.UNSHOWN] = (put_away & ~exchange.shown_discards(rules, put_away)).bit_count()
    return deal


def _left(book: Tables, state: State) -> int:
    return book.mask(mask_of(card for hand in state.hands for card in hand))


def _numbers(cards: int) -> list[int]:
    return [card.bit.bit_length() - 1 for card in cards_in(CardSet(cards))]


def _frames(speed: backends.Backend, players: int, tricks: int) -> Any:
    stack = speed.zeros((players * tricks + 1, at.FRAME_SIZE))
    for ply, frame in enumerate(stack):
        frame[at.NUMBER], frame[at.PLACE] = ply // players + 1, ply % players
    return stack


# `solve` and `can_make`.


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
    points = search.points()
    made = search.is_made(points)
    line, later = [], state
    while not later.is_over:
        search.go_to(later)
        line.append(search.play_for(points))
        later = later.apply(line[-1])
    return Solution(points=points, made=made, line=tuple(line), state=state, limit=limit)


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
