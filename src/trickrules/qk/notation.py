"""Reading actions from text."""

from trickrules.core.errors import NotationError
from trickrules.core.messages import say
from trickrules.core.text import half_width, quoted
from trickrules.qk.actions import (
    BY_WORD,
    DIGITS,
    MOST_CARDS,
    Action,
    Discard,
    Play,
    Tower,
    filled_row,
    laid,
)
from trickrules.qk.cards import JOKER, Card, Row, plain_row, write_row

_TIMES = str.maketrans("×·・", "***")
_DECLARED = {write_row([value]): value for value in range(JOKER)} | {
    digits: value for value, digits in enumerate(DIGITS)
}


def parse_action(text: str) -> Action:
    if not isinstance(text, str):
        raise _not_an_action(text)
    if "=" not in text and len(text) <= MOST_CARDS and (row := plain_row(text)):
        return laid(row)
    plain = half_width(text).strip().upper()
    if plain in BY_WORD:
        return BY_WORD[plain]
    if plain.startswith("DISCARD"):
        return Discard(_part(plain.removeprefix("DISCARD"), text))
    return _parse_play(plain, text)


def as_action(action: object) -> Action:
    if isinstance(action, Action):
        return action
    return Play((action,)) if isinstance(action, Card) else parse_action(action)  # type: ignore[arg-type]


def as_play(play: object) -> Play:
    action = parse_action(play) if isinstance(play, str) else as_action(play)
    if not isinstance(action, Play):
        raise NotationError(say("qk.error.not_a_play", text=repr(str(action))))
    return action


def _parse_play(plain: str, text: str) -> Play:
    body, *declarations = plain.split("|")
    number, equals, product = body.partition("=")
    cards = _part(number, text)
    factors = _parse_factors(product, text) if equals else ()
    if not declarations:
        return laid(cards, factors)
    jokers = tuple([value for declaration in declarations for value in _values(declaration, text)])
    play = laid(cards, factors, jokers)
    play._check_jokers()
    return play


def _parse_factors(product: str, text: str) -> tuple[Tower, ...]:
    towers = (product if product.isascii() else product.translate(_TIMES)).split("*")
    return tuple([tuple([_part(row, text) for row in tower.split("^")]) for tower in towers])


def _part(row: str, text: str) -> Row:
    if len(row) <= MOST_CARDS and (plain := plain_row(row)):
        return plain
    try:
        return filled_row(row)
    except NotationError as error:
        raise NotationError(say("qk.error.action", text=quoted(text), cause=error)) from None


def _values(declaration: str, text: str) -> list[int]:
    name, _, values = declaration.partition("=")
    if name == "X" and values in _DECLARED:
        return [_DECLARED[values]]
    words = values.replace(",", " ").split()
    if name.strip() != "X" or not words or not all(word in _DECLARED for word in words):
        raise NotationError(
            say("qk.error.declaration", part=quoted("|" + declaration), text=quoted(text))
        )
    return [_DECLARED[word] for word in words]


def _not_an_action(thing: object) -> NotationError:
    return NotationError(
        f"Expected a QK action (qk.Draw, Pass, Discard or Play) or its text, not {quoted(thing)} "
        f"({type(thing).__module__}.{type(thing).__name__})."
    )
