"""The result of a game of QK."""

from attrs import frozen

from trickrules.core.game import GameResult


@frozen(kw_only=True)
class Result(GameResult):
    """How a game of QK ended. First place wins, and `place_scores` gives the scores.

    Attributes:
        places: Every seat, from first place to last.
    """

    places: tuple[int, ...]
