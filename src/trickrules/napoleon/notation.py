"""Reading bids and actions from text."""

import re

from trickrules.core.errors import NotationError
from trickrules.core.messages import say
from trickrules.core.text import is_whole, quoted
from trickrules.napoleon.actions import BY_WORD, PLAYS, Action, Bid, Call, Discard, NameTrump, Play
from trickrules.napoleon.cards import Card, plain_text

_BID = re.compile(r"(?:BID)? *(?:([0-9]{1,3}) *([A-Z]*)|([A-Z]+) *([0-9]{1,3}))")
_PLAY = re.compile(r"(\S+)(?: AS (\S+))?(?: (SUMMON|DEMAND))?")


def as_bid(bid: object) -> Bid:
    """A bid from `13H`, `bid 13H`, `♥13`, `14N`, or a bare number."""
    if isinstance(bid, Bid):
        return bid
    if is_whole(bid):
        return Bid(bid)
    match = _BID.fullmatch(" ".join(plain_text(bid).split())) if isinstance(bid, str) else None
    if not match:
        raise NotationError(say("napoleon.error.bid", text=quoted(bid)))
    return Bid(int(match[1] or match[4]), match[2] or match[3])


def parse_action(text: str) -> Action:
    if not isinstance(text, str):
        raise NotationError(
            "Expected a Napoleon action (napoleon.Pass, Bid, NameTrump, Call, Discard or Play) "
            f"or its text, not {quoted(text)} ({type(text).__module__}.{type(text).__name__})."
        )
    try:
        return _parsed(plain_text(text).split())
    except NotationError as error:
        raise NotationError(say("napoleon.error.action", text=quoted(text), cause=error)) from None


def as_action(action: object) -> Action:
    if isinstance(action, Action):
        return action
    return PLAYS[action] if isinstance(action, Card) else parse_action(action)  # type: ignore[arg-type]


def _parsed(words: list[str]) -> Action:
    match words:
        case [word] if word in BY_WORD:
            return BY_WORD[word]
        case ["BID", *bid]:
            return as_bid(" ".join(bid))
        case ["TRUMP", suit]:
            return NameTrump(suit)
        case ["CALL", card]:
            return Call(card)
        case ["DISCARD", *cards]:
            return Discard(" ".join(cards))
    if play := _PLAY.fullmatch(" ".join(words).removeprefix("PLAY ")):
        return Play(*play.groups())
    raise NotationError
