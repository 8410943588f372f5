"""The phase `play`: leading to a trick, and following."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import evolve

from trickrules.core.ruling import Ruling
from trickrules.napoleon import events
from trickrules.napoleon.actions import PLAYS, Play
from trickrules.napoleon.book import following, leading, powers, sides, stopping
from trickrules.napoleon.book.leading import Lead, Opening
from trickrules.napoleon.book.open_trick import OpenTrick
from trickrules.napoleon.cards import NO_CARDS, CardSet, cards_in
from trickrules.napoleon.engine.ending import PLAYED_OUT, Stopped, turning
from trickrules.napoleon.engine.table import PLAY, FaceDown, Secrets, Showing, Stage, Table
from trickrules.napoleon.events import Event
from trickrules.napoleon.options.values import Stopping


class _Playing(Stage[Play]):
    __slots__ = ()
    phase, takes = PLAY, (Play,)

    def kept(self, secrets: Secrets, after: Table, seat: int, action: Play) -> Secrets:
        return secrets

    def events(
        self, before: Table, after: Table, seat: int, move: Play, seen: Secrets
    ) -> Iterator[Event]:
        yield events.Played(seat, move)
        if len(after.trick) == 1 and (lead := after.stage.lead) and lead.order and lead.wanted:
            yield events.Ordered(seat, lead.order, lead.wanted)


class Leading(Opening, _Playing):
    __slots__ = ()

    bare_plays = leading.bare_plays

    def playable_at(self, table: Table, hand: CardSet) -> CardSet:
        return leading.playable(self, hand)

    def choices(self, table: Table, own: CardSet) -> Sequence[Play]:
        return leading.choices(self, own)

    def refusal(self, table: Table, seat: int, own: CardSet, action: Play) -> Ruling | None:
        return leading.refusal(self, action, own)

    def approval(self, table: Table, seat: int, own: CardSet, action: Play) -> Ruling:
        return leading.approval(self, action, own)

    def after(self, table: Table, seat: int, move: Play, secrets: Secrets) -> Table:
        rules, auction, setup, card = table.rules, table.auction, table.setup, move.card
        kind = Following if self.special.is_plain else Watching
        stage, to_act = kind.of(self, seat, move), (seat + 1) % rules.players
        played = table.played | card._bit
        return Table(rules, stage, to_act, auction, setup, table.taken, played, (card,))


class Following(Lead, _Playing):
    __slots__ = ()

    bare_plays = following.by_suit

    @property
    def lead(self) -> Lead:
        return self

    def playable_at(self, table: Table, hand: CardSet) -> CardSet:
        return self.bare_plays(hand) or following.playable(self, hand, table.trick)

    def choices(self, table: Table, own: CardSet) -> Sequence[Play]:
        return tuple([PLAYS[card] for card in cards_in(self.playable_at(table, own))])

    def refusal(self, table: Table, seat: int, own: CardSet, action: Play) -> Ruling | None:
        return following.refusal(self, action, own, table.trick)

    def approval(self, table: Table, seat: int, own: CardSet, action: Play) -> Ruling:
        return following.approval(self, action.card, own, table.trick)

    def after(self, table: Table, seat: int, move: Play, secrets: Secrets) -> Table:
        rules, auction, setup = table.rules, table.auction, table.setup
        cards, played = table.trick + (move.card,), table.played | move.card._bit
        if (to_act := (seat + 1) % rules.players) != self.seat:
            return Table(rules, self, to_act, auction, setup, table.taken, played, cards)
        mask = played ^ self.played  # quicker than `self.trick`, which works it out
        trick = OpenTrick(
            self.special, cards, mask, self.seat, self.asked, self.number, self.napoleon
        )
        card, _ = powers.winning(trick)
        winner = (self.seat + cards.index(card)) % rules.players
        taken = table.taken + ((self, cards, winner),)
        if self.number == rules.cards_per_hand:
            return Table(rules, PLAYED_OUT, None, auction, setup, taken, played)
        napoleon = self.napoleon
        stage = Leading(self.special, self.number + 1, played, winner == napoleon, winner, napoleon)
        return Table(rules, stage, winner, auction, setup, taken, played)


class Watching(Following):
    """Following where each card may change what comes next: see `SpecialCards.is_plain`."""

    __slots__ = ()

    def bare_plays(self, hand: CardSet) -> CardSet:
        return NO_CARDS

    def public(self, table: Table, seat: int, action: Play, secrets: Secrets) -> _Follow:
        if len(table.trick) + 1 < table.rules.players:
            return FaceDown() if action.card._bit & following.face_down(self) else action
        move = Showing(action, secrets.unturned)
        if table.rules.stop_when_decided is Stopping.ANNOUNCED:
            after, holder = (
                self.after(table, seat, move, secrets),
                sides.holder(table, secrets.dealt),
            )
            if after.stage.phase is PLAY and stopping.stops(after, holder):
                return evolve(move, holder=holder)
        return move if move.turned else action

    def after(self, table: Table, seat: int, move: _Follow, secrets: Secrets) -> Table:
        rules, holder = table.rules, None
        if isinstance(move, FaceDown):
            return evolve(table, to_act=(seat + 1) % rules.players, trick=(*table.trick, None))
        if isinstance(move, Showing):
            assert isinstance(move.action, Play)
            table, holder, move = table.with_turned(move.turned), move.holder, move.action
        lead = self.given((*table.trick, move.card))
        after = Following.after(lead, table, seat, move, secrets)
        if after.trick or after.stage.phase is not PLAY:
            return after
        if rules.stop_when_decided is Stopping.PUBLIC:
            holder = stopping.public_holder(after)
        if holder is not None and stopping.stops(after, holder):
            return evolve(after, stage=Stopped(holder), to_act=None)
        return after

    def kept(self, secrets: Secrets, after: Table, seat: int, action: Play) -> Secrets:
        if after.trick and after.trick[-1] is None:
            return evolve(secrets, face_down=(*secrets.face_down, (seat, action.card)))
        return evolve(secrets, face_down=()) if secrets.face_down and not after.trick else secrets

    def events(
        self, before: Table, after: Table, seat: int, move: _Follow, seen: Secrets
    ) -> Iterator[Event]:
        if isinstance(move, FaceDown):
            yield events.PlayedFaceDown(seat, move.card)
        elif isinstance(move, Showing):
            assert isinstance(move.action, Play)
            yield events.Played(seat, move.action)
            yield from turning(before, move)
        else:
            yield events.Played(seat, move)


_Follow = Play | FaceDown | Showing
