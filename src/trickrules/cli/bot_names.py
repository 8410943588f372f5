"""Bots as the command names them: `learner:0.5`, one a seat, or `ally=random`."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from trickrules.core.errors import NotationError, RulesError
from trickrules.core.messages import say
from trickrules.core.text import did_you_mean, half_width, keyword, quoted

if TYPE_CHECKING:
    from trickrules.bots import Bot

HELP = (
    "One bot for all, one a seat, or ROLE=BOT for bidder, napoleon, adjutant or ally. Napoleon: "
    "learner[:BOLDNESS] (the default), expert[:SAMPLES], monte-carlo[:SAMPLES]. QK: "
    "club[:REPERTOIRE] (the default), planner[:CARDS|all]. Both: heuristic, random."
)
_COUNT = r"0*[1-9][0-9]{0,8}"


class _Kind(NamedTuple):
    game: str | None
    plain: Bot
    examples: str = ""
    setting: str = "(?!)"  # a pattern for what may follow the colon
    make: Callable[[str], Bot] | None = None


def _kinds() -> dict[str, _Kind]:
    from trickrules import bots

    return {
        "random": _Kind(None, bots.random),
        "heuristic": _Kind(None, bots.heuristic),
        "learner": _Kind(
            "napoleon",
            bots.Learner(),
            "learner:0.5, learner:-1",
            r"[+-]?(1?[0-9](\.[0-9]*)?|\.[0-9]+)",
            lambda text: bots.Learner(boldness=float(text)),
        ),
        "expert": _Kind(
            "napoleon",
            bots.Expert(),
            "expert:20",
            _COUNT,
            lambda text: bots.Expert(samples=int(text)),
        ),
        "monte-carlo": _Kind(
            "napoleon",
            bots.MonteCarlo(),
            "monte-carlo:20",
            _COUNT,
            lambda text: bots.MonteCarlo(samples=int(text)),
        ),
        "club": _Kind(
            "qk",
            bots.ClubPlayer(),
            "club:0.2",
            r"[01]|0?\.[0-9]+|1\.0*",
            lambda text: bots.ClubPlayer(repertoire=float(text)),
        ),
        "planner": _Kind(
            "qk",
            bots.Planner(),
            "planner:4, planner:all",
            f"all|{_COUNT}",
            lambda text: bots.Planner(max_size=None if text == "all" else int(text)),
        ),
    }


def seating(text: str, game: str) -> Bot | list[Bot] | dict[str, Bot]:
    """What `--bots` asks for, as the lab takes it."""
    parts = half_width(text).split(",")
    if all("=" in part for part in parts):
        pairs = (part.split("=", 1) for part in parts)
        return _keyed([(keyword(role), name) for role, name in pairs], game)
    named = [_bot(name, game) for name in parts]
    return named[0] if len(named) == 1 else named


def by_name(text: str, game: str) -> dict[str, Bot]:
    return _keyed([(name.strip(), name) for name in half_width(text).split(",")], game)


def _keyed(pairs: list[tuple[str, str]], game: str) -> dict[str, Bot]:
    keyed: dict[str, Bot] = {}
    for key, name in pairs:
        if key in keyed:
            raise NotationError(say("lab.error.bot_twice", name=quoted(key)))
        keyed[key] = _bot(name, game)
    return keyed


def _bot(text: str, game: str) -> Bot:
    name, colon, setting = half_width(text).strip().lower().partition(":")
    name, kinds = name.replace("_", "-"), _kinds()
    if (kind := kinds.get(name)) is None:
        hint = did_you_mean(name, kinds)
    elif kind.game not in (None, game):
        raise RulesError(say("cli.error.bot_game", name=name, game=game))
    elif not colon:
        return kind.plain
    elif kind.make and re.fullmatch(kind.setting, setting):
        return kind.make(setting)
    else:
        hint = say("lab.error.bot_forms", forms=", ".join(filter(None, [name, kind.examples])))
    raise NotationError(say("cli.error.no_bot", name=quoted(text), hint=hint))
