"""The words and signs of a sheet: its cards, bids, hands and headings."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from trickrules.core.errors import NotationError
from trickrules.core.i18n import say
from trickrules.core.parse_words import spellings
from trickrules.core.text import quoted
from trickrules.napoleon.actions import PASS, Action, Bid, Misdeal, Pass, Play, Resign
from trickrules.napoleon.cards import Card, Naming, Suit, as_cards, plain_words
from trickrules.napoleon.notation import as_play, parse_action
from trickrules.records.text import name_key

# ぐるぐる温泉 has its own suit signs, and logs abbreviate the special cards.
_SUIT_SIGNS = str.maketrans("▲▽◇★", "♠♥♦♣")
_SHORT = {"JO": "joker", "**": "joker", "@A": "mighty", "+J": "right jack", "-J": "left jack"}
_SHORTS = re.compile(rf"(?i)(?<![a-z])(?:{'|'.join(map(re.escape, _SHORT))})(?![a-z])")

_SIGN = "[♣♦♥♠♧♢♡♤▲▽◇★◆❤]"
SUIT = f"(?:[CDHS]|{_SIGN})"
_RANK = "(?:1[0-3]|[2-9TJQKA])"
CARD = re.compile(rf"(?i)(?<![a-z0-9])(?:{SUIT}{_RANK}+|{_RANK}{SUIT})(?![a-z0-9])")
"""A card, or the cards of one suit, as it can be told from prose."""
_SUIT_FIRST = re.compile(rf"(?i)\[?{SUIT}{_RANK}")
NUMBER = re.compile(rf"(?i)(?:trick ?|第)?([0-9]{{1,2}})(?:(?:トリック目?|墩|[.):])+ ?|({SUIT})? )")
_SUIT_ALONE = re.compile(rf"(?i)({SUIT}) (?=\[?{SUIT}|\W*j)")
EMPTY_CELLS = (".", "・", "/", "_")
_ROLES = ("is_napoleon", "is_adjutant", "is_ally")
_CELL = re.compile(r"(\[?)(\*\*|[^\[\]()◎*]+)(?:\(([^()]*)\))?([◎*]?)(\]?)([◎*]?)")
_GROUP = re.compile(rf"([CDHS]?):?({_RANK}*)-?")


class Cell(NamedTuple):
    """One seat's card in a trick. It stays text, since the rules decide which card `mighty` is."""

    text: str
    leads: bool = False
    wins: bool = False

    def play(self, naming: Naming) -> Play:
        return _unnamed(as_play, self.text) or as_play(self.text, naming)


@functools.lru_cache(maxsize=1024)
def _unnamed(read: Callable[[str, Naming], Any], text: str) -> Any:
    """Read a text that has no name such as `mighty`, just once for all the rules that are tried."""
    with suppress(NotationError):
        return read(text, lambda name: [])
    return None


def notation(text: str) -> str:
    """Return the text with a sheet's own signs replaced by those that `apply` reads."""
    return _SHORTS.sub(lambda short: f" {_SHORT[short[0].upper()]} ", text).translate(_SUIT_SIGNS)


def any_naming(name: str) -> Sequence[Card]:
    """Let a name such as `mighty` stand for some card, to see whether a text is cards at all."""
    return [Card("AS")]


@functools.lru_cache(maxsize=1024)
def reads(read: Callable[[str], object], text: str) -> bool:
    """Return whether `read` takes the text."""
    try:
        read(text)
    except NotationError:
        return False
    return True


@functools.lru_cache(maxsize=1024)
def read_cell(word: str) -> Cell:
    """Read a card with its marks, such as `[♥K]`, `♥K◎` or `JK(♠)`."""
    found = _CELL.fullmatch(word)
    if not found or bool(found[1]) != bool(found[5]):
        raise NotationError(say("napoleon.error.card", text=quoted(word)))
    extras = plain_words(notation(found[3] or "").replace(",", " "))
    text = f"{notation(found[2])} {re.sub('^(?=[CDHS]( |$))', 'as ', extras)}"
    cell = Cell(text.strip(), bool(found[1]), bool(found[4] or found[6]))
    cell.play(any_naming)
    return cell


def read_number(text: str) -> tuple[int | None, Suit | None, str]:
    """Split off a row's number and the suit that was asked for, as in `3◇ ◇Q ◇10`."""
    found = NUMBER.match(text)
    if not found or (found[2] and not _SUIT_FIRST.search(text, found.end())):
        return None, None, text  # `3♦` is then the row's first card
    rest, suit = text[found.end() :], found[2]
    if alone := _SUIT_ALONE.match(rest):
        rest, suit = rest[alone.end() :], alone[1]
    return int(found[1]), Suit(notation(suit)) if suit else None, rest


