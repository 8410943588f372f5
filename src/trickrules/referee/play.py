"""The Play tab: a game against bots. The page keeps the game, and is shown only the view."""

from __future__ import annotations

import functools
import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from trickrules.catalog import AnyRules
from trickrules.core.game import GameState
from trickrules.core.i18n import Translator
from trickrules.core.svg import framed
from trickrules.disputes.wording import title
from trickrules.pictures.drawing import table_strips
from trickrules.records.api import dumps, loads, write_record
from trickrules.referee.fields import Data, keypads

if TYPE_CHECKING:
    from trickrules.bots.practice import Practice

_YOU = 0
_TOO_SLOW_OR_WEAK = ("expert", "random")
_loaded = functools.lru_cache(maxsize=1)(functools.partial(loads, expect=GameState))


def levels(tr: Translator, *, rules: AnyRules) -> Data:
    from trickrules.bots import practice  # the page starts sooner without the bots

    names = [name for name in practice.levels(rules) if name not in _TOO_SLOW_OR_WEAK]
    return {"levels": [[name, tr(f"referee.play.level.{name}")] for name in names]}


def deal(tr: Translator, *, rules: AnyRules) -> Data:
    return {"game": dumps(rules.deal(first=random.randrange(rules.players)))}


def play(
    tr: Translator, *, game: str, level: str, taps: Sequence[str] = (), step: str = ""
) -> Data:
    """Show the game after the taps so far, and after a `step`: `bot`, `undo`, `hint` or `why`."""
    from trickrules.bots import hints, practice

    now, note = practice.Practice(_loaded(game), _YOU, level), ""
    players = range(1, now.state.rules.players)
    names = [tr("referee.play.you"), *(tr("referee.play.bot", n=seat) for seat in players)]
    tr = Translator(tr.lang, names)
    if step == "why":
        *taps, refused = taps
        card = next(it for it in now.view.hand if str(it) == refused)
        note = tr.render(practice.why_closed(now.view.draft().add(*taps), card))
    elif step == "hint":
        note = hints.hint(now.view, level=level).explain(tr.lang, names=names)
    elif step == "undo":
        now, taps = now.undo() or now, ()
    elif step == "bot" and now.is_bots_turn:
        now = now.let_bot_move()
    elif action := now.view.draft().add(*taps).action:
        now, taps = now.apply(action), ()
    return {
        "game": dumps(now.state),
        "taps": list(taps),
        "note": note,
        **_table(now, tr, names),
        **_keys(now, taps, tr),
    }


def _table(now: Practice, tr: Translator, names: list[str]) -> Data:
    view: Any = now.view
    log = [
        " ".join(event.explain(tr.lang, names=names) for event in events)
        for events in view.events_by_action()
    ]
    # The player's own cards are the keys, so the picture leaves them out.
    others = getattr(view, "known_cards", [()] * view.rules.players)[1:]
    return {
        "title": title(view.rules, tr),
        "picture": framed(table_strips(view, tr, hands=[(), *others]), tr.lang),
        "log": log[1:],
        "result": view.result and view.result.explain(tr.lang, names=names),
        "is_bots_turn": now.is_bots_turn,
        "can_undo": any(seat == _YOU for seat, _ in now.state.actions),
        "record": write_record(now.state, names=names) if view.is_over else None,
    }


def _keys(now: Practice, taps: Sequence[str], tr: Translator) -> Data:
    """List the hand, the other taps that are open, and what the player is asked to do."""
    view: Any = now.view
    draft, rules, words = view.draft(), view.rules, []
    for tap in taps:
        longer = draft.add(tap)
        words.append(draft.labels(tr.lang)[tap])
        draft = longer
    faces = {
        key["text"]: key
        for keypad in keypads(rules, tr).values()
        for keys in (keypad["always"], *(group["keys"] for group in keypad["groups"]))
        for key in keys
    }
    labels = draft.labels(tr.lang)
    laid = Counter(map(_card_of, taps))
    hand = []
    for card in map(str, view.hand):
        uses = [[tap, label] for tap, label in labels.items() if _card_of(tap) == card]
        hand.append({"key": faces[card], "taps": uses, "is_laid": laid[card] > 0})
        laid[card] -= 1
    number = getattr(draft, "number", None)
    prompt = f"referee.play.prompt.{rules.game}.{view.phase}"
    return {
        "hand": hand,
        "others": [it for it in labels.items() if _card_of(it[0]) not in map(str, view.hand)],
        "laid": " ".join(words) + (f" ({number})" if number else ""),
        "prompt": tr(prompt, n=getattr(rules, "blind_size", 0)) if view.is_my_turn else "",
    }


def _card_of(tap: str) -> str:
    return tap.partition("=")[0]  # a QK joker is tapped as X=7


JOBS: dict[str, Callable[..., Data]] = {"levels": levels, "deal": deal, "play": play}
