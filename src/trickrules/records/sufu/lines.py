"""The grammar of a 数譜's lines, as the tournaments and the blogs write them.

    line  = [bullet] [number] (NAME ":" move [note] | hand+ [note] | anything else)
    move  = [draw] (play | pass | resign) [tag] [penalty] ["#"]      D(8)842,P(35K)
    hand  = label cards [count]                                      Aの手札(A24)(残3枚)

Each line is read alone here. `post` decides what it means for the game.
"""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Container
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve, frozen

from trickrules.core.errors import NotationError
from trickrules.core.i18n import Message, say
from trickrules.qk.actions import PASS, Action, Resign, Stop
from trickrules.qk.events import Seen
from trickrules.qk.notation import parse_action
from trickrules.qk.rebuilding import read_seen
from trickrules.records.text import Line, name_key

TAGS = {"cut": "GC", "revolution": "RR", "strongest_joker": "IN"}
_RULES = {tag: rule for rule, tag in TAGS.items()} | {
    "グロタンカット": "cut",
    "グロタンディーク素数切り": "cut",
    "ラマヌジャン革命": "revolution",
    "革命": "revolution",
}
_PASS = r"%%?|パス|PASS|T\. ?O\.?|時間切れ"
_LEAVE = "退出|切断|投了"
_FOUL = "ペナルティー?|カマトト"
_WORDS = re.compile(f"{'|'.join(_RULES)}|{_PASS}|{_LEAVE}|{_FOUL}|DRAW|DISCARD|RESIGN")
_SIGNS = re.compile(r"[0-9ATJQKXDP#=*^|?×]")

_START = re.compile(r"(?:[->*•] |・)?(?:\(?([0-9]{1,6}) ?[.)] ?|([0-9]{1,6})手目(?:[,.:] ?| ))?")
_IN_REVOLUTION = re.compile(r"(?i) ?\[ ?R ?\]")
_TAG = re.compile(rf"(?i)[\[(] ?({'|'.join(_RULES)}) ?[\])]")
_MOVE = re.compile(
    rf"(?i)(?P<draw>D ?(?:[({{](?P<drawn>[^(){{}}]*)[)}}] ?,?|,|(?={_PASS}|{_LEAVE}|$)))?"
    r"(?P<body>.*?)"
    r"(?P<foul>,? ?P ?(?:[({](?P<cards>[^(){}]*)[)}]|(?P<count>[0-9]{1,3}) ?枚?)?"
    rf"|[\[(] ?(?:P|{_FOUL}) ?[\])])? ?(?P<out>#)?"
)
_DECIMAL = re.compile(r"(?=.*[01])[1-9][0-9]*(?:=[1-9][0-9]*(?:[*^][1-9][0-9]*)*)?")
_FOOTNOTE = re.compile(r"(?: ?(?:[*※] ?[0-9]{1,2}|(?:\[|[\[(][\^注])[0-9]{1,2}[\])]|†)){1,5}$")
_BEFORE_A_NOTE = re.compile(r"[ ,。]*(?:←|//|※)|[ ,。]+|(?=\()|(?<=#)")
_WHAT_IF = re.compile(
    r"(?i)なら|だと|(?:だっ|を?出し(?:てい)?)たら|(?:であれ|を?出せ)ば|would|instead"
)
_FIGURE = re.compile(r"[0-9]+(?:[-:/.][0-9]+)+")  # a time, a date or a score
_MOST_BREAKS = 40  # at which a note is looked for

HAND = re.compile(r"(?i)手札|初手|手牌|\bhands?\b")
# All that a label may say about a hand, apart from its owner's name.
DESCRIPTION = re.compile(
    r"(?i)(?:さん)?の?(?:(?:初期|残りの?|最初の)?(?:手札|手牌)は?|初手|(?P<place>[先後])[手攻])"
    r"|(?:'s )?(?:(?:my|initial|opening|starting) )?\bhands?\b"
    r"|^(?:私|わたし|僕|ぼく|俺|自分|筆者|相手|我|me|mine|opponent)$"
)
OPENING = re.compile(r"(?i)初期|初手|最初|配牌|[先後][手攻]|\b(?:initial|opening|starting|dealt)\b")
LATER = re.compile(r"(?i)手目|時点|終了|残|現在|最終|ここ|\b(?:after|now|left|remaining|final)\b")
SENTENCE = re.compile(r"(?i)[がをば。!]|たら|なら|\b(?:if|would|could|with|was|had)\b")
SHORTEST_BARE_HAND = 5  # fewer cards, with nothing to say that they are a hand, are not one
BRACKETED = re.compile(r"[(\[{【「]([^():\[\]{}【】「」]*)[)\]}】」]")
_BARE = re.compile(
    r"(?i)(?<=[ :は札手牌攻])(?:(?:1[0-3]|[1-9ATJQKX])[ ,]+)*+[0-9ATJQKX?]++(?![\w:])"
)
_SOME_CARDS = re.compile(r"(?i)(?<![a-z])(?![0-9]{4}\b)[2-9ATJQKX]{4}|(?<![0-9]): ?[0-9ATJQKXD%(]")
_COUNT = re.compile(r" ?\(?(?:残り?)? ?([0-9]{1,3}) ?(?:枚|cards?(?: left)?)\)?")
SEPARATORS = " :;,./=→>-"


