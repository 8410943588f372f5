"""Choosing among the plays that a text may mean. A question may choose; a game never does."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve

from trickrules import qk
from trickrules.core.errors import RulesError
from trickrules.core.messages import Message, joined, say
from trickrules.qk.actions import DIGITS
from trickrules.qk.book.spellings import MISFITS, readings
from trickrules.qk.cards import JOKER, as_row, missing_from
from trickrules.qk.notation import as_play

_MOST_TRIED = 256  # pairs of a play and a field, once those of the wrong size are left out
_MOST_NAMED = 4
_MOST_OPEN_JOKERS = 2


def fitting(rules: qk.Rules, told: dict[str, Any]) -> tuple[dict[str, Any], list[Message]]:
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


def declarations(play: qk.Play) -> dict[str, qk.Play]:
    """Each way to declare the jokers that a play leaves undeclared, by their values."""
    unsaid = play.all_cards.count(JOKER) - len(play.jokers)
    if not 0 < unsaid <= _MOST_OPEN_JOKERS:
        return {}
    return {
        "/".join(DIGITS[value] for value in values): evolve(play, jokers=(*play.jokers, *values))
        for values in itertools.product(range(JOKER), repeat=unsaid)
    }


def _readings(play: Any) -> list[qk.Play]:
    return list(readings(play)) if isinstance(play, str) else [as_play(play)]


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
