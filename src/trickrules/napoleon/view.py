"""A deal of Napoleon as one seat knows it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Self

from trickrules.core.game import SPECTATOR, GameView, checked_rng
from trickrules.core.history import Log, entries, logged, with_seat
from trickrules.core.ruling import Ruling
from trickrules.napoleon import events
from trickrules.napoleon.actions import Action
from trickrules.napoleon.book import call, discards, sides
from trickrules.napoleon.book.sides import Role
from trickrules.napoleon.cards import NO_CARDS, Card, CardSet, cards_in, mask_of
from trickrules.napoleon.draft import Draft
from trickrules.napoleon.engine import bidding
from trickrules.napoleon.engine.log import check_shown, checked_actor, moves_of, stage_of
from trickrules.napoleon.engine.standpoint import Standpoint
from trickrules.napoleon.engine.table import CALL, Move, Secrets, Table
from trickrules.napoleon.notation import as_action

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules
    from trickrules.napoleon.state import State


class View(Standpoint, GameView):
    """What one seat knows of a deal of Napoleon. Get one from `State.view`."""

    __slots__ = ("_blind", "_dealt", "_discards", "_laid", "_seat")

    def __init__(
        self,
        table: Table,
        log: Log[Move],
        seat: int | None,
        dealt: CardSet,
        blind: CardSet,
        discards: CardSet,
        laid: Card | None = None,
    ) -> None:
        self._table = table
        self._log = log
        self._seat = seat
        # All that this seat alone has seen. Only Napoleon has a blind and discards.
        self._dealt = dealt
        self._blind = blind
        self._discards = discards
        self._laid = laid  # face down, in this trick
        is_his_turn = seat == table.to_act
        self._bare_plays = table.stage.bare_plays(self._hand) if is_his_turn else NO_CARDS

    @property
    def seat(self) -> int | None:
        """Whose view this is. `None` is a spectator."""
        return self._seat

    @property
    def hand(self) -> tuple[Card, ...]:
        """The seat's cards, sorted. A spectator has none."""
        return cards_in(self._hand)

    @property
    def blind(self) -> tuple[Card, ...]:
        """The blind as it was dealt, if this seat has seen it. Otherwise empty."""
        return cards_in(self._blind | self._table.setup.shown_blind)

    @property
    def discards(self) -> tuple[Card, ...]:
        """Those of Napoleon's discards that this seat knows."""
        return cards_in(self._discards | self._table.known_discards)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards whose place this seat does not know, sorted.

        A card of a shown blind is among them again, if Napoleon may have discarded it unseen.
        """
        table, rules = self._table, self.rules
        discarded = self._discards | table.known_discards
        placed = self._dealt | self._blind | discarded | table.played
        if not table.setup.has_discarded or discarded.bit_count() == rules.blind_size:
            placed |= table.setup.shown_blind
        else:
            placed |= table.setup.shown_blind & discards.shown(rules, rules._pack_mask)
        if thrown_in := table.stage.thrown_in:
            placed |= thrown_in[1]
        return cards_in(rules._pack_mask & ~placed)

    @property
    def adjutant(self) -> int | None:
        """The adjutant's seat, if there is one and this seat knows it."""
        holder = self._called_seat
        return None if holder == self.napoleon else holder

    @property
    def is_alone(self) -> bool | None:
        """Whether Napoleon has no adjutant, or `None` if this seat cannot know."""
        if (holder := self._called_seat) is not None:
            return holder == self.napoleon
        # He is not alone if the card was neither dealt to him nor in the blind.
        not_dealt, not_in_blind = call.denied_by(self.rules, self.called)
        knows_hand = not_dealt or self._seat == self.napoleon
        knows_blind = not_in_blind or self.blind or not self.rules.blind_size
        return False if self.called and knows_hand and knows_blind else None

    @property
    def role(self) -> Role | None:
        """This seat's role. `None` for a spectator, and until it is settled."""
        if self._seat is None:
            return None
        if self._seat == self.napoleon:
            return Role.NAPOLEON
        if self.called is None:
            return None
        return Role.ADJUTANT if self.called._bit & self._dealt else Role.ALLY

    def legal_actions(self) -> Sequence[Action]:
        """Every legal action of this seat, in a fixed order.

        Only a free auction has any out of turn. Resigning is never listed.
        """
        return self._legal(None)

    def judge(self, action: Action | Card | str) -> Ruling:
        """The ruling on an action by this seat: the same as the state gives."""
        seat = SPECTATOR if self._seat is None else self._seat
        return self._table.judge(self._own, as_action(action, self._cards_named), seat)

    def draft(self) -> Draft:
        """An empty draft: an action of this seat, to be made tap by tap."""
        return Draft._begun(self)

    def sample(self, rng: Random) -> State:
        """A whole state that this seat cannot tell from the real one.

        Every deal that fits is equally likely, taken with each discard that fits it. Only the
        rules count as evidence: not what a sensible player would have bid or played. Where the
        deals are both rare and too many to count, as under a very irregular `Ban`, they are only
        nearly so.
        """
        from trickrules.napoleon.hidden.sampling import sample

        return sample(self, checked_rng(rng))

    @property
    def _hand(self) -> CardSet:
        hand = (self._dealt | self._blind) & ~self._discards & ~self._table.played
        return hand & ~self._laid._bit if self._laid else hand

    @property
    def _called_seat(self) -> int | None:
        if self.called and self.called._bit & (self._dealt | self._blind):
            return self._seat
        return sides.shown_holder(self._table)

    @property
    def _own(self) -> CardSet:
        hand, table = self._hand, self._table
        return call.barred(table.rules, hand, self._discards) if table.stage.phase is CALL else hand

    def _choices(self, seat: int | None) -> Sequence[Action]:
        table, seat = self._table, self._seat
        if seat is None:
            return ()
        if seat == table.to_act:
            return table.stage.choices(table, self._own)
        return table.stage.choices_out_of_turn(table, seat, self._own)

    def _hand_to_act(self) -> CardSet:
        return self._hand if self._is_my_turn else NO_CARDS

    def _holders(self) -> Iterable[int | None]:
        if (holder := self._called_seat) is not None:
            return [holder]
        lacking = {self._seat, self.napoleon if self.is_alone is False else None}
        return [seat for seat in range(self.rules.players) if seat not in lacking]

    def _seen(self) -> Secrets:
        seats, blind = range(self.rules.players), self._blind | self._table.setup.shown_blind
        dealt = tuple([self._dealt if seat == self._seat else NO_CARDS for seat in seats])
        laid = ((self._seat, self._laid),) if self._laid and self._seat is not None else ()
        return Secrets.at(self._table, dealt, blind, self._discards, laid)

    def _story(self) -> tuple[Any, ...]:
        moves = tuple(move for _, move in entries(self._log))
        secrets = self._dealt, self._blind | self._table.setup.shown_blind, self._discards
        return self.rules, self._seat, self.first, moves, *secrets, *filter(None, [self._laid])

    @classmethod
    def _retold(cls, *story: Any) -> Self:
        rules, seat, first, moves, dealt, blind, discarded, *laid = story
        table = bidding.laid(rules, first, blind)
        log: Log[Move] = None
        seen = cls(table, log, seat, dealt, blind, discarded)._seen()
        for by, move in map(with_seat, moves):
            actor = checked_actor(table, move, by)
            check_shown(table, actor, move)
            log = logged(log, actor, move, table.to_act)
            table = stage_of(table, move).after(table, actor, move, seen)
        if seat is None or seat != table.napoleon or not table.setup.blind_taken:
            blind = discarded = NO_CARDS
        face_down = laid[-1] if laid and seat in table.face_down_seats() else None
        return cls(table, log, seat, dealt, blind, discarded, face_down)

    @classmethod
    def _from_events(cls, rules: Rules, seat: int | None, first: int, told: Sequence[Any]) -> Self:
        def seen(kind: type[Any], by: int | None = None) -> CardSet:
            found = [it for it in told if type(it) is kind and (by is None or it.seat == by)]
            return mask_of(card for event in found for card in event.cards if card)

        dealt = NO_CARDS if seat is None else seen(events.Dealt, by=seat)
        secrets = dealt, seen(events.BlindTaken) or seen(events.BlindOpened), seen(events.Discarded)
        laid = [it.card for it in told if type(it) is events.PlayedFaceDown and it.seat == seat]
        return cls._retold(rules, seat, first, moves_of(rules, told), *secrets, *laid)
