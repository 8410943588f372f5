"""One deal in the kernel: putting a position in, running it, and answering its questions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from trickrules.analysis.napoleon import speeds
from trickrules.analysis.napoleon.answers import Answers
from trickrules.analysis.napoleon.book import Book, book_of
from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.memory import ENTRY_SIZE
from trickrules.analysis.napoleon.kernel.tricks import way_after
from trickrules.core.errors import SearchLimitError
from trickrules.core.messages import say
from trickrules.napoleon import Play, State, Stopping
from trickrules.napoleon.book import discards, scoring, sides
from trickrules.napoleon.book.leading import Lead, Opening
from trickrules.napoleon.cards import CardSet, cards_in, mask_of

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
        self._speed = speed = speeds.fastest()
        self._book = book = book_of(rules, state.trump, state.called)
        self._side = {state.napoleon, state.adjutant} - {None}
        self._may_stop = rules.stop_when_decided is not Stopping.NEVER
        self._total = total = rules.total_points
        self._winning = [n for n in range(total + 1) if scoring.judged(rules, contract, n)[0]]
        guessed = max(0, rules.cards_per_hand - tricks)
        if self._winning and len(state._table.taken) < guessed:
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
        book, table, rules = self._book, state._table, state.rules
        stage, start = table.stage, len(table.taken) * rules.players
        left = _left(book, state)
        self._deal[at.ROOT] = root = start + len(table.trick)
        lead, here = self._stack[start], self._stack[root]
        piles = sides.points(table, state._secrets.discards)
        lead[at.HAVE] = self._have = sum(n for seat, n in enumerate(piles) if seat in self._side)
        lead[at.HAS_DISCARDS] = sides.taker_of_discards(table) in self._side
        here[at.SEAT], here[at.LEFT] = state.to_act, left
        here[at.INTACT] = self._table[at.FRAGILE]
        here[at.CENSUS] = sum(self._weights[card] for card in _numbers(left))
        if isinstance(stage, Lead):
            lead[at.SEAT] = stage.seat
            for ply, card in enumerate(state._trick_cards, start):
                self._stack[ply][at.MOVE] = book.number[card]
            here[at.TRICK] = sum(1 << book.number[card] for card in state._trick_cards)
            here[at.WAY] = book.way(stage)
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
        stage = state._table.stage
        if isinstance(stage, Opening):
            return self._book.way(Lead.of(stage, stage.seat, play))
        assert isinstance(stage, Lead)
        return way_after(self._table, self._book.way(stage), self._book.number[play.card])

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


def _dealt(book: Book, state: State) -> list[int]:
    """The kernel's `deal`, but for the question and the size of the search."""
    rules, left = state.rules, _left(book, state)
    deal, weight = [0] * at.DEAL_SIZE, 1
    for seat, hand in enumerate(map(book.mask, state._secrets.held)):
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
    put_away = state._secrets.discards & rules._point_mask
    deal[at.PRIZE] = discards.taker(rules, 0, put_away.bit_count()) or 0
    deal[at.UNSHOWN] = (put_away & ~discards.shown(rules, put_away)).bit_count()
    return deal


def _left(book: Book, state: State) -> int:
    return book.mask(mask_of(card for hand in state.hands for card in hand))


def _numbers(cards: int) -> list[int]:
    return [card._bit.bit_length() - 1 for card in cards_in(CardSet(cards))]


def _frames(speed: speeds.Speed, players: int, tricks: int) -> Any:
    stack = speed.zeros((players * tricks + 1, at.FRAME_SIZE))
    for ply, frame in enumerate(stack):
        frame[at.NUMBER], frame[at.PLACE] = ply // players + 1, ply % players
    return stack
