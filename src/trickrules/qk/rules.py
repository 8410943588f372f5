"""The front door of QK: options, deals, and questions without a whole game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from attrs import frozen

from trickrules.core.dealing import Deal, Seed, checked_seat, left_over, one_hand_each, shuffled
from trickrules.core.errors import RulesError
from trickrules.core.game import GameRules
from trickrules.core.text import flag, whole
from trickrules.qk import referee, search
from trickrules.qk.actions import Action, Play, as_play, parse_action
from trickrules.qk.cards import JOKER, Cards, Row, as_row
from trickrules.qk.options import Options
from trickrules.qk.referee import Situation
from trickrules.qk.ruling import Ruling
from trickrules.qk.state import State


@frozen(kw_only=True, slots=False, repr=False)
class Rules(Options, GameRules):
    """The rules of a QK table. Each option is an attribute, and `Rules()` is the preset `qk`."""

    @property
    def pack(self) -> Row:
        """The cards in use, in order."""
        return self._pack

    def deal(self, seed: Seed = None, *, first: int = 0) -> State:
        """A shuffled start, with `first` to lead. A seed always gives the same deal."""
        cards, size = tuple(shuffled(self._pack, seed)), self.hand_size
        hands = tuple(cards[seat * size : (seat + 1) * size] for seat in range(self.players))
        first = checked_seat("first", first, self.players)
        return State._begun(self, Deal(hands, cards[self.players * size :], first))

    def start(self, hands: Iterable[Cards], rest: Cards | None = None, *, first: int = 0) -> State:
        """A given start. Hands may differ in size.

        `rest` is the deck from its top. Cards that it leaves out follow in order.
        """
        rows = tuple(map(as_row, one_hand_each(hands, self.players)))
        if not all(rows):
            raise RulesError(f"Seat {rows.index(())} has no cards.")
        deck = () if rest is None else as_row(rest)
        deck += tuple(left_over(self._pack, [card for row in (*rows, deck) for card in row]))
        return State._begun(self, Deal(rows, deck, checked_seat("first", first, self.players)))

    def parse_action(self, text: str) -> Action:
        """The action that a text such as `draw` or `KQ=2^5*4A` stands for."""
        return parse_action(text)

    def judge_play(
        self,
        play: Play | str,
        *,
        field: Play | str | None = None,
        hand: Cards | None = None,
        revolution: bool | None = None,
        locked: bool = False,
        deck_size: int | None = None,
    ) -> Ruling:
        """The ruling on a play, from what is on the table.

        Args:
            play: The play, or its text.
            field: The play to beat.
            hand: The player's cards. Without it he is taken to hold the play, and more.
            revolution: Whether smaller is stronger. By default, as at the start of a game.
            locked: Whether the twin lock is on. It counts only under `twin_lock`.
            deck_size: How many cards the deck has, for the shortfall of a penalty.
        """
        play = as_play(play)
        held = None if hand is None else as_row(hand)
        if deck_size is not None:
            whole("deck_size", deck_size, 0)
        if not self.jokers and JOKER in play.all_cards:
            raise RulesError("X is not in the pack under these rules.")
        finding = referee.find(self, play, self._situation(field, revolution, locked), held)
        return referee.ruling_on(self, finding, play, deck_size)

    def _situation(self, field: object, revolution: bool | None, locked: bool) -> Situation:
        top = None if field is None or field == "" else as_play(field)
        if top is not None and top.number is None:
            raise RulesError(
                f"{top} cannot be the field: declare its jokers. "
                "The strongest joker clears the field, so nothing is played on it."
            )
        flipped = self.start_in_revolution if revolution is None else flag("revolution", revolution)
        return Situation(top, flipped, flag("locked", locked) and self.twin_lock)
