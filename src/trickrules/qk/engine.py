"""Listing, judging and carrying out the actions of QK, in a turn or while players must discard.

`hand` is the acting seat's hand, or `None` to judge by what everyone knows.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from random import Random

from trickrules.core import history
from trickrules.core.errors import IllegalActionError, NotationError, SearchLimitError
from trickrules.core.game import SPECTATOR, turn_fault
from trickrules.core.history import Log
from trickrules.qk import search
from trickrules.qk.actions import DRAW, PASS, Action, Discard, Draw, Pass, Play, Resign, Stop, spell
from trickrules.qk.cards import JOKER, Row, without, write_row
from trickrules.qk.laws import referee, spellings, turns
from trickrules.qk.laws.referee import SMALL_HAND
from trickrules.qk.laws.ruling import FOUL, ILLEGAL, LEGAL, Finding, Ruling, ruling_on
from trickrules.qk.laws.turns import may_draw
from trickrules.qk.notation import as_action
from trickrules.qk.public_state import News, PublicState
from trickrules.qk.search.query import COMPOSITE, PRIME, SPECIAL

_IN_ANY_PHASE = (Resign, Stop)


def judge(public: PublicState, hand: Row | None, action: Action, seat: int | None) -> Ruling:
    play = action if isinstance(action, Play) else None
    finding, held = _find(public, hand, action, seat), public.hand_sizes[public.turn]
    ruling = ruling_on(public.rules, finding, play, public.deck_size, held)
    return spellings.offering(ruling, lambda other: _find(public, hand, other, seat))


def step(
    public: PublicState, hand: Row | None, action: Action, seat: int | None
) -> tuple[PublicState, Finding, News]:
    """Return the public state after a legal action or a foul, its finding, and its events."""
    if (finding := _find(public, hand, action, seat)).verdict is ILLEGAL:
        raise IllegalActionError(judge(public, hand, action, seat))
    after, news = public.copy(), News()
    match action:
        case Play():
            carry_out = turns.commit_foul if finding.verdict is FOUL else turns.make_play
            carry_out(after, action, finding, news)
        case Pass():
            turns.pass_(after, news)
        case Draw():
            turns.draw(after, news)
        case Discard():
            turns.discard(after, action.cards, news)
        case Resign():
            turns.resign(after, public.actor if seat is None else seat, news)
        case Stop():
            turns.stop(after, news)
    return after, finding, news


def _find(public: PublicState, hand: Row | None, action: Action, seat: int | None) -> Finding:
    if isinstance(action, _IN_ANY_PHASE) and not public.result and seat != SPECTATOR:
        if isinstance(action, Stop):
            return turns.judge_stop(public, seat)
        return turns.judge_resignation(public, public.actor if seat is None else seat)
    if fault := turn_fault("qk", public.to_act, seat):
        if seat in public.lost and not public.result:
            return Finding(ILLEGAL, "turn", "lost", facts=fault.facts)
        return Finding(ILLEGAL, "turn", fault.key.rpartition(".")[2], facts=fault.facts)
    if public.discarders:
        return turns.judge_discard(public, hand, action)
    if isinstance(action, Play):
        size = public.hand_sizes[public.turn]
        if hand is None and len(action.all_cards) > size:
            return Finding(ILLEGAL, "hand", "too_few").about(size=size)
        return referee.find(public.rules, action, public.situation, hand, size)
    if isinstance(action, Draw):
        return turns.judge_draw(public)
    return turns.PASSING if isinstance(action, Pass) else turns.NO_DISCARD_DUE


def logged(log: Log[Action], public: PublicState, action: Action, seat: int | None) -> Log[Action]:
    """Return the log with one more action. The referee's `stop` has no seat."""
    if seat is not None:
        return history.logged(log, seat, action, public.actor)
    return log, None if type(action) is Stop else public.actor, action  # type: ignore[return-value]


def _orderings(cards: Row, size: int) -> Iterator[Row]:
    if size == 0:
        yield ()
        return
    for card in dict.fromkeys(cards):
        for others in _orderings(without(cards, [card]), size - 1):
            yield card, *others


