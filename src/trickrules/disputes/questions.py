"""The five questions: the arguments of each, and how they are read.

A question is read once, under the players' own rules. Other rules are then asked about the very
same cards, even where they would have read a word differently.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import Any, NamedTuple

from attrs import evolve

from trickrules import napoleon, qk
from trickrules.core.checks import whole
from trickrules.core.errors import NotationError, RulesError
from trickrules.core.i18n import Message, joined, say
from trickrules.core.ruling import Decision, UndecidedError, agree, cases_of
from trickrules.core.text import half_width, keyword, quoted
from trickrules.napoleon.cards import SUITS, Naming, as_cards, plain_words, read_card
from trickrules.napoleon.laws.special_cards import naming
from trickrules.napoleon.notation import as_play
from trickrules.qk import notation
from trickrules.qk.actions import DIGITS
from trickrules.qk.cards import JOKER, as_row, missing_from
from trickrules.qk.laws.spellings import MISFITS, readings

Arguments = dict[str, Any]

_LEAST = {"number": 1, "points": 0, "taken": 0, "deck_size": 0}  # the arguments that are counts
_COUNT = re.compile("第?([0-9]{1,9}) ?(?:枚|張|墩|トリック目)?")
_LONGEST_LEAD = 60  # in characters
_MOST_TRIED = 256  # pairs of a play and a field, once those of the wrong size are left out
_MOST_NAMED = 4
_MOST_OPEN_JOKERS = 2


class Posed(NamedTuple):
    """A question as it was read."""

    ask: Callable[..., Decision]
    """Takes rules, and any arguments that are to replace the given ones."""
    notes: Sequence[Message] = ()
    """How the text was read, where there was a choice."""
    doubts: Mapping[str, Iterable[Any]] = MappingProxyType({})
    """The arguments that were assumed, each with the other values that it may have."""
    plays: Mapping[Any, Any] = MappingProxyType({})
    """The ways to finish a play that lacks a suit or a value, by what each adds."""
    shown: Sequence[object] = ()


class Question(NamedTuple):
    game: str
    required: tuple[str, ...]
    optional: tuple[str, ...]
    pose: Callable[[Any, Arguments], Posed]


def checked(name: str, arguments: Mapping[str, object]) -> Arguments:
    """Return the arguments that were given. A count may be text, with or without 枚 or 張."""
    question = QUESTIONS[name]
    given = {key: value for key, value in arguments.items() if value is not None and value != ""}
    for key in question.required:
        if key not in given:
            raise NotationError(say("disputes.error.missing", name=say(f"disputes.argument.{key}")))
    for key, value in given.items():
        if key not in question.required + question.optional:
            raise NotationError(say("disputes.error.no_argument", name=quoted(key)))
        count = isinstance(value, str) and _COUNT.fullmatch(half_width(value).strip())
        if count and key in (*_LEAST, "discards"):
            given[key] = int(count[1])
        if key in _LEAST:
            whole(say(f"disputes.argument.{key}"), given[key], _LEAST[key])
    return given


def _asking(method: str, given: Arguments) -> Callable[..., Decision]:
    return lambda rules, **other: getattr(rules, method)(**given | other)


def _with_cards(rules: napoleon.Rules, given: Arguments) -> Arguments:
    """Read the cards of a question, with names such as マイティ, and the lead's suit and order."""
    read, trump = dict(given), napoleon.Suit(given["trump"]) if "trump" in given else None
    if isinstance(called := given.get("called"), str):
        read["called"] = read_card(called, naming(rules, trump))
    if "asked" in given:
        read["asked"] = napoleon.Suit(given["asked"])
    if isinstance(order := given.get("order"), str):
        word = keyword(order if order.isascii() else plain_words(order))
        read["order"] = (
            None if word in ("none", "なし", "無") else word if word.isascii() else order
        )
    names = naming(rules, trump, read.get("called"))
    for key in ("hand", "played", "discards"):
        if not isinstance(given.get(key, 0), int):
            read[key] = as_cards(given[key], names)
    for key in given.keys() & {"cards", "trick"}:
        read[key], of_lead = _read_trick(given[key], names)
        for name, value in of_lead.items():
            if read.setdefault(name, value) != value:
                label = say(f"disputes.argument.{name}")
                raise NotationError(say("disputes.error.contradiction", name=label))
    if "play" in given:
        read["play"] = as_play(given["play"], names)
    return read


def _read_trick(text: Any, names: Naming) -> tuple[tuple[napoleon.Card, ...], Arguments]:
    """Return a trick's cards, and what its lead adds, as in `3S summon 5S` or `BJ as S 5S`."""
    try:
        return as_cards(text, names), {}
    except NotationError as error:
        fault = error
    for end in range(min(len(text), _LONGEST_LEAD) if isinstance(text, str) else 0, 0, -1):
        with suppress(NotationError):
            lead = as_play(text[:end], names)
            extras = {"asked": lead.suit, "order": lead.order}
            if extras := {name: value for name, value in extras.items() if value}:
                rest = text[end:].strip(" ,、・")
                break
    else:
        raise fault
    return (lead.card, *(as_cards(rest, names) if rest else ())), extras


