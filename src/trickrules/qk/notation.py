"""Reading actions from text: as we write them, and then as players do."""

import functools
import re
import unicodedata

from trickrules.core.checks import wrong_type
from trickrules.core.errors import NotationError
from trickrules.core.i18n import say
from trickrules.core.parse_words import action_sentences, as_typed
from trickrules.core.text import quoted
from trickrules.qk.actions import (
    BY_WORD,
    MOST_CARDS,
    Action,
    Discard,
    Play,
    Tower,
    filled_row,
    laid,
)
from trickrules.qk.cards import JOKER, Card, Row, plain_row, plain_words, write_row

_POWER = re.compile(r"[の的] ?([0-9ATJQKX]+) ?(?:乗|次方)")
_BRACKETED = re.compile(r"\( ?(X ?=[^()]*)\)")
_NUMBERED = re.compile(r"(.+)(?:;|\()([0-9]+)\)?")
_LOOSE_SEPARATORS = frozenset(" \t\n,;/")
_BEFORE_DECLARATION = re.compile(r"(?<![|\s,;/])[|\s,;/]+(?=X ?=[^*^=|X]+(?:$|\||X ?=))")
_OPERATOR = re.compile(r"[*^]")
_DECLARED = {text: value for value in range(JOKER) for text in (write_row([value]), str(value))}


def parse_action(text: str) -> Action:
    if not isinstance(text, str):
        raise wrong_type("a QK action (qk.Draw, Pass, Discard or Play)", text)
    return _read_action(text)


@functools.lru_cache(maxsize=32)  # a field was played a moment ago, and short primes recur
def _read_action(text: str) -> Action:
    if "=" not in text and len(text) <= MOST_CARDS and (row := plain_row(text)):
        return laid(row)
    if text.isascii():
        try:
            return _parsed(text.strip().upper(), text)
        except NotationError:  # `suppress` would cost as much as the reading
            pass
    plain = _notation(text)
    if not (numbered := _NUMBERED.fullmatch(plain)):
        return _parsed(plain, text)
    play = _parse_play(numbered[1].strip(), text)
    if str(play.number) != numbered[2]:
        raise NotationError(say("qk.error.other_number", play=play, number=numbered[2]))
    return play


def with_carets(text: str) -> str:
    """Turn `2⁵` into `2^5`. Do this before `half_width`, which would make it `25`."""
    return text if text.isascii() else _superscripts().sub(r"^\g<0>", text)


@functools.cache
def _superscripts() -> re.Pattern[str]:
    near = map(chr, [*range(0xB2, 0xBA), *range(0x2B0, 0x2E5), *range(0x1D2C, 0x1DC0)])
    signs = [sign for sign in near if unicodedata.decomposition(sign).startswith("<super>")]
    run = f"[{''.join(signs)}⁰⁴-⁹ꟴ]"
    return re.compile(rf"(?<!\^)(?<!{run}){run}+")


def _notation(text: str) -> str:
    """Return our notation for players' words, or for the sentence that explains an action."""
    text = with_carets(text)
    if (sentences := action_sentences("qk", text)) and len(sentences) == 1:
        [(name, facts)] = sentences
        text = facts if name.startswith("play") else f"{name} {facts}"
    plain = _BRACKETED.sub(r"|\1", _POWER.sub(r"^\1", plain_words(text)))
    body, *declarations = _split_declarations(plain)
    left, equals, right = body.partition("=")
    if right and _OPERATOR.search(left) and not _OPERATOR.search(right):
        left, right = right, left
        if declarations and "X" in left and "X" in right:
            # Jokers are declared from the left, and the number's come first in our notation.
            values = [value for it in declarations for value in _values(it, text)]
            values = values[right.count("X") :] + values[: right.count("X")]
            declarations = [f"X={value}" for value in values]
    return "|".join([left + equals + right, *declarations]).strip()


def _parsed(plain: str, text: str) -> Action:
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
    if type(play) is Play:
        return play
    action = parse_action(play) if isinstance(play, str) else as_action(play)
    if not isinstance(action, Play):
        typed = play if isinstance(play, str) else str(action)
        raise NotationError(say("qk.error.not_a_play", text=quoted(typed)))
    return action


def _parse_play(plain: str, text: str) -> Play:
    body, *declarations = _split_declarations(plain)
    number, equals, product = body.partition("=")
    cards = _part(number, text)
    factors = _parse_factors(product, text) if equals else ()
    jokers: list[int] = []
    for declaration in declarations:
        jokers += _values(declaration, text)
    play = laid(cards, factors, tuple(jokers))
    if jokers:
        play.check_jokers()
    return play


def _split_declarations(plain: str) -> list[str]:
    """Split off what the jokers stand for. After a joker, ` X=K` means `|X=K`."""
    if _LOOSE_SEPARATORS.isdisjoint(plain):
        return plain.split("|")
    before, joker, after = plain.partition("X")
    return (before + joker + _BEFORE_DECLARATION.sub("|", after)).split("|")


def _parse_factors(product: str, text: str) -> tuple[Tower, ...]:
    towers = product.split("*")
    return tuple([tuple([_part(row, text) for row in tower.split("^")]) for tower in towers])


def _part(row: str, text: str) -> Row:
    if len(row) <= MOST_CARDS and (plain := plain_row(row)):
        return plain
    try:
        return filled_row(row)
    except NotationError as error:
        cause = as_typed(error.as_message(), text)
        raise NotationError(say("qk.error.action", text=quoted(text), cause=cause)) from None


def _values(declaration: str, text: str) -> list[int]:
    name, _, values = declaration.partition("=")
    if name == "X" and values in _DECLARED:
        return [_DECLARED[values]]
    words = values.replace(",", " ").split()
    if name.strip() != "X" or not words or not all(word in _DECLARED for word in words):
        raise NotationError(say("qk.error.declaration", text=quoted(text)))
    return [_DECLARED[word] for word in words]
