"""A game between one person and bots, for `trickrules play` and the page's Play tab."""

from __future__ import annotations

from random import Random
from typing import Any

from attrs import evolve, frozen

from trickrules import napoleon, qk
from trickrules.bots.napoleon.lookahead import Expert
from trickrules.bots.players import Bot, heuristic, random
from trickrules.bots.qk.club import ClubPlayer
from trickrules.bots.qk.planner import Planner
from trickrules.core.checks import did_you_mean
from trickrules.core.draft import Draft
from trickrules.core.errors import NotationError
from trickrules.core.game import GameRules, GameState, GameView
from trickrules.core.i18n import Message, say
from trickrules.core.text import keyword, quoted

_MOST_ACTIONS = 2_000  # a QK game can go on for ever


def levels(rules: GameRules) -> dict[str, Bot]:
    """Return the bots by name, with the default first. QK's differ in the numbers they know."""
    if not isinstance(rules, qk.Rules):
        return {"heuristic": heuristic, "expert": Expert(), "random": random}
    bots: dict[str, Bot] = {"regular": Planner(max_size=4), "club": ClubPlayer(), "random": random}
    # Where few numbers may be played, those of two cards are too few to go out with.
    is_plain = rules.primes == "all" and rules.composites_only == "off"
    return {"beginner": Planner(max_size=2), **bots} if is_plain else bots


def bot_at(level: str | None, rules: GameRules) -> Bot:
    """Return the bot that a level names, or the default."""
    bots = levels(rules)
    name = next(iter(bots)) if level is None else keyword(str(level))
    if name not in bots:
        facts = {"levels": ", ".join(bots), "hint": did_you_mean(name, bots)}
        raise NotationError(say("bots.error.level", name=quoted(level), **facts))
    return bots[name]


@frozen
class Practice:
    """A game in which a person has one seat, and bots of one level have the others."""

    state: GameState
    seat: int
    level: str | None = None

    @property
    def view(self) -> GameView:
        return self.state.view(self.seat)

    @property
    def is_bots_turn(self) -> bool:
        return self.state.to_act not in (None, self.seat)

    def apply(self, action: Any) -> Practice:
        """Make the person's move."""
        return evolve(self, state=self.state.apply(action, seat=self.seat))

    def let_bot_move(self) -> Practice:
        """Let a bot make one move for the seat to act, which may be the person's."""
        view = self.state.view(self.state.to_act)
        action = bot_at(self.level, view.rules)(view, rng_for(view))
        return evolve(self, state=self.state.apply(action))

    def undo(self) -> Practice | None:
        """Go back to just before the person's last move, or return `None` if there was none."""
        own = [n for n, (seat, _) in enumerate(self.state.actions) if seat == self.seat]
        return evolve(self, state=self.state.at(own[-1])) if own else None


def bots_game(rules: GameRules, seed: int) -> GameState:
    """Let `heuristic` play a deal from every seat."""
    state: GameState = rules.deal(seed)
    rng = Random(seed)
    while not state.is_over and state.action_count < _MOST_ACTIONS:
        state = state.apply(heuristic(state.view(state.to_act), rng))
    return state


def rng_for(view: GameView) -> Random:
    """Seed a bot from its view alone, so that it does the same after an undo or a reload."""
    return Random(f"{view.action_count} {' '.join(map(str, view.hand))}")


def why_closed(draft: Draft, card: Any) -> Message:
    """Say why a card of the hand cannot be tapped now, without telling what is prime."""
    view = draft.view
    if isinstance(view, qk.View):
        if not view.is_my_turn:
            return view.judge(qk.Pass()).as_message()
        if view.field and "=" not in draft.tapped:
            return say("bots.closed.too_weak", start=f"{draft.text}{card}", field=view.field)
        return say("bots.closed.no_play", start=f"{draft.text}{card}")
    assert isinstance(view, napoleon.View)
    action: napoleon.Action = napoleon.Play(card)
    if view.is_my_turn and view.phase == "call":
        action = napoleon.Call(card)
    elif view.is_my_turn and view.phase == "exchange":
        others = [it for it in view.hand if str(it) in (*draft.tapped, *draft.taps)]
        action = napoleon.Discard([card, *others][: view.rules.blind_size])
    ruling = view.judge(action)
    return say("bots.closed.unfinished") if ruling.is_legal else ruling.as_message()
