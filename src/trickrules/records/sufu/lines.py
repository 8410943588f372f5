"""The single lines of a 数譜: moves, hands, and other text."""

from __future__ import annotations

import functools
import re
from collections.abc import Container, Iterator
from contextlib import suppress
from typing import NamedTuple

from attrs import frozen

from trickrules.core.errors import NotationError
from trickrules.core.i18n import say
from trickrules.core.text import quoted
from trickrules.qk.actions import PASS, Action, Resign, Stop
from trickrules.qk.events import Seen
from trickrules.qk.notation import parse_action, with_carets
from trickrules.qk.rebuilding import read_seen
from trickrules.records.text import LONGEST_ACTION, plain_line

# One move of a 数譜, as the tournaments and the blogs write it.


TAGS = {"cut": "GC", "revolution": "RR", "strongest_joker": "IN"}
_RULES = {tag: rule for rule, tag in TAGS.items()} | {
    "グロタンカット": "cut",
    "グロタンディーク素数切り": "cut",
    "ラマヌジャン革命": "revolution",
    "革命": "revolution",
}

IN_REVOLUTION = re.compile(r"\[ ?R ?\]", re.IGNORECASE)
_DRAW = re.compile(r"D ?(?:[({]([^(){}]*)[)}] ?,?|,|(?=%|パス|PASS|退出|切断|$))")
_TAG = re.compile(rf"[\[(] ?({'|'.join(_RULES)}) ?[\])]")
_PENALTY = re.compile(
    r",? ?(?:P ?(?:[({]([^(){}]*)[)}]|([0-9]{1,3}) ?枚?)?|[\[(] ?ペナルティー? ?[\])])$"
)
_PASSES = ("%", "%%", "パス", "PASS")
_LEAVING = ("退出", "切断", "投了")
WORDS = re.compile(
    f"{'|'.join(_RULES)}|パス|PASS|ペナルティー?|DRAW|DISCARD|RESIGN|{'|'.join(_LEAVING)}"
)
"""The words that a move may have."""
_DECIMAL = re.compile(r"(?=.*[01])[1-9][0-9]*(?:=[1-9][0-9]*(?:[*^][1-9][0-9]*)*)?")


@frozen
class Move:
    """What a line claims. Every claim is checked against the game."""

    draw: Seen | None
    action: Action | None  # none if the record stops after a draw
    in_revolution: bool
    rule: str | None  # that a tag names
    is_foul: bool
    penalty: Seen | int | None  # the cards, their count, or nothing said
    goes_out: bool
    digits: str = ""  # the play, if it is in decimal digits that other cards could spell too
    is_cut_off: bool = False  # 切断, which is resigning only if no move follows

    @property
    def ends(self) -> bool:
        """Whether it may be the last move of a game."""
        return self.goes_out or isinstance(self.action, Resign | Stop)


STOPPING = Move(None, Stop(), False, None, False, None, False)


@functools.lru_cache(maxsize=256)
def read_move(text: str) -> Move:
    """`text` is half width, with single spaces."""
    rest, in_revolution = IN_REVOLUTION.subn("", text.upper())
    rest, tags = _TAG.sub("", rest).strip(), {_RULES[tag] for tag in _TAG.findall(rest)}
    if len(tags) > 1:
        raise NotationError(say("records.sufu.tags", text=quoted(text)))
    goes_out, rest = rest.endswith("#"), rest.removesuffix("#").rstrip()

    draw: Seen | None = None
    if drawing := _DRAW.match(rest):
        draw, rest = read_seen(drawing[1] or "?"), rest[drawing.end() :]
    penalty: Seen | int | None = None
    if foul := _PENALTY.search(rest):
        cards, count = foul.groups()
        penalty = int(count) if count else None if cards is None else read_seen(cards)
        rest = rest[: foul.start()]

    action: Action | None = None
    digits = re.sub(" ?([=*^]) ?", r"\1", rest.strip().replace("×", "*"))
    digits = digits if _DECIMAL.fullmatch(digits) else ""
    if rest.replace(" ", "") in _PASSES:
        action = PASS
    elif rest.strip(" ([])") in _LEAVING:
        action = Resign()
    elif digits:
        with suppress(NotationError):  # only a joker spells the 0 of 409
            action = parse_action(digits)
    elif "?" in rest:
        raise NotationError(say("records.sufu.unknown_play", text=quoted(text)))
    elif rest.strip() or not draw or foul or tags or goes_out:
        action = parse_action(rest.strip())
    rule = min(tags, default=None)
    return Move(
        draw,
        action,
        bool(in_revolution),
        rule,
        bool(foul),
        penalty,
        goes_out,
        digits,
        "切断" in rest,
    )


# The lines of a post, each taken alone: a move, what may be a mistyped one, or other text.