def _doubts(rules: napoleon.Rules, given: Arguments, cards: Iterable[object]) -> Arguments:
    doubts = {"number": (1, rules.cards_per_hand), "called": tuple(cards), "order": ("demand",)}
    return {name: values for name, values in doubts.items() if name not in given}


def _trick(rules: napoleon.Rules, given: Arguments) -> Posed:
    given = _with_cards(rules, given)
    return Posed(_asking("resolve_trick", given), doubts=_doubts(rules, given, given["cards"]))


def _follow(rules: napoleon.Rules, given: Arguments) -> Posed:
    given = _with_cards(rules, given)
    judge, play, trick = _asking("judge_play", given), given["play"], given.get("trick", ())

    def ask(rules: napoleon.Rules, **other: Any) -> Decision:
        """Give no single answer if it depends on a summons that the question does not mention."""
        plain = judge(rules, **other)
        if trick and rules.jokers and "order" not in given | other:
            cases = cases_of(lambda it: judge(rules, order=it, **other), ["summon", None])
            if not agree(cases):
                cause = say("disputes.error.order_needed", card=trick[0])
                named = [(order or "none", ruling) for order, ruling in cases.items()]
                raise UndecidedError(cause, needs="order", cases=named)
        return plain

    plays = {} if play.suit else {suit: evolve(play, suit=suit) for suit in SUITS}
    shown = [cards for cards in (trick, given["hand"]) if cards]
    return Posed(ask, doubts=_doubts(rules, given, given["hand"]), plays=plays, shown=shown)


def _bid(rules: napoleon.Rules, given: Arguments) -> Posed:
    return Posed(_asking("judge_bid", given))


def _score(rules: napoleon.Rules, given: Arguments) -> Posed:
    return Posed(_asking("settle", _with_cards(rules, given)))


def _judge(rules: qk.Rules, given: Arguments) -> Posed:
    read, notes = _fitting_play(rules, given)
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
        ("points", "taken", "discards", "won_first_trick", "changed_trump", "alone", "trump"),
        _score,
    ),
    "judge": Question(
        "qk", ("play",), ("field", "hand", "revolution", "locked", "deck_size"), _judge
    ),
}


def _fitting_play(rules: qk.Rules, given: Arguments) -> tuple[Arguments, list[Message]]:
    """Choose among the plays that a text may mean, which a game never does, and note the choice.

    Of the readings that fit the hand and the field, the one with the fewest cards is chosen.
    """
    texts = {name: _readings(given[name]) for name in ("play", "field") if name in given}
    hand = as_row(given["hand"]) if "hand" in given else rules.pack
    # The field's own cards matter only by their number.
    tops = {len(top.cards): top for top in reversed(texts.get("field", ()))}
    pairs: Iterable[Arguments] = (
        {"play": play} | ({"field": tops[len(play.cards)]} if tops else {})
        for play in texts["play"]
        if (not tops or len(play.cards) in tops) and not missing_from(hand, play.all_cards)
    )
    fits = []
    for pair in itertools.islice(pairs, _MOST_TRIED):
        with suppress(RulesError):  # such as a joker that the pack lacks
            if (ruling := rules.judge_play(**given | pair)).rule not in MISFITS:
                fits.append((pair, ruling))
    fits.sort(key=lambda fit: _simplest_first(fit[0]["play"]))
    chosen = fits[0][0] if fits else {k: min(it, key=_simplest_first) for k, it in texts.items()}
    notes = [
        say(f"disputes.read.{name}", play=play, count=len(play.all_cards))
        for name, play in chosen.items()
        if play != notation.as_play(given[name]) or (name == "play" and len(fits) > 1)
    ]
    if others := fits[1:]:
        notes.append(_others(others, fits[0][1]))
    return given | chosen, notes


def _simplest_first(play: qk.Play) -> tuple[int, int]:
    """An x between cards is more likely a sign than a joker."""
    return play.all_cards.count(JOKER), len(play.all_cards)


def _declarations(play: qk.Play) -> dict[str, qk.Play]:
    """Return each way to declare the jokers that a play leaves undeclared, by their values."""
    unsaid = play.all_cards.count(JOKER) - len(play.jokers)
    if not 0 < unsaid <= _MOST_OPEN_JOKERS:
        return {}
    return {
        "/".join(DIGITS[value] for value in values): evolve(play, jokers=(*play.jokers, *values))
        for values in itertools.product(range(JOKER), repeat=unsaid)
    }


def _readings(play: Any) -> list[qk.Play]:
    return list(readings(play)) if isinstance(play, str) else [notation.as_play(play)]


def _others(fits: Sequence[tuple[Arguments, qk.Ruling]], chosen: qk.Ruling) -> Message:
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