class LegalActions:
    """The legal actions of one moment: draw, pass, specials, primes, then composites.

    It is lazy, and can be iterated again and again. It has `in`, which takes any spelling of an
    action, but no `len`. On a large hand, iterating far may raise `SearchLimitError`.
    """

    __slots__ = ("_hand", "public_state")

    def __init__(self, public: PublicState, hand: Row | None) -> None:
        self.public_state = public
        self._hand = hand

    def __iter__(self) -> Iterator[Action]:
        public, hand = self.public_state, self._hand
        if hand is None:
            return
        if public.discarders:
            yield from map(Discard, _orderings(hand, public.discard_count))
            return
        yield from (DRAW, PASS) if may_draw(public) else (PASS,)
        plays = partial(search.plays, public.rules, hand, public.situation)
        yield from chain(plays(kinds="special"), plays(kinds="prime"))
        # Where there is nothing else to play, short composites come first: they are soon found.
        for size in range(1, len(hand)) if public.rules.compiled.only_composites else [None]:
            yield from plays(kinds="composite", size=size)

    def __contains__(self, action: object) -> bool:
        try:
            action = as_action(action)
        except NotationError:
            return False
        if self._hand is None or isinstance(action, _IN_ANY_PHASE):  # legal, but never listed
            return False
        return _find(self.public_state, self._hand, action, None).verdict is LEGAL

    def __bool__(self) -> bool:
        return self._hand is not None  # whoever is to act can pass, or else discard

    def __repr__(self) -> str:
        public = self.public_state
        if self._hand is None:
            return "<LegalActions: none>"
        hand = write_row(self._hand)
        if public.discarders:
            return f"<LegalActions: discard {public.discard_count} of {hand}>"
        draw = "draw, " if may_draw(public) else ""
        field = f" on {public.field}" if public.field else ""
        return f"<LegalActions: {draw}pass, and any plays of {hand}{field}>"


def default_action(public: PublicState, hand: Row) -> Action:
    """Pass, or discard: even cards first, since no long prime ends on one, and jokers last."""
    in_order = sorted(hand, key=lambda card: (card is JOKER, card % 2))
    return Discard(in_order[: public.discard_count]) if public.discarders else PASS


# A random player must shed cards faster than it draws them, or games would not end.
_PASS_CHANCE = 0.04
_DRAW_CHANCE = 0.06
_DRAW_CHANCE_WHEN_STUCK = 0.3
_RARE_KIND_CHANCE = 0.12
_USUAL_SIZE = 6
_RANDOM_LIMIT = 1_000


def random_action(public: PublicState, hand: Row, rng: Random) -> Action:
    """Pick a legal action: most often a play, if a short search finds one."""
    if public.discarders:
        return Discard(rng.sample(hand, public.discard_count))
    if rng.random() < _PASS_CHANCE:
        return PASS
    if may_draw(public) and rng.random() < _DRAW_CHANCE:
        return DRAW
    kinds = [PRIME, SPECIAL, COMPOSITE]
    if rng.random() < 2 * _RARE_KIND_CHANCE:
        kinds.insert(0, kinds.pop(rng.choice([1, 2])))
    sizes = _random_sizes(public, len(hand), rng)
    for kind in kinds:
        for size in sizes:
            if play := _random_play(public, hand, kind, size, rng):
                return play
    return DRAW if may_draw(public) and rng.random() < _DRAW_CHANCE_WHEN_STUCK else PASS


def _random_sizes(public: PublicState, held: int, rng: Random) -> list[int]:
    """Return a few sizes to try, in turn."""
    if public.field:
        return [size] if (size := len(public.field.cards)) <= held else []
    most = min(held, public.rules.max_cards or held)
    if public.rules.compiled.only_composites:  # a long number's factors are seldom in the hand
        return rng.sample(range(1, min(most, SMALL_HAND) + 1), min(most, SMALL_HAND))
    usual = min(most, _USUAL_SIZE)
    return [rng.randint(1, most), *rng.sample(range(1, usual + 1), min(usual, 3))]


def _random_play(public: PublicState, hand: Row, kind: str, size: int, rng: Random) -> Play | None:
    """Return a play near a random row of the hand: the next above it, or else the next below."""
    rules, situation = public.rules, public.situation
    near = spell(
        [rng.randrange(JOKER) if card is JOKER else card for card in rng.sample(hand, size)]
    )
    upward = search.Filters(at_least=near, weakest_first=not situation.revolution)
    downward = search.Filters(at_most=near, weakest_first=situation.revolution)
    for bounds in [search.Filters()] if kind == SPECIAL else [upward, downward]:
        bounds.update({"size": size, "kinds": kind, "limit": _RANDOM_LIMIT})
        with suppress(SearchLimitError):
            # A number may have several spellings, and the first should not always win.
            found = search.plays(rules, hand, situation, **bounds)
            if plays := list(islice(found, rng.choice([1, 1, 1, 4]))):
                return rng.choice(plays)
    return None
