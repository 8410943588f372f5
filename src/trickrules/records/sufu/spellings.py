"""The plays that a record gives only in part: a number in digits, or a foul without its cards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from trickrules import qk
from trickrules.core.errors import NotationError
from trickrules.qk.cards import Row, write_row
from trickrules.qk.laws.ruling import FOUL, Finding, penalty_for
from trickrules.qk.laws.spellings import decimal_spellings
from trickrules.qk.notation import as_play
from trickrules.qk.public_state import PublicState
from trickrules.records.sufu.lines import Move

_STEPS_TO_A_MOVE = 20
_FOULS_TO_TRY = 30
_ANY_FOUL = Finding(FOUL, "prime", "not_prime")


class Effort:
    """How many more moves may be made in trying spellings, which can multiply without end."""

    def __init__(self, moves: int) -> None:
        self.left: float = moves

    def spend(self, moves: float) -> bool:
        self.left -= moves
        return self.left > 0


def spellings(move: Move, public: PublicState, hand: Row | None, effort: Effort) -> list[qk.Play]:
    """Return the spellings that fit the field, the hand and the penalty, the shortest first.

    `1013` is `TK`, `TA3`, `AXK` or `AXA3`. A joker stands only for a 0.
    """
    held = public.hand_sizes[public.actor]
    size = len(public.field.cards) if public.field else None
    drawn = move.penalty if isinstance(move.penalty, int) else len(move.penalty or ())
    stock = write_row(public.rules.pack if hand is None else hand)
    plays = [
        play
        for play in _spelt(move.digits, stock, held, effort)
        if size in (None, len(play.cards))
        and (not move.goes_out or len(play.all_cards) == held)
        and (drawn in (0, penalty_for(public.rules, play, _ANY_FOUL)) or drawn == public.deck_size)
    ]
    return sorted(plays, key=lambda play: len(play.all_cards))


def _spelt(digits: str, stock: str, most: int, effort: Effort) -> Iterator[qk.Play]:
    def fits(text: str) -> bool:
        card = text[-1]
        is_held = not card.isalnum() or text.count(card) <= stock.count(card)
        return (
            effort.spend(1 / _STEPS_TO_A_MOVE) and is_held and sum(map(str.isalnum, text)) <= most
        )

    return (as_play(text + "|X=0" * text.count("X")) for text in decimal_spellings(digits, fits))


def fouls(size: int, public: PublicState, sources: Sequence[Row]) -> list[qk.Play]:
    """Return some plays of `size` cards, mostly fouls. The pack makes up for a short source."""
    rng, width = Random(0), len(public.field.cards) if public.field else size
    plays, pack = [], public.rules.pack
    for cards in sources if width <= size <= len(pack) else ():
        for _ in range(_FOULS_TO_TRY):
            chosen = write_row(
                rng.sample([*cards, *rng.sample(pack, max(0, size - len(cards)))], size)
            )
            factors = f"={'*'.join(chosen[width:])}" if size > width else ""
            with suppress(NotationError):
                plays.append(as_play(chosen[:width] + factors + "|X=1" * chosen.count("X")))
    return list(dict.fromkeys(plays))
