"""Reading bids and actions from text: as we write them, and then as players do."""

import re
from contextlib import suppress

from trickrules.core.checks import wrong_type
from trickrules.core.errors import NotationError
from trickrules.core.i18n import say
from trickrules.core.parse_words import action_sentences, as_typed
from trickrules.core.text import is_whole, quoted
from trickrules.napoleon.actions import (
    BY_WORD,
    PLAYS,
    Action,
    Bid,
    Call,
    Discard,
    NameTrump,
    Play,
    write_bid,
)
from trickrules.napoleon.cards import Card, Naming, as_cards, plain_text, plain_words, read_card

_BID = re.compile(r"([0-9]{1,3}) ?([CDHSN]?)|([CDHSN]) ?([0-9]{1,3})")
_PLAY = re.compile(r"(.+?)(?: AS (\S+))?(?: (SUMMON|DEMAND))?")
_SUITS = frozenset("CDHSN")


def as_bid(bid: object) -> Bid:
    """Read a bid from `13H`, `bid 13H`, `♥13`, `14N`, `ハートで10枚`, or a bare number."""
    if isinstance(bid, Bid):
        return bid
    if is_whole(bid):
        return Bid(bid)
    if isinstance(bid, str):
        match = _BID.fullmatch(bid) or _BID.fullmatch(_bare(plain_text(bid)))
        if match := match or _BID.fullmatch(_bare(_notation(bid))):
            return Bid(int(match[1] or match[4]), match[2] or match[3] or None)
    raise NotationError(say("napoleon.error.bid", text=quoted(bid)))


def auction_words(text: str) -> list[str]:
    """Split text such as `pass, 13 ♦, ハートで14枚` into one word for each bid or pass."""
    words: list[str] = []
    # 枚 and 張 follow a number, and may stand before its suit.
    for run in re.split("[,/→]", plain_words(text).replace("BID", " ")):
        start = len(words)
        for word in run.split():
            last = words[-1] if len(words) > start else ""
            if (word in _SUITS and last.isdigit()) or (last in _SUITS and word.isdigit()):
                words[-1] += word
            else:
                words.append(word)
    for word in words:
        if word != "PASS" and not _BID.fullmatch(word):
            whole = say("napoleon.error.bid", text=quoted(text))
            raise NotationError(as_typed(say(whole.key, text=quoted(word)), text) or whole)
    return words


def is_pass(text: object) -> bool:
    return isinstance(text, str) and _notation(text) == "PASS"


def parse_action(text: str, naming: Naming | None = None, phase: str = "") -> Action:
    """Read an action. In a `phase`, text without a verb is read as that phase expects."""
    if not isinstance(text, str):
        kinds = "napoleon.Pass, Bid, NameTrump, Call, Discard or Play"
        raise wrong_type(f"a Napoleon action ({kinds})", text)
    if text.isascii():
        try:
            return _parsed(text.upper().split(), naming, phase)
        except NotationError:  # `suppress` would cost as much as the reading
            pass
    try:
        return _parsed(_notation(text).split(), naming, phase)
    except NotationError as error:
        cause = as_typed(error.as_message(), text)
        if cause == say("napoleon.error.card", text=quoted(text)):  # no word of it was understood
            wanted = {"auction": "bid", "trump": "suit"}.get(phase)
            cause = say(f"napoleon.error.{wanted}", text=quoted(text)) if wanted else cause
        raise NotationError(say("napoleon.error.action", text=quoted(text), cause=cause)) from None


def as_action(action: object, naming: Naming | None = None, phase: str = "") -> Action:
    if isinstance(action, Action):
        return action
    if isinstance(action, Card):
        return Call(action) if phase == "call" else PLAYS[action]
    return parse_action(action, naming, phase)  # type: ignore[arg-type]


def as_play(play: object, naming: Naming | None = None) -> Play:
    """Read an action where only a play can be meant, so that `♥12` is not a bid."""
    if not isinstance(action := as_action(play, naming, "play"), Play):
        typed = play if isinstance(play, str) else str(action)
        raise NotationError(say("napoleon.error.not_a_play", text=quoted(typed)))
    return action


def _notation(text: str) -> str:
    """Return our notation for players' words, or for the sentences that explain an action."""
    if sentences := action_sentences("napoleon", text):
        text = " ".join(f"{'as' if name == 'asks' else name} {facts}" for name, facts in sentences)
    return plain_words(text)


def _bare(bid: str) -> str:
    return " ".join(bid.replace("BID", " ").split())


def _parsed(words: list[str], naming: Naming | None, phase: str) -> Action:
    match words:
        case [word] if word in BY_WORD:
            return BY_WORD[word]
        case ["TRUMP", suit] | [suit, "TRUMP"]:
            return NameTrump(suit)
        case ["CALL", *card] | [*card, "CALL"] if card:
            return Call(read_card(" ".join(card), naming))
        case ["DISCARD", *cards] | [*cards, "DISCARD"]:
            return Discard(as_cards(" ".join(cards), naming))
        case ["PLAY", *play]:
            return _play(" ".join(play), naming)
    text = " ".join(words)
    if "BID" in words:
        return as_bid(text)
    if text in _SUITS and phase in ("trump", "exchange"):
        return NameTrump(text)
    if phase == "auction":
        with suppress(NotationError):
            return as_bid(text)
    if bid := _BID.fullmatch(text):
        count, suit = int(bid[1] or bid[4]), bid[2] or bid[3]
        if count > 13 or (count > 10 and suit in (None, "N")):
            return as_bid(text)
        if count > 10 and not phase:
            readings = {"bid": write_bid(as_bid(text)), "card": Card(text)}
            raise NotationError(say("napoleon.error.bid_or_card", **readings))
    if phase in ("call", "exchange"):
        with suppress(NotationError):
            named = as_cards(text, naming)
            return Discard(named) if phase == "exchange" or len(named) != 1 else Call(named[0])
    return _play(text, naming)


def _play(text: str, naming: Naming | None) -> Play:
    if play := _PLAY.fullmatch(text.removeprefix("PLAY ")):
        return Play(read_card(play[1], naming), play[2], play[3])
    raise NotationError
