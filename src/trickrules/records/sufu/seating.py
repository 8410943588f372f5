"""Who played in a 数譜, in which order, and whose each hand is."""

from __future__ import annotations

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from attrs import evolve

from trickrules import qk
from trickrules.core.errors import RecordError
from trickrules.core.i18n import say
from trickrules.qk.cards import Row, missing_from
from trickrules.qk.rebuilding import read_seen
from trickrules.records.record import spare_names
from trickrules.records.sufu.lines import SHORTEST_BARE_HAND, Hand, Move
from trickrules.records.sufu.post import Script, Turn
from trickrules.records.text import name_key

Seating = list[Hand | None]
_LOOK_AHEAD = 12  # turns


def readings(script: Script) -> list[Script]:
    """Return the ways to read a game, likeliest first: `A:23456` at the top is a hand or a play."""
    hands = list(script.hands)
    for turn in script.turns:
        text = turn.line.text.partition(":")[2]
        is_new = name_key(turn.name) not in {name_key(hand.name or "") for hand in hands}
        if not (is_new and re.fullmatch(r"(?i)(?:10|[1-9ATJQKX ,])+", text)):
            break
        cards = read_seen(text)
        if len(cards) < SHORTEST_BARE_HAND or (hands and len(cards) != len(hands[0].cards)):
            break
        hands.append(Hand(turn.line.number, turn.name, None, cards))
    if not (taken := len(hands) - len(script.hands)):
        return [script]
    restated = defaultdict(list, {max(0, n - taken): it for n, it in script.restated.items()})
    return [evolve(script, hands=hands, turns=script.turns[taken:], restated=restated), script]


def names_of(script: Script, least: int) -> list[str]:
    """Return the players in turn order: as they first move, and then those who never do."""
    turns = [turn for turn in script.turns if turn.name]
    counts = Counter(name_key(turn.name) for turn in turns)
    owners = {name_key(hand.name): hand.name for hand in script.hands if hand.name}
    regulars = {name_key(it.name): it.name for it in turns if counts[name_key(it.name)] > 1}
    names, players = regulars | owners, max(least, len(script.hands))
    restated = itertools.chain(*script.restated.values())
    others = [(it.name, it.line.number) for it in turns] + [(it.name, it.line) for it in restated]
    for name, line in others:
        if name and name_key(name) not in names:
            if len(names) >= players:  # one player too many, who moves only once, is a slip
                known = ", ".join(names.values())
                cause = say("records.sufu.stranger", name=repr(name), players=known)
                raise RecordError(cause, line=line)
            names[name_key(name)] = name
    order = dict.fromkeys([*_turn_order(turns, list(owners)), *names])
    return list(
        spare_names(dict(enumerate(map(names.__getitem__, order))), max(players, len(order)))
    )


def _turn_order(turns: Sequence[Turn], as_dealt: list[str]) -> list[str]:
    """Order those who move. One who resigns before moving sits where their hand is written."""
    firsts = {name_key(turn.name): turn.move for turn in reversed(turns)}
    gone = {key for key, move in firsts.items() if move.action == qk.Resign() and not move.draw}
    moving = (it for it in turns if it.move.action or it.move.draw or not it.move.is_cut_off)
    movers = list(dict.fromkeys(key for it in moving if (key := name_key(it.name)) not in gone))
    return (
        as_dealt if [it for it in as_dealt if it not in gone][: len(movers)] == movers else movers
    )


def seatings(script: Script, names: Sequence[str]) -> Iterator[Seating]:
    """Yield each way to give the opening hands to the seats."""
    fixed: Seating = [None] * len(names)
    loose = []
    for hand in script.hands:
        seat = _named_seat(hand, names)
        if seat is None:
            loose.append(hand)
        elif fixed[seat]:
            raise RecordError(say("records.sufu.second_hand", name=names[seat]), line=hand.line)
        else:
            fixed[seat] = hand
    if len(loose) > 2 or (loose and len(names) > 6):
        raise RecordError(say("records.sufu.whose"), line=loose[0].line)
    free = [seat for seat, hand in enumerate(fixed) if hand is None]
    for seats in itertools.permutations(free, len(loose)):
        given = dict(zip(seats, loose, strict=True))
        yield [given.get(seat, hand) for seat, hand in enumerate(fixed)]


