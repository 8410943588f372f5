"""The other plays that a text may have meant. `13` is A3, but it is also a king."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator

from trickrules.core.errors import NotationError
from trickrules.core.text import half_width
from trickrules.qk.actions import Play, laid
from trickrules.qk.cards import JOKER, Card, Row
from trickrules.qk.notation import as_play, with_carets

MISFITS = frozenset(f"qk.{rule}" for rule in ("hand", "joker", "size", "max_cards", "factor_cards"))
"""The rules that refuse a play for its cards, where another spelling may have been meant."""

_MOST = 4_096  # spellings: each 11, 12 or 13 doubles them
_MOST_IN_A_GAME = 256  # a refusal must stay cheap
_BETWEEN_CARDS = "(?<=[0-9ATJQK^]) *{} *(?=[0-9ATJQK])"


def readings(text: str) -> Iterator[Play]:
    """The play as it is written, then any others that the text does not rule out."""
    written, plain = as_play(text), half_width(with_carets(text))
    plays = [written]
    # Whoever writes an A, or parts his digits, has said which cards he means.
    is_in_digits = not re.search(r"[Aa]|[0-9][\s,]+[0-9]", plain)
    if not written.jokers and "=" in plain:
        sign = "x" if re.search(_BETWEEN_CARDS.format("x"), plain) or _is_product(written) else "X"
        sides = [re.sub(_BETWEEN_CARDS.format(sign), "*", side) for side in plain.split("=", 1)]
        for crossed in (
            f"{plain.split('=')[0]}={sides[1]}",
            f"{sides[0]}={plain.split('=', 1)[1]}",
        ):
            if crossed != plain and (play := _if_a_play(crossed)):
                plays.append(play)
    for play in plays:
        yield from with_court_cards(play) if is_in_digits else [play]


def respellings(play: Play) -> Iterator[Play]:
    """The other plays that a game may offer in place of one that it refuses."""
    others = itertools.chain.from_iterable(map(with_court_cards, readings(str(play))))
    return (other for other in itertools.islice(others, _MOST_IN_A_GAME) if other != play)


def with_court_cards(play: Play) -> Iterator[Play]:
    """The play, and then each with some AA, A2 or A3 as a J, Q or K."""
    rows = [play.cards, *(row for tower in play.factors for row in tower)]
    spelt = itertools.product(*(itertools.islice(_rows(row), _MOST) for row in rows))
    for cards, *parts in itertools.islice(spelt, _MOST):
        rest = iter(parts)
        yield laid(cards, tuple(tuple(next(rest) for _ in it) for it in play.factors), play.jokers)


def _rows(row: Row) -> Iterator[Row]:
    for place in range(len(row) - 1):
        if row[place] is Card.ACE and row[place + 1] <= Card.THREE:
            yield from (row[: place + 1] + rest for rest in _rows(row[place + 1 :]))
            court = Card(10 + row[place + 1])
            yield from ((*row[:place], court, *rest) for rest in _rows(row[place + 2 :]))
            return
    yield row


def _is_product(play: Play) -> bool:
    """Whether it has its signs already, so that a capital X in it is a joker."""
    return sum(map(len, play.factors)) > 1 or JOKER not in play.all_cards


def _if_a_play(text: str) -> Play | None:
    try:
        return as_play(text)
    except NotationError:
        return None