FOOTNOTE = re.compile(
    r"(?: ?(?:[*※] ?[0-9]{1,2}|[\[(](?:\^|注)[0-9]{1,2}[\])]|\[[0-9]{1,2}\]|†))+$"
)
# A bullet, and a move number.
_START = re.compile(r"(?:[->*•] |・)?(?:\(?([0-9]{1,6}) ?[.)] ?|([0-9]{1,6})手目(?:[,.:] ?| ))?")
_ASIDE = re.compile(r"([^:]*:.*?) ?(?:←|//|※(?![0-9])) ?(.*)")
_SIGNS = re.compile(r"[0-9ATJQKXDP%#=*^|?×]")
_BRACKETED_WORDS = re.compile(r"[\[(【][^\x00-\x7f]+[\])】]?|\[[A-Z]*\]?")
_CAPTION = re.compile(
    r"(?i)(?:\*[0-9]|※|\[?\^|[▲△↑↓]|\W?(?:図|写真|画像|表|注|fig\w*|photo|picture|image)\b"
    r"|\W?[図表注] ?[0-9]|\W?(?:写真|画像)|f:id:|.*https?://"
    r"|(?:[先後][手攻]|勝者|winner|first) ?: ?\w$)"
)
_TIME = re.compile(r"(?<![A-Za-z0-9])[0-9]{1,2}:[0-5][0-9](?![0-9A-Za-z=])")
_TITLE_WORD = re.compile(
    r"(?i)\b(?:round|game|match|table|date|time|year|score|no)\b|[第回戦局日時年点数]|(?:^|\W)[0-9]+$"
)


class Line(NamedTuple):
    number: int
    raw: str
    text: str = ""  # half width, with single spaces and no move number; empty after a `#`
    move_number: int | None = None
    is_listed: bool = False  # numbered as moves are, and not as sentences about them
    name: str = ""  # what stands before the last colon
    move: Move | None = None  # what follows it, if that can be read
    aside: str = ""  # a remark after the move

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def move_text(self) -> str:
        return _parts(self.text)[1]

    @property
    def is_a_caption(self) -> bool:
        """Whether it starts as a caption or a footnote does, or is a figure: `Round: 2`, `9:45`."""
        is_a_figure = self.move_text.isdigit() and _TITLE_WORD.search(self.name)
        has_a_time = not self.move and _TIME.search(self.text)
        return bool(is_a_figure or has_a_time or _CAPTION.match(self.text))


def name_key(name: str) -> str:
    return name.replace(" ", "").casefold()


def lines_of(text: str) -> Iterator[Line]:
    """Each line that is not blank."""
    number, place = 1, 0
    for found in re.finditer(r"\S.*", text):
        number, place = number + text.count("\n", place, found.start()), found.start()
        raw = found[0].rstrip()
        if raw.startswith(("#", "＃")):
            yield Line(number, raw[1:].removeprefix(" "))
        elif plain := plain_line(with_carets(raw[: 2 * LONGEST_ACTION])):
            yield _line(number, raw, plain[:LONGEST_ACTION])


def is_like_a_move(text: str, *, slips: int = 1) -> bool:
    """Whether a text is made of the signs of a move, but for so many slips of the finger."""
    plain, words = WORDS.subn("", text.upper())
    plain = re.sub(r"[ ,.;:(){}\[\]【】「」]", "", _BRACKETED_WORDS.sub("", plain))
    others, signs = _SIGNS.subn("", plain)
    return others.isascii() and len(others) <= min(slips, signs + words) and signs + words > 0


def _line(number: int, raw: str, plain: str) -> Line:
    mark = "".join(IN_REVOLUTION.findall(plain[:5]))
    plain = plain.removeprefix(mark).lstrip()
    start = _START.match(plain)
    assert start
    index = start[1] or start[2]
    text = mark + (plain[start.end() :] or plain)
    line = Line(number, raw, text, int(index) if index else None, bool(start[1]), _parts(text)[0])
    if line.name:
        for said, aside in _without_notes(text):
            name, move = _parts(said)
            with suppress(NotationError):
                return line._replace(text=said, name=name, move=read_move(move), aside=aside)
    return line


def _without_notes(text: str) -> Iterator[tuple[str, str]]:
    """The line without the remark at its end, without its footnote mark too, and as it stands."""
    aside = _ASIDE.fullmatch(text)
    said, remark = aside.groups() if aside else (text, "")
    yield said, remark
    yield FOOTNOTE.sub("", said), remark
    yield text, ""


def _parts(text: str) -> tuple[str, str]:
    label, _, move = text.rpartition(":")
    name, marks = IN_REVOLUTION.subn("", label)
    return name.strip(), "[R]" * bool(marks) + move.strip()


# The lines of a 数譜 that give hands: at the start, or again in mid-game.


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
