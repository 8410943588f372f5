"""The end of a game of QK."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen

from trickrules.core.game import GameResult
from trickrules.core.messages import say
from trickrules.qk.options import Options


@frozen(kw_only=True)
class Result(GameResult):
    """How a game of QK ended. The winner scores 1, and the others 0.

    Attributes:
        places: Every seat, from first place to last.
    """

    places: tuple[int, ...]


def is_decided(rules: Options, gone_out: Sequence[int]) -> bool:
    return len(gone_out) >= (rules.players - 1 if rules.play_for_places else 1)


def is_stalemate(rules: Options, idle_turns: int, players_in: int) -> bool:
    return rules.stalemate and idle_turns >= 3 * players_in


def result_of(
    rules: Options, gone_out: Sequence[int], hand_sizes: Sequence[int], first: int
) -> Result:
    """Those who went out, in order; then the rest by fewest cards, and by turn order."""
    in_turn = [(first + step) % rules.players for step in range(rules.players)]
    still_in = [seat for seat in in_turn if seat not in gone_out]
    places = (*gone_out, *sorted(still_in, key=hand_sizes.__getitem__))
    options: tuple[str, ...] = ("play_for_places",) if rules.play_for_places else ()
    if is_decided(rules, gone_out):
        rule, case = "going_out", "won"
    else:
        rule, case = "stalemate", "after_winner" if gone_out else "won"
        options += ("stalemate",)
    return Result(
        rule=f"qk.{rule}",
        options=options,
        why=(say(f"qk.rule.{rule}.{case}", seat=places[0]),),
        winners=places[:1],
        scores=tuple(int(seat == places[0]) for seat in range(rules.players)),
        places=places,
    )
