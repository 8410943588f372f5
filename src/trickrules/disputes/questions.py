"""The five questions: the arguments of each, and how they are read.

A question is read once, under the players' own rules. Other rules are then asked about the very
same cards, even where they would have read a word differently.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from attrs import evolve

from trickrules import napoleon, qk
from trickrules.core.errors import NotationError, RulesError
from trickrules.core.i18n import Message, joined, say
from trickrules.core.ruling import Decision
from trickrules.core.text import half_width, quoted
from trickrules.napoleon.cards import SUITS, as_cards, plain_words, read_card
from trickrules.napoleon.laws.special_cards import naming
from trickrules.napoleon.notation import as_play
from trickrules.qk import notation
from trickrules.qk.actions import DIGITS
from trickrules.qk.cards import JOKER, as_row, missing_from
from trickrules.qk.laws.spellings import MISFITS, readings

# The five questions: what each is told, and how that is read.
#
# A question is read once, under the table's own rules. Other rules are then asked about the very
# same cards, even where they would have read a word otherwise.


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
    read, notes = _fitting_play(rules, told)
    plays = _declarations(read["play"])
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


# Choosing among the plays that a text may mean. A question may choose; a game never does.


_MOST_TRIED = 256  # pairs of a play and a field, once those of the wrong size are left out
_MOST_NAMED = 4
_MOST_OPEN_JOKERS = 2


def _fitting_play(rules: qk.Rules, told: dict[str, Any]) -> tuple[dict[str, Any], list[Message]]:
    """The arguments with the play and the field that fit, and what to say of the choice."""
    plays, fields = _readings(told["play"]), _readings(told["field"]) if "field" in told else []
    written = {"play": plays[0]} | ({"field": fields[0]} if fields else {})
    hand = as_row(told["hand"]) if "hand" in told else rules.pack
    # The field's own cards matter only by their number.
    tops = {len(top.cards): top for top in reversed(fields)}
    pairs: Iterable[dict[str, Any]] = (
        {"play": play} | ({"field": tops[len(play.cards)]} if tops else {})
        for play in plays
        if (not tops or len(play.cards) in tops) and not missing_from(hand, play.all_cards)
    )
    fits = []
    for pair in itertools.islice(pairs, _MOST_TRIED):
        try:
            ruling = rules.judge_play(**told | pair)
        except RulesError:  # such as a joker that the pack lacks
            continue
        if ruling.rule not in MISFITS:
            fits.append((pair, ruling))
    if not fits:
        # An x between cards is still likelier a sign than a joker.
        play = min(plays, key=lambda it: it.all_cards.count(JOKER))
        return told | written | {"play": play}, [_read("play", play)] * (play != plays[0])
    # What is written goes first, and then the fewest cards.
    fits.sort(key=lambda fit: (fit[0] != written, len(fit[0]["play"].all_cards)))
    chosen, notes = fits[0][0], []
    for name, play in chosen.items():
        if play != written[name] or (name == "play" and len(fits) > 1):
            notes.append(_read(name, play))
    if others := fits[1:]:
        notes.append(_others(others, fits[0][1]))
    return told | chosen, notes


def _declarations(play: qk.Play) -> dict[str, qk.Play]:
    """Each way to declare the jokers that a play leaves undeclared, by their values."""
    unsaid = play.all_cards.count(JOKER) - len(play.jokers)
    if not 0 < unsaid <= _MOST_OPEN_JOKERS:
        return {}
    return {
        "/".join(DIGITS[value] for value in values): evolve(play, jokers=(*play.jokers, *values))
        for values in itertools.product(range(JOKER), repeat=unsaid)
    }


def _readings(play: Any) -> list[qk.Play]:
    return list(readings(play)) if isinstance(play, str) else [notation.as_play(play)]


def _read(name: str, play: qk.Play) -> Message:
    return say(f"disputes.read.{name}", play=play, count=len(play.all_cards))


def _others(fits: Sequence[tuple[dict[str, Any], qk.Ruling]], chosen: qk.Ruling) -> Message:
    said, same = [], []
    for pair, ruling in fits[:_MOST_NAMED]:
        play = pair["play"]
        if (ruling.verdict, ruling.penalty) == (chosen.verdict, chosen.penalty):
            same.append(str(play))
        else:
            facts = {"play": play, "count": len(play.all_cards), "penalty": ruling.penalty}
            said.append(say(f"disputes.read.other.{ruling.verdict}", **facts))
    said += [say("disputes.read.other.same", plays=" / ".join(same))] * bool(same)
    return joined(*said, *[say("disputes.read.more")] * (len(fits) > _MOST_NAMED))
