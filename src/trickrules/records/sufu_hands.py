"""The lines of a 数譜 that give hands: at the start, or again in mid-game."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from trickrules.core.errors import NotationError
from trickrules.core.messages import say
from trickrules.core.text import quoted
from trickrules.qk.events import Seen
from trickrules.qk.hidden.rebuilding import read_seen
from trickrules.records.sufu_lines import FOOTNOTE, Line, is_like_a_move, name_key

SHORTEST_BARE_HAND = 5  # fewer cards, with nothing to say that they are a hand, are not one
HAND = re.compile(r"(?i)手札|初手|手牌|\bhands?\b")
OPENING = re.compile(r"(?i)初期|初手|最初|配牌|[先後][手攻]|\b(?:initial|opening|starting|dealt)\b")
LATER = re.compile(r"(?i)手目|時点|終了|残|現在|最終|ここ|\b(?:after|now|left|remaining|final)\b")
SENTENCE = re.compile(r"(?i)[がをば。!]|たら|なら|\b(?:if|would|could|with|was|had)\b")

_WORDS = re.compile(
    r"(?i)(?:さん)?の?(?:(?:初期|残りの?|最初の)?(?:手札|手牌)は?|初手|[先後][手攻])"
    r"|(?:'s )?(?:(?:initial|opening|starting) )?\bhands?\b"
)
_SOMEONE = (
    "私",
    "わたし",
    "僕",
    "ぼく",
    "俺",
    "自分",
    "筆者",
    "相手",
    "我",
    "me",
    "mine",
    "opponent",
)
_CARDS = r"[(\[{【「]([^():\[\]{}【】「」]*)[)\]}】」]"
_COUNT = r"(?: ?\(?(?:残り?)? ?([0-9]{1,3}) ?(?:枚|cards?(?: left)?)\)?)?[ ,/]*"
_NAMED = re.compile(rf"((?:[^:()]*(?:手札|[Hh]ands?) ?:(?! ?[(\[{{]))?[^:]*+): ?{_CARDS}{_COUNT}")
_LOOSE = re.compile(rf"([^():\[\]{{}}【】「」]*+){_CARDS}{_COUNT}")
_BARE = re.compile(rf"(?i)((?:\b(?:1[0-3]|[1-9ATJQKX])[ ,]+)++\w\w?|[0-9ATJQKX?]++){_COUNT}$")
_ONLY_CARDS = re.compile(r"(?i)(?:10|[1-9ATJQKX? ,])+")
_IN_BRACKETS = re.compile(r"\([2-9ATJQKX]{5,}\)")
_UNBRACKETED = re.compile(r"(?i): ?([0-9ATJQKX?]{5,})\b")


class Hand(NamedTuple):
    line: int
    name: str | None  # none if it does not say whose it is
    place: int | None  # in the turn order, if it says 先手 or 後手
    cards: Seen
    is_sure: bool = True  # not just cards in brackets after some word


def hands_in(line: Line, movers: Container[str]) -> list[Hand]:
    """Raises `NotationError` for a line that is meant to give a hand, and cannot be read."""
    if not line.text or (line.move and not HAND.search(line.name) and line.key in movers):
        return []
    # A sentence may give an opening hand. About a later one, it seldom says just when.
    text = FOOTNOTE.sub("", line.text.rstrip("。.") if OPENING.search(line.text) else line.text)
    if HAND.search(text) and len(_UNBRACKETED.findall(text)) > 1:
        text = _UNBRACKETED.sub(r":(\1)", text)
    for pattern in (_NAMED, _LOOSE):
        if hands := list(_bracketed(line.number, text, pattern, movers)):
            if len(_IN_BRACKETS.findall(text)) > len(hands):  # one was taken for part of a name
                raise NotationError(say("records.sufu.line", text=quoted(line.raw)))
            return hands
    if hand := _bare(line.number, text, movers):
        return [hand]
    *before, rest = _WORDS.split(text)
    has_cards = before and re.search("(?i)[2-9ATJQKX]{4}", rest) and not SENTENCE.search(text)
    ends_in_a_hand = re.search(r"(?i)[:\]] ?\([2-9ATJQKX]{7,}\)$", text) and not SENTENCE.search(
        text
    )
    if ends_in_a_hand or (has_cards and is_like_a_move(rest.rpartition(":")[2], slips=2)):
        raise NotationError(say("records.sufu.line", text=quoted(line.raw)))
    return []


def _bracketed(
    number: int, text: str, pattern: re.Pattern[str], movers: Container[str]
) -> Iterator[Hand]:
    found, place = [], 0
    while match := pattern.match(text, place):
        found.append(match)
        place = match.end()
    # Words may follow, if they stand apart and hold no more cards.
    tail = text[place:]
    if tail and (text[place - 1] != " " or is_like_a_move(tail) or re.search(r"[:(\[]", tail)):
        return
    has_colon = pattern is _NAMED
    owners = [_owner(match[1].strip(), movers, has_colon=has_colon) for match in found]
    if all(_is_a_hand(match, movers, has_colon=has_colon) for match in found):
        for match, (name, seat) in zip(found, owners, strict=True):
            is_sure = bool(has_colon or name or _WORDS.search(match[1]) or not match[1].strip())
            yield Hand(number, name, seat, _counted(match[2], match[3]), is_sure)


def _is_a_hand(match: re.Match[str], movers: Container[str], *, has_colon: bool) -> bool:
    """Whether brackets hold a hand, and not an aside."""
    label, cards = match[1].strip(), match[2]
    if name_key(label) in movers:
        return (has_colon and "(" in match[0]) or is_like_a_move(cards)
    if _WORDS.search(label) or has_colon:
        is_named = has_colon and _ONLY_CARDS.fullmatch(cards)  # a name may be like a sentence
        return bool(is_named or (is_like_a_move(cards) and not SENTENCE.search(label)))
    is_long = len(cards) >= SHORTEST_BARE_HAND
    is_prose = len(label) > 20 or SENTENCE.search(label) or is_like_a_move(label[1:])
    return is_long and not is_prose and bool(_ONLY_CARDS.fullmatch(cards))


def _bare(number: int, text: str, movers: Container[str]) -> Hand | None:
    """A hand with no brackets, which takes a word to say that it is one."""
    words = list(_WORDS.finditer(text))
    found = words and _BARE.search(text, max(words[-1].end(), len(text) - 250))
    if not found:
        return None
    label, cards = text[: found.start()].strip(" :"), found[1]
    if SENTENCE.search(label) or not _ONLY_CARDS.fullmatch(cards) or re.search(r"[(\[]", label):
        return None
    follows_the_word = HAND.search(words[-1][0]) and len(label) <= words[-1].end()
    if len(cards) < SHORTEST_BARE_HAND and (cards.isdigit() or not follows_the_word):
        return None
    return Hand(number, *_owner(label, movers, has_colon=False), _counted(cards, found[2]))


def _counted(text: str, count: str | None) -> Seen:
    cards = read_seen(text)
    if count and int(count) != len(cards):
        raise NotationError(say("records.sufu.count", cards=text, count=len(cards), said=count))
    return cards


def _owner(label: str, movers: Container[str], *, has_colon: bool) -> tuple[str | None, int | None]:
    place = 0 if re.search("先[手攻]", label) else 1 if re.search("後[手攻]", label) else None
    before, *after = (part.strip(" :()") for part in _WORDS.split(label))
    last_words = (re.split("[の ,]", part)[-1] for part in (*after, before)) if after else ()
    for name in (label, *after, before, *last_words):
        if name_key(name) in movers:
            return name, None
    # A player who never moves is named only here.
    name = after[-1] if after and label not in ("先手", "後手") else label
    return (name, None) if has_colon and name and name_key(name) not in _SOMEONE else (None, place)
