"""Whether a QK player can force a win, with every card known."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Literal, NamedTuple

from attrs import field, frozen

from trickrules.core.checks import whole
from trickrules.core.errors import NotationError, RulesError, SearchLimitError
from trickrules.core.game import no_action
from trickrules.core.i18n import Explainable, Message, say
from trickrules.core.text import quoted
from trickrules.qk import Action, Discard, Draw, Play, State
from trickrules.qk.actions import DRAW, PASS
from trickrules.qk.cards import Row
from trickrules.qk.laws import referee
from trickrules.qk.public_state import Situation
from trickrules.qk.search.finder import answers
from trickrules.qk.search.query import (
    ALL_KINDS,
    COMPOSITE,
    PLAIN,
    PRIME,
    SPECIAL,
    Knowledge,
    Query,
    Steps,
    every_play,
)
from trickrules.qk.search.stock import Stock, cards_in, count, selections, stock_of

_A_QUERY = 12  # steps, for setting one up


class Group(NamedTuple):
    """Moves that come to the same, unless a card that they sweep is drawn again.

    Plays of the same cards and size differ only in their strength, and in the order in which their
    cards go under the deck. The strongest leaves fewest answers, so it stands for all of them.
    """

    best: Action
    others: Iterable[Action] = ()


class Moves:
    """Finds one player's moves for a search, and counts the work in that search's steps."""

    def __init__(self, state: State, steps: Steps, knowledge: Knowledge) -> None:
        self._rules, self._steps, self._knowledge = state.rules, steps, knowledge
        self._specials = referee.special_numbers(state.rules)
        self._going_out: dict[tuple[Row, Situation, frozenset[str]], Play | None] = {}

    def going_out(self, hand: Row, situation: Situation, kinds: frozenset[str]) -> Play | None:
        """Find a play of the whole hand."""
        if situation.field and len(situation.field.cards) > len(hand):
            return None
        if (key := (hand, situation, kinds)) not in self._going_out:
            if kinds == PLAIN:
                play = next(answers(self._query(hand, situation, PLAIN, whole=True)), None)
            elif not (play := self.going_out(hand, situation, PLAIN)):
                play = next(answers(self._query(hand, situation, kinds - PLAIN, whole=True)), None)
            self._going_out[key] = play
        return self._going_out[key]

    def discards(self, state: State, hand: Row) -> Iterator[Group]:
        for part in selections(stock_of(hand), state.discard_count):
            cards = cards_in(part)
            yield Group(Discard(cards), map(Discard, itertools.permutations(cards)))

    def plain_plays(
        self, state: State, hand: Row, may_leave: Callable[[Row], bool] | None
    ) -> Iterator[Group]:
        """Yield the specials, then the primes. `may_leave` tests the cards that each leaves."""
        situation, held = state.public_state.situation, stock_of(hand)
        for play in answers(self._query(hand, situation, frozenset([SPECIAL]))):
            yield Group(play)
        primes = self._query(hand, situation, frozenset([PRIME]))
        if primes.known is not None:  # a list has far fewer numbers than a hand has parts
            yield from self._by_cards(primes)
            return
        for size in reversed(primes.sizes):
            for part in selections(held, size):
                self._steps.spend(_A_QUERY)
                if may_leave is None or may_leave(cards_in(held - part)):
                    yield from self._grouped(self._of(primes, part, held, size))

    def strongest_plain(self, state: State, hand: Row) -> Iterator[Group]:
        """Yield the play that is likeliest to spoil a plan. Its group comes again later."""
        plays = answers(self._query(hand, state.public_state.situation, PLAIN))
        return map(Group, itertools.islice(plays, 1))

    def composites(self, state: State, hand: Row) -> Iterator[Group]:
        return self._by_cards(
            self._query(hand, state.public_state.situation, frozenset([COMPOSITE]))
        )

    def _by_cards(self, query: Query) -> Iterator[Group]:
        seen: set[tuple[Stock, int]] = set()
        for play in answers(query):
            key = part, size = stock_of(play.all_cards), len(play.cards)
            if self._stands_alone(play):
                yield Group(play)
            elif key not in seen:
                seen.add(key)
                yield Group(play, self._of(query, part, query.hand, size))

    def without_a_play(self, state: State) -> Iterator[Group]:
        """Passing, and a foul for each size of penalty: which cards were shown changes nothing."""
        yield Group(PASS)
        for foul in state.fouls():
            self._steps.spend(_A_QUERY)
            yield Group(foul)

    def drawing(self, state: State) -> Iterator[Group]:
        return iter([Group(DRAW)] if state.deck_size and not state.has_drawn else [])

    def _grouped(self, plays: Iterator[Play]) -> Iterator[Group]:
        for play in plays:
            if not self._stands_alone(play):
                yield Group(play, plays)
                return
            yield Group(play)

    def _stands_alone(self, play: Play) -> bool:
        """Whether the number itself can matter, beyond its strength."""
        return self._rules.twin_lock or play.number in self._specials

    def _of(self, query: Query, part: Stock, held: Stock, size: int) -> Iterator[Play]:
        just_these = query._replace(hand=part, whole_hand=True).within(size, size)
        return answers(just_these, cards_elsewhere=count(held - part))

    def _query(
        self, hand: Row, situation: Situation, kinds: frozenset[str], *, whole: bool = False
    ) -> Query:
        self._steps.spend(_A_QUERY)
        query = every_play(self._rules, hand, situation, kinds, self._steps)
        return self._knowledge.narrow(query)._replace(whole_hand=whole)


DEFAULT_LIMIT = 100_000
_AN_ACTION = 8  # steps
_MOST_TURNS = 20
_LONGEST_LINE = 120  # a player who keeps the lead for ever need not repeat a position

Line = tuple[Action, ...]


@frozen(kw_only=True)
class ForcedWin(Explainable):
    """Whether a win can be forced. It is true only if the verdict is `win`.

    Attributes:
        verdict: `win`; `no`, if a complete search found none; or `unknown`, at its limit.
        line: For a win, both players' actions to the end of the game, against one of the defences.
    """

    verdict: Literal["win", "no", "unknown"]
    line: Line = ()
    why: Message = field(repr=False)

    def __bool__(self) -> bool:
        return self.verdict == "win"

    def sentences(self) -> Iterable[Message]:
        return [self.why, say("analysis.qk.all_open")]


def forced_win(state: State, *, turns: int = 2, limit: int = DEFAULT_LIMIT) -> ForcedWin:
    """Whether the player to act can force a win at QK, against any draw, pass, play or foul.

    It is for two players, and both see every card, the deck's order too.

    Args:
        state: The position.
        turns: The player must have won within so many turns of their own, this one included. A cut
            or the strongest joker ends a turn, as it starts another.
        limit: The most steps in all. The default is a fraction of a second.
    """
    check_two_players(state)
    if state.to_act is None:
        raise no_action(None)
    return forced_by(state, state.to_act, whole("turns", turns, 1, _MOST_TURNS), limit, Knowledge())


def check_two_players(state: State) -> None:
    if not isinstance(state, State):
        raise NotationError(f"Expected a qk.State, not {quoted(state)}.")
    if state.rules.players != 2:
        cause = say("analysis.qk.two_players", players=state.rules.players)
        raise RulesError(cause, options=["players"])


def forced_by(state: State, seat: int, turns: int, limit: int, knowledge: Knowledge) -> ForcedWin:
    """Search for a win that uses only the seat's `knowledge`. The other player knows everything."""
    steps = Steps(limit)
    moves = Moves(state, steps, knowledge), Moves(state, steps, Knowledge())
    verdict: Literal["win", "no", "unknown"] = "no"
    line: Line = ()
    try:
        # Short wins first, and those without composites, which are slow to rule out.
        for kinds, within in itertools.product([PLAIN, ALL_KINDS], range(1, turns + 1)):
            if (found := _Search(*moves, steps, seat, kinds).line(state, within, 0)) is not None:
                verdict, line = "win", found
                break
    except SearchLimitError:
        verdict = "unknown"
    facts = {"seat": seat, "turns": turns, "line": written(state, seat, line)}
    return ForcedWin(verdict=verdict, line=line, why=say(f"analysis.qk.{verdict}", **facts))