def cards_played(script: Script, names: Sequence[str], seating: Seating, until: int) -> int:
    """Count the cards of the unnamed hands that their holders play, above line `until`."""
    total = 0
    for name, hand in zip(names, seating, strict=True):
        if hand and _named_seat(hand, names) is None:
            moves = (turn.move for turn in turns_of(name, script.turns) if turn.line.number < until)
            known = tuple(filter(None, hand.cards))
            total += len(known) - len(missing_from(itertools.chain(*map(laid_cards, moves)), known))
    return total


def likely_holders(script: Script, names: Sequence[str], hand: Hand, turns: int) -> list[int]:
    """Return whose a hand in mid-game may be: first whoever plays from it next, or just moved."""
    if (named := _named_seat(hand, names)) is not None:
        return [named]

    def doubt(seat: int) -> tuple[int, bool]:
        cards = list(filter(None, hand.cards))
        has_just_moved = name_key(script.turns[turns - 1].name) == name_key(names[seat])
        for turn in turns_of(names[seat], script.turns[turns : turns + _LOOK_AHEAD]):
            cards += filter(None, turn.move.draw or ())
            if laid := laid_cards(turn.move):
                return 2 if missing_from(cards, laid) else 0, not has_just_moved
        return 1, not has_just_moved

    movers = (seat for seat, name in enumerate(names) if any(turns_of(name, script.turns)))
    return sorted(movers, key=doubt) or [0]


def opening_size(script: Script, names: Sequence[str]) -> int | None:
    """Return the size of the opening hands, or else work it back from a hand in mid-game."""
    if script.hands:
        return min(len(hand.cards) for hand in script.hands)
    for turns, hand in ((n, it) for n, hands in script.restated.items() for it in hands):
        name = names[likely_holders(script, names, hand, turns)[0]]
        gains = (_gain(turn.move) for turn in turns_of(name, script.turns[:turns]))
        return max(1, len(hand.cards) - sum(gains))
    return None


def _named_seat(hand: Hand, names: Sequence[str]) -> int | None:
    return [*map(name_key, names)].index(name_key(hand.name)) if hand.name else hand.place


def turns_of(name: str, turns: Sequence[Turn]) -> Iterator[Turn]:
    return (turn for turn in turns if name_key(turn.name) == name_key(name))


def laid_cards(move: Move) -> Row:
    if isinstance(move.action, qk.Play):
        return move.action.all_cards
    return move.action.cards if isinstance(move.action, qk.Discard) else ()


def with_unwritten_draws(script: Script, name: str, size: int) -> Script:
    """Add the draws that a player needs in order to go out, if the record writes no draw at all.

    They are put in the player's first turns, where they keep the hand from running out early.
    """
    own = [
        place for place, turn in enumerate(script.turns) if name_key(turn.name) == name_key(name)
    ]
    last = next((n for n, place in enumerate(own, 1) if script.turns[place].move.goes_out), 0)
    lacking = -size - sum(_gain(script.turns[place].move) for place in own[:last])
    if lacking <= 0 or any(
        turn.move.draw and not turn.move.is_draw_guessed for turn in script.turns
    ):
        return script
    turns = list(script.turns)
    for place in own[:lacking]:
        move = evolve(turns[place].move, draw=(None,), is_draw_guessed=True)
        turns[place] = turns[place]._replace(move=move)
    return evolve(script, turns=turns)


def _gain(move: Move) -> int:
    """Return by how many cards a turn makes the hand grow, if digits take the fewest cards."""
    laid = len(re.findall("1[0-3]|[0-9]", move.digits) or laid_cards(move)) or move.hidden_cards
    drawn = len(move.draw or ())
    if not move.is_foul:
        return drawn - laid
    penalty = len(move.penalty) if isinstance(move.penalty, tuple) else move.penalty
    return drawn + (laid if penalty is None else penalty)