@frozen
class Move:
    """What a line claims. Every claim is checked against the game."""

    draw: Seen | None = None
    action: Action | None = None  # none if the record stops after a draw
    in_revolution: bool = False
    rule: str | None = None  # the one that a tag names
    is_foul: bool = False
    penalty: Seen | int | None = None  # the cards, or their count, if the line says
    goes_out: bool = False
    digits: str = ""  # the play, if it is in decimal digits that other cards could spell too
    hidden_cards: int = 0  # the size of a foul whose cards are not given
    is_cut_off: bool = False  # 切断, which is resigning only if no move follows
    is_draw_guessed: bool = False
    fault: Message | None = None  # why the line cannot be taken as a move

    @property
    def ends(self) -> bool:
        """Whether it may be the last move of a game."""
        return self.goes_out or isinstance(self.action, Resign | Stop)


class Entry(NamedTuple):
    """A line, split at its first colon."""

    line: Line
    text: str  # without its bullet, its move number and `[R]`
    number: int | None
    name: str
    rest: str
    move: Move  # with a fault, unless `rest` is a move
    note: str


class Hand(NamedTuple):
    line: int
    name: str | None  # none if it does not say whose it is
    place: int | None  # in the turn order, if it says 先手 or 後手
    cards: Seen


UNREADABLE = say("records.sufu.line")
_NO_MOVE = Move(fault=UNREADABLE)


def evidence(line: str) -> bool:
    """Return whether a line looks like a hand or a move of QK."""
    return bool(re.search(r"(?i)(?::|手札)[ (]*(?:[0-9ATJQKX]{2,}(?:[)#=\[,]|$)|%|D\()", line))


def is_a_plain_hand(line: str) -> bool:
    """Return whether a line is a hand as the tournaments write it, which no other game has."""
    return bool(re.fullmatch(r"[^:]+:\([2-9ATJQKX]+\)", line))


def read_entry(line: Line) -> Entry:
    plain, in_revolution = _IN_REVOLUTION.subn("", line.text)
    start = _START.match(plain := plain.lstrip())
    assert start
    text, number = plain[start.end() :] or plain, start[1] or start[2]
    name, colon, rest = (part.strip() for part in text.partition(":"))
    move, note = move_and_note(rest) if name and colon else (_NO_MOVE, "")
    if text.casefold() == "stop":
        move = Move(action=Stop())
    move = evolve(move, in_revolution=True) if in_revolution else move
    return Entry(line, text, int(number) if number else None, name * bool(colon), rest, move, note)


@functools.lru_cache(maxsize=256)
def move_and_note(text: str) -> tuple[Move, str]:
    """Split a text into a move and the remark after it. If it has no move, that has a fault."""
    try:
        return _read_move(text), ""
    except NotationError as error:
        fault = error.as_message() if is_like_a_move(text, slips=2) else UNREADABLE
    with suppress(NotationError):
        return _read_move(_FOOTNOTE.sub("", text)), ""
    for gap in itertools.islice(_BEFORE_A_NOTE.finditer(text), _MOST_BREAKS):
        said, note = text[: gap.start()], text[gap.end() :].strip()
        word = re.split("[ ,。]", note)[0]
        # A note must not start with what could be more of the move, or be another move.
        is_a_note = _FIGURE.fullmatch(word) or not is_like_a_move(word.rpartition(":")[2] or word)
        if not (
            is_a_note or re.search("[←/※]", gap[0]) or (said.endswith("#") and ":" not in note)
        ):
            continue
        with suppress(NotationError):
            move = _read_move(_FOOTNOTE.sub("", said))
            if _WHAT_IF.match(note):
                return Move(fault=say("records.sufu.what_if")), note
            is_whole = move.action or move.digits or move.hidden_cards
            if is_whole and not re.search(r"(?i)[0-9ATJQKX][ ,]+[0-9ATJQKX]+$", said):
                return move, note
        break
    return Move(fault=fault), ""


def _read_move(text: str) -> Move:
    rest = re.sub(r"カマトト[ (]*([0-9]{1,3}) ?枚?\)?", r"カマトト,P\1", text)
    tags = {_RULES[tag.upper()] for tag in _TAG.findall(rest)}
    if len(tags) > 1:
        raise NotationError(say("records.sufu.tags"))
    found = _MOVE.fullmatch(_TAG.sub("", rest).strip())
    assert found
    cards, count, body = found["cards"], found["count"], found["body"].strip()
    move = Move(
        draw=read_seen(found["drawn"] or "?") if found["draw"] else None,
        rule=min(tags, default=None),
        is_foul=bool(found["foul"]),
        penalty=int(count) if count else None if cards is None else read_seen(cards),
        goes_out=bool(found["out"]),
    )
    digits = re.sub(" ?([=*^]) ?", r"\1", body.replace("×", "*"))
    if re.fullmatch(_PASS, body.replace(" ", "").upper()):
        return evolve(move, action=PASS)
    if re.fullmatch(_LEAVE, body.strip("([]) ")):
        return evolve(move, action=Resign(), is_cut_off="切断" in body)
    if body == "カマトト":
        if not (size := int(count) if count else len(read_seen(cards or ""))):
            raise NotationError(say("records.sufu.foul_size"))
        return evolve(move, hidden_cards=size)
    if _DECIMAL.fullmatch(digits):
        with suppress(NotationError):  # only a joker spells the 0 of 409
            move = evolve(move, action=parse_action(digits))
        return evolve(move, digits=digits)
    if "?" in body:
        raise NotationError(say("records.sufu.unknown_play"))
    if not body and move.draw and move == Move(draw=move.draw):
        return move
    return evolve(move, action=parse_action(body))