def with_seats(state: State, line: Line) -> Iterator[tuple[int | None, Action]]:
    for action in line:
        yield state.to_act, action
        state = state.apply(action)


def written(state: State, seat: int, line: Line) -> str:
    """Write a line of play, with the other player's actions in brackets."""
    return ", ".join(str(it) if who == seat else f"({it})" for who, it in with_seats(state, line))


class _Search:
    """A depth-first search in which `seat` plays only `kinds`, and the other may do anything."""

    def __init__(
        self, own: Moves, other: Moves, steps: Steps, seat: int, kinds: frozenset[str]
    ) -> None:
        self._own, self._other = own, other
        self._steps, self._seat, self._kinds = steps, seat, kinds
        self._on_the_way: set[Hashable] = set()
        self._spoiler: Play | None = None
        self._most_drawn = 0

    def line(self, state: State, turns: int, drawn: int) -> Line | None:
        """A winning line, or `None`. `drawn` counts the cards drawn on the way here."""
        self._most_drawn = max(self._most_drawn, drawn)
        if state.result:
            return () if state.result.winners == (self._seat,) else None
        if state.to_act == self._seat:
            return self._attack(state, turns, drawn) if turns or state.discard_count else None
        if (
            not (turns or state.discard_count)
            or (key := (state.position, turns)) in self._on_the_way
        ):
            return None  # the seat has no turn left, or is kept waiting for ever
        if len(self._on_the_way) > _LONGEST_LINE:
            raise SearchLimitError
        self._on_the_way.add(key)
        line = self._defend(state, turns, drawn)
        self._on_the_way.remove(key)
        return line

    def _attack(self, state: State, turns: int, drawn: int) -> Line | None:
        for action, line in self._tried(state, self._attacks(state, turns), turns, drawn):
            if line is not None:
                return action, *line
        return None

    def _defend(self, state: State, turns: int, drawn: int) -> Line | None:
        shown = None
        for action, line in self._tried(state, self._defences(state), turns, drawn):
            if line is None:
                self._spoiler = action if isinstance(action, Play) else self._spoiler
                return None
            shown = shown or (action, *line)
        return shown

    def _tried(
        self, state: State, groups: Iterable[Group], turns: int, drawn: int
    ) -> Iterator[tuple[Action, Line | None]]:
        """Each group's best, and its others too if a card that it swept was drawn again."""
        is_mixed_in = state.rules.sweep == "shuffled_with_deck"
        safe = drawn + (0 if is_mixed_in else state.deck_size)
        for best, others in groups:
            before, self._most_drawn = self._most_drawn, drawn
            line = self._after(state, best, turns, drawn)
            matters = self._most_drawn > safe
            self._most_drawn = max(before, self._most_drawn)
            yield best, line
            for other in others if matters else ():
                yield other, self._after(state, other, turns, drawn)

    def _after(self, state: State, action: Action, turns: int, drawn: int) -> Line | None:
        self._steps.spend(_AN_ACTION)
        after = state.apply(action)
        is_a_turn = not (isinstance(action, Draw) or state.discard_count)
        taken = max(0, sum(after.hand_sizes) - sum(state.hand_sizes))
        return self.line(after, turns - (is_a_turn and state.to_act == self._seat), drawn + taken)

    def _attacks(self, state: State, turns: int) -> Iterator[Group]:
        moves, hand = self._own, state.hands[self._seat]
        if state.discard_count:
            yield from moves.discards(state, hand)
            return
        if out := moves.going_out(hand, state.public_state.situation, self._kinds):
            yield Group(out)
        if turns == 1:
            yield from moves.drawing(state)
            if state.public_state.idle_turns:  # a pass may make a stalemate
                yield Group(PASS)
            return
        # The other player may pass, and then the rest must go out from the lead.
        is_top_known = state.deck_size and state.rules.sweep != "shuffled_with_deck"
        is_cheap = turns == 2 and self._kinds == PLAIN and is_top_known

        def may_leave(rest: Row) -> bool:
            hands = (rest, tuple(sorted((*rest, state.deck[0]))))
            return any(moves.going_out(each, Situation(), PLAIN) for each in hands)

        yield from moves.plain_plays(state, hand, may_leave if is_cheap else None)
        # These come after the plain plays, as a win without unseen cards is easier to follow.
        yield from moves.drawing(state)
        yield from moves.without_a_play(state)
        yield from moves.composites(state, hand) if self._kinds == ALL_KINDS else ()

    def _defences(self, state: State) -> Iterator[Group]:
        moves, hand = self._other, state.hands[1 - self._seat]
        if state.discard_count:
            yield from moves.discards(state, hand)
            return
        if self._spoiler and state.judge(self._spoiler).is_legal:
            yield Group(self._spoiler)
        has_a_play = False
        for group in moves.strongest_plain(state, hand):
            has_a_play = True
            yield group
        yield from moves.without_a_play(state)
        yield from moves.drawing(state)
        yield from moves.plain_plays(state, hand, None) if has_a_play else ()
        yield from moves.composites(state, hand)
