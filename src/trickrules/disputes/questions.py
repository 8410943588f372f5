"""The five questions: what each is told, and how that is read.

A question is read once, under the table's own rules. Other rules are then asked about the very
same cards, even where they would have read a word otherwise.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from attrs import evolve

from trickrules import napoleon, qk
from trickrules.core.errors import NotationError
from trickrules.core.messages import Message, say
from trickrules.core.ruling import Decision
from trickrules.core.text import half_width, quoted
from trickrules.disputes import qk_readings
from trickrules.napoleon.book.card_names import naming
from trickrules.napoleon.cards import SUITS, as_cards, plain_words, read_card
from trickrules.napoleon.notation import as_play

Arguments = dict[str, Any]


class Posed(NamedTuple):
    """A question as it was read."""

    ask: Callable[..., Decision]
    """Is given rules, and any arguments that are to be other than they were told."""
    notes: Sequence[Message] = ()
    """How it was read, where there was a choice."""
    doubts: Mapping[str, Iterable[Any]] = MappingProxyType({})
    """What was not told but taken for granted, with the other values that it may have."""
    plays: Mapping[Any, Any] = MappingProxyType({})
    """The ways to finish a play that lacks a suit or a value, by what each adds."""
    shown: Sequence[object] = ()


class Question(NamedTuple):
    game: str
    required: tuple[str, ...]
    optional: tuple[str, ...]
    pose: Callable[[Any, Arguments], Posed]


def checked(name: str, arguments: Mapping[str, object]) -> Arguments:
    """The arguments that were given. A number may come as text, with or without 枚 or 張."""
    question = QUESTIONS[name]
    given = {key: value for key, value in arguments.items() if value is not None and value != ""}
    for key in question.required:
        if key not in given:
            raise NotationError(say("disputes.error.missing", name=say(f"disputes.argument.{key}")))
    for key, value in given.items():
        if key not in question.required + question.optional:
            raise NotationError(say("disputes.error.no_argument", name=quoted(key)))
        if key in ("number", "points", "taken", "deck_size") and isinstance(value, str):
            number = re.fullmatch(
                "第?([0-9]{1,9}) ?(?:枚|張|墩|トリック目)?", half_width(value).strip()
            )
            given[key] = int(number[1]) if number else value
    return given


def _asking(method: str, told: Arguments) -> Callable[..., Decision]:
    return lambda rules, **other: getattr(rules, method)(**told | other)


def _cards_read(rules: napoleon.Rules, told: Arguments) -> Arguments:
    """The arguments, with a card for each name such as マイティ."""
    read, trump = dict(told), napoleon.Suit(told["trump"]) if "trump" in told else None
    if isinstance(called := told.get("called"), str):
        read["called"] = read_card(called, naming(rules, trump))
    if isinstance(order := told.get("order"), str) and not order.isascii():
        read["order"] = plain_words(order)
    names = naming(rules, trump, read.get("called"))
    for key in told.keys() & {"cards", "hand", "trick", "played", "discards"}:
        read[key] = as_cards(told[key], names)
    if "play" in told:
        read["play"] = as_play(told["play"], names)
    return read


def _doubts(rules: napoleon.Rules, told: Arguments, cards: Iterable[object]) -> Arguments:
    doubts = {"number": (1, rules.cards_per_hand), "called": tuple(cards)}
    return {name: values for name, values in doubts.items() if name not in told}


def _trick(rules: napoleon.Rules, told: Arguments) -> Posed:
    told = _cards_read(rules, told)
    return Posed(_asking("resolve_trick", told), doubts=_doubts(rules, told, told["cards"]))


def _follow(rules: napoleon.Rules, told: Arguments) -> Posed:
    told = _cards_read(rules, told)
    ask, play, trick = _asking("judge_play", told), told["play"], told.get("trick", ())
    plays = {} if play.suit else {suit: evolve(play, suit=suit) for suit in SUITS}
    shown = [cards for cards in (trick, told["hand"]) if cards]
    return Posed(ask, doubts=_doubts(rules, told, told["hand"]), plays=plays, shown=shown)


def _bid(rules: napoleon.Rules, told: Arguments) -> Posed:
    return Posed(_asking("judge_bid", told))


def _score(rules: napoleon.Rules, told: Arguments) -> Posed:
    return Posed(_asking("settle", _cards_read(rules, told)))


def _judge(rules: qk.Rules, told: Arguments) -> Posed:
    read, notes = qk_readings.fitting(rules, told)
    plays = qk_readings.declarations(read["play"])
    return Posed(_asking("judge_play", read), notes, plays=plays, shown=[read["play"]])


_TRICK = ("number", "called", "asked", "order")
QUESTIONS: Mapping[str, Question] = {
    "trick": Question("napoleon", ("cards", "trump"), _TRICK, _trick),
    "follow": Question(
        "napoleon", ("play", "hand", "trump"), ("trick", *_TRICK, "played", "by_napoleon"), _follow
    ),
    "bid": Question("napoleon", ("bid",), ("after",), _bid),
    "score": Question(
        "napoleon",
        ("bid",),
        ("points", "taken", "discards", "won_first_trick", "changed_trump", "alone"),
        _score,
    ),
    "judge": Question(
        "qk", ("play",), ("field", "hand", "revolution", "locked", "deck_size"), _judge
    ),
}
