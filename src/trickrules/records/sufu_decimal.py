"""Plays that a record gives only as a number: `1013` is `TK`, `TA3`, `AXK` or `AXA3`."""

from __future__ import annotations

from collections.abc import Iterator

from trickrules import qk
from trickrules.qk.book.ruling import FOUL, Finding, penalty_for
from trickrules.qk.cards import Row, write_row
from trickrules.qk.engine.table import Table
from trickrules.qk.notation import as_play
from trickrules.records.sufu_moves import Move

# The first spelling that these give is the one that `parse_action` reads.
_CARDS = {"10": "T", "1": "A", "11": "J", "12": "Q", "13": "K", "0": "X"}
_STEPS_TO_A_MOVE = 20
_ANY_FOUL = Finding(FOUL, "prime", "not_prime")


class Effort:
    """How many more moves may be made in trying spellings, which can multiply without end."""

    def __init__(self, moves: int) -> None:
        self.left: float = moves

    def spend(self, moves: float) -> bool:
        self.left -= moves
        return self.left > 0


def spellings(move: Move, table: Table, hand: Row | None, effort: Effort) -> list[qk.Play]:
    """Those that fit the field's size, the hand and the penalty. A joker stands only for a 0."""
    held = table.hand_sizes[table.actor]
    size = len(table.field.cards) if table.field else None
    drawn = move.penalty if isinstance(move.penalty, int) else len(move.penalty or ())
    stock = write_row(table.rules.pack if hand is None else hand)
    return [
        play
        for play in _spelt(move.digits, stock, held, effort)
        if size in (None, len(play.cards))
        and (not move.goes_out or len(play.all_cards) == held)
        and (drawn in (0, penalty_for(table.rules, play, _ANY_FOUL)) or drawn == table.deck_size)
    ]


def _spelt(digits: str, stock: str, most: int, effort: Effort) -> Iterator[qk.Play]:
    stack = [(0, "", 0)]
    while stack and effort.spend(1 / _STEPS_TO_A_MOVE):
        place, text, count = stack.pop()
        if place == len(digits):
            yield as_play(text + "|X=0" * text.count("X"))
        elif not digits[place].isdigit():
            stack.append((place + 1, text + digits[place], count))
        elif count < most:
            cards = [it for it in _CARDS.items() if digits.startswith(it[0], place)]
            for piece, card in reversed(cards or [(digits[place], digits[place])]):
                if text.count(card) < stock.count(card):
                    stack.append((place + len(piece), text + card, count + 1))