def is_like_a_move(text: str, *, slips: int = 1) -> bool:
    """Return whether a text is made of the signs of a move, but for a few slips of the finger."""
    plain, words = _WORDS.subn("", text.upper())
    others, signs = _SIGNS.subn("", re.sub(r"[ ,.;:(){}\[\]【】「」]", "", plain))
    return others.isascii() and len(others) <= min(slips, signs + words) and signs + words > 0


def starts_with_a_move(text: str) -> bool:
    """Return whether a text is a move, perhaps mistyped, and perhaps with a note after it."""
    word = re.split("[ ,。!←]", text)[0]
    is_a_move = is_like_a_move(word, slips=int(not word.isalpha())) or is_like_a_move(text)
    return not _FIGURE.fullmatch(word) and (is_a_move or not move_and_note(text)[0].fault)


def hands_in(entry: Entry, players: Container[str], *, is_at_top: bool) -> tuple[list[Hand], str]:
    """Return the hands that a line gives, and the remark after them.

    Raises `NotationError` if the line is meant to give a hand and cannot be read.
    """
    # A sentence may give an opening hand. About a later one, it seldom says just when.
    text = entry.text.rstrip("。.!") if OPENING.search(entry.text) else entry.text
    text = _with_brackets(_FOOTNOTE.sub("", text))
    hands, place = [], 0
    after_name = text.find(":") if name_key(entry.name) in players else 0
    for found in BRACKETED.finditer(text, after_name):
        if found.start() < place or not is_like_a_move(found[1]):
            continue
        is_a_deal = is_at_top and len(found[1]) >= SHORTEST_BARE_HAND
        if not (owner := _owner(text[place : found.start()], players, is_a_deal=is_a_deal)):
            break
        hands.append(Hand(entry.line.number, *owner, read_seen(found[1])))
        if (count := _COUNT.match(text, found.end())) and int(count[1]) != len(hands[-1].cards):
            facts = {"cards": found[1], "count": len(hands[-1].cards), "said": count[1]}
            raise NotationError(say("records.sufu.count", **facts))
        place = (count or found).end()
    tail = text[place:]
    if hands and re.match("[ ,←/※!]|$", tail) and not _SOME_CARDS.search(tail):
        return hands, tail.lstrip(" ,←/※!")
    word = DESCRIPTION.search(text)
    if (
        word
        and _SOME_CARDS.search(text[word.end() :].lstrip(": "))
        and not SENTENCE.search(entry.text)
    ):
        raise NotationError(UNREADABLE)
    return [], ""


def _with_brackets(text: str) -> str:
    """Put brackets around hands that lack them, if a word says that they are hands."""
    if not DESCRIPTION.search(text) or re.search(r"[(\[{【「]", _COUNT.sub("", text)):
        return text

    def bracketed(cards: re.Match[str]) -> str:
        rest = _COUNT.sub("", HAND.split(text)[-1]).strip(
            " :は"
        )  # `手札 : A24` is short, but plain
        is_a_hand = len(cards[0]) >= SHORTEST_BARE_HAND or (cards[0] == rest and not rest.isdigit())
        return f"({cards[0]})" if is_a_hand else cards[0]

    return _BARE.sub(bracketed, text)


def _owner(
    text: str, players: Container[str], *, is_a_deal: bool
) -> tuple[str | None, int | None] | None:
    """Return the name and the place that a label gives a hand, or `None` if it is about no hand."""
    label, has_colon = text.strip(SEPARATORS), text.rstrip().endswith(":")
    for name in (text.strip(" :"), label):
        if name_key(name) in players:
            return name, None
    if SENTENCE.search(label) or _SOME_CARDS.search(DESCRIPTION.split(label)[-1].lstrip(": ")):
        return None
    if words := list(DESCRIPTION.finditer(label)):
        before, after = label[: words[0].start()], label[words[-1].end() :].strip(" :()")
        pieces = (after, before.strip(), re.split("[の ,]", before)[-1], *after.split()[-1:])
        name = next((it for it in pieces if name_key(it) in players), after * has_colon)
        place = next(("先後".index(word["place"]) for word in words if word["place"]), None)
        return (name, None) if name else (None, place)
    if label and has_colon:
        return label, None
    # Above the moves, a word before cards in brackets is some player's other name.
    return (None, None) if not label or (is_a_deal and " " not in label) else None
