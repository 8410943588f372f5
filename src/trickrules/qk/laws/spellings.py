"""The other plays that a player may have meant. `13` is A3, but it is also a king."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterable, Iterator

from attrs import evolve

from trickrules.core.errors import NotationError
from trickrules.core.i18n import say
from trickrules.core.text import half_width
from trickrules.qk.actions import Play
from trickrules.qk.cards import JOKER, Card
from trickrules.qk.laws.ruling import ILLEGAL, Finding, Ruling
from trickrules.qk.notation import as_play, with_carets

MISFITS = frozenset(f"qk.{rule}" for rule in ("hand", "joker", "size", "max_cards", "factor_cards"))
"""The rules that refuse a play for its cards, where another spelling may have been meant."""

_MOST = 4_096  # spellings: each 11, 12 or 13 doubles them
_MOST_IN_A_GAME = 256  # a refusal must stay cheap
_CARD_OF_DIGITS = {"0": "X", "1": "A", "10": "T", "11": "J", "12": "Q", "13": "K"}
_BETWEEN_CARDS = "(?<=[0-9ATJQK^]) *{} *(?=[0-9ATJQK])"


def readings(text: str) -> Iterator[Play]:
    """Yield the play as it is written, and then any others that the text does not rule out."""
    written, plain = as_play(text), half_width(with_carets(text))
    plays = [written]
    # An A, or a separator between digits, already says which cards are meant.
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
        yield from _with_court_cards(play) if is_in_digits else [play]


def _respellings(play: Play) -> Iterable[Play]:
    may_be_crossed = play.factors and JOKER in play.all_cards
    if not may_be_crossed and Card.ACE not in play.all_cards:
        return ()
    plays = readings(str(play)) if may_be_crossed else [play]
    others = (it for each in plays for it in _with_court_cards(each, _MOST_IN_A_GAME))
    return (other for other in others if other != play)


def decimal_spellings(digits: str, fits: Callable[[str], bool] = bool) -> Iterator[str]:
    """Yield each way to write the digits of a play as cards, taking the longest card first.

    `1013` is `TK`, `TA3`, `AXK` or `AXA3`, where a joker stands for 0. Letters and signs stay as
    they are. A spelling is dropped as soon as `fits` refuses its beginning.
    """
    stack = [(0, "")]
    while stack:
        place, text = stack.pop()
        if place == len(digits):
            yield text
            continue
        pieces = [it for it in _CARD_OF_DIGITS if digits.startswith(it, place)] or [digits[place]]
        for piece in pieces:
            if fits(longer := text + _CARD_OF_DIGITS.get(piece, piece)):
                stack.append((place + len(piece), longer))


def _with_court_cards(play: Play, most: int = _MOST) -> Iterator[Play]:
    """Yield the play, and then each in which some AA, A2 or A3 is a J, Q or K."""
    yield play
    body, bar, jokers = str(play).partition("|")
    texts = itertools.islice(decimal_spellings(body.replace("A", "1")), most)
    yield from (as_play(text + bar + jokers) for text in texts if text != body)


def _is_product(play: Play) -> bool:
    """Say whether it has its signs already, so that a capital X in it is a joker."""
    return sum(map(len, play.factors)) > 1 or JOKER not in play.all_cards


def _if_a_play(text: str) -> Play | None:
    try:
        return as_play(text)
    except NotationError:
        return None


def offering(ruling: Ruling, find: Callable[[Play], Finding]) -> Ruling:
    """Add the first other spelling that fits to a ruling that refuses a play for its cards."""
    if ruling.verdict is ILLEGAL and ruling.rule in MISFITS and ruling.play:
        for other in _respellings(ruling.play):
            if f"qk.{find(other).rule}" not in MISFITS:
                return evolve(ruling, why=(*ruling.why, say("qk.offer.spelling", spelling=other)))
    return ruling