def read_cells(text: str) -> tuple[list[Cell | None], list[str]]:
    """Return the cells at the start of a text, and the words after them."""
    text = re.sub(r"(?i) as ([^\w ]|[CDHS])(?= |$)", r"(\1)", text)
    text = re.sub(r"(?<=\[) | (?=[\]◎])", "", text)
    text = re.sub(rf"(?<![0-9TJQKA])({_SIGN}) (?={_RANK}(?!{_SIGN}[ ,]|\w))", r"\1", text)  # ♠ 3
    text = re.sub(rf"(?<=[0-9TJQKA◎])-?(?={_SIGN}{_RANK})", " ", text)  # ♠3♠7-♠A
    text = re.sub(rf"(?:→|->) ?(?={SUIT}{_RANK}\b|{_RANK}{SUIT})", " ", text)
    pieces = re.findall(r"(?:[^ ,(]|\([^()]*\))+|\(", text)
    cells: list[Cell | None] = []
    for place, piece in enumerate(pieces):
        if piece in (*EMPTY_CELLS, "-"):
            cells.append(None)
        elif reads(read_cell, piece):
            cells.append(read_cell(piece))
        elif cells and cells[-1] and plain_words(piece) in ("SUMMON", "DEMAND"):
            cells[-1] = cells[-1]._replace(text=f"{cells[-1].text} {piece}")
        else:
            return cells, pieces[place:]
    return cells, []


def read_names(text: str, known: Sequence[str]) -> list[tuple[str, list[str]]]:
    """Split a line into names, each with its roles, as in `bナポ` or `Ben (Napoleon)`."""
    role, keys = words(*_ROLES).pattern, set(map(name_key, known))
    spaced = [re.escape(name) for name in known if " " in name]
    glued, columns = re.sub(rf" ?([:(]) ?(?={role})", r"\1", text), []
    for cell in re.findall(rf"(?i)(?:{'|'.join([*spaced, '[^ ,]'])})[^ ,]*", glued)[:20]:
        found = re.fullmatch(rf"(.+?)((?:[:(/]?{role}\)?){{,2}})", cell)
        name, roles = found.groups() if found and name_key(cell) not in keys else (cell, "")
        columns.append((name, [term_of(it, _ROLES) for it in re.findall(role, roles)]))
    if columns and words("trick").fullmatch(columns[0][0]):
        del columns[0]
    names, half = [name_key(name) for name, _ in columns], len(columns) // 2
    return columns[:half] if names[:half] == names[half:] else columns  # again, above the points


def read_call(text: str) -> Action:
    """Read what a player says in the auction: a bid, a pass, a misdeal or a resignation."""
    if re.fullmatch("[-ー―—─]+|[Pp]", text):
        return PASS
    action = parse_action(notation(text), any_naming, "auction")
    if not isinstance(action, Pass | Bid | Misdeal | Resign):
        raise NotationError(say("napoleon.error.bid", text=quoted(text)))
    return action


def read_cards(text: str, naming: Naming = any_naming) -> tuple[Card | None, ...]:
    """Read cards that may be grouped by suit, as in `♣3,7,Q` or `♠AK10`. `?` is an unknown one."""
    return _unnamed(_read_cards, text) or _read_cards(text, naming)


def _read_cards(text: str, naming: Naming) -> tuple[Card | None, ...]:
    cards: list[Card | None] = []
    suit, is_new_suit = "", False
    for word in re.split("[ ,/]+", notation(text).replace("?", " ").strip()):
        plain = plain_words(word)
        is_joker = plain == "JK" and not is_new_suit
        groups = [group for group in _GROUP.findall(plain) if any(group)]
        is_grouped = not _GROUP.sub("", plain) and not re.fullmatch(f"({_RANK}[CDHS])+", plain)
        if is_joker or not is_grouped or (groups and not (suit or groups[0][0])):
            cards += as_cards(word, naming)
            continue
        for new_suit, ranks in groups:
            suit, is_new_suit = new_suit or suit, not ranks and "-" not in plain
            cards += [Card(rank, suit) for rank in re.findall(_RANK, ranks)]
    return (*cards, *[None] * text.count("?"))


@functools.cache
def words(*terms: str) -> re.Pattern[str]:
    """Return a pattern for these terms in every language. `term_of` says which one it found."""
    longest_first = sorted(
        {it for term in terms for it in spellings("records", term)}, key=len, reverse=True
    )
    apart = "(?<![a-z]){}(?![a-z])"
    each = ((apart if word.isascii() else "{}").format(re.escape(word)) for word in longest_first)
    return re.compile(f"(?i:{'|'.join(each)})")


def term_of(word: str, terms: tuple[str, ...]) -> str:
    return next(term for term in terms if words(term).fullmatch(word))
