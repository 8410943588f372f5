"""The phase `play`: leading to a trick, and following."""

from collections.abc import Iterator, Sequence

from trickrules.core.ruling import Ruling
from trickrules.napoleon import events
from trickrules.napoleon.actions import PLAYS, Play
from trickrules.napoleon.book import following, leading, powers
from trickrules.napoleon.book.leading import Lead, Opening
from trickrules.napoleon.book.open_trick import OpenTrick
from trickrules.napoleon.cards import CardSet, cards_in
from trickrules.napoleon.engine.ending import PLAYED_OUT
from trickrules.napoleon.engine.table import PLAY, Secrets, Stage, Table
from trickrules.napoleon.events import Event


class _Playing(Stage[Play]):
    __slots__ = ()
    phase, takes = PLAY, (Play,)

    def kept(self, secrets: Secrets, after: Table, action: Play) -> Secrets:
        return secrets

    def events(self, after: Table, seat: int, move: Play, seen: Secrets) -> Iterator[Event]:
        yield events.Played(seat, move)
        if len(after.trick) == 1 and (lead := after.stage.lead) and lead.order and lead.wanted:
            yield events.Ordered(seat, lead.order, lead.wanted)


class Leading(Opening, _Playing):
    __slots__ = ()

    playable, bare_plays = leading.playable, leading.bare_plays

    def choices(self, table: Table, own: CardSet) -> Sequence[Play]:
        return leading.choices(self, own)

    def refusal(self, table: Table, own: CardSet, action: Play) -> Ruling | None:
        return leading.refusal(self, action, own)

    def approval(self, table: Table, own: CardSet, action: Play) -> Ruling:
        return leading.approval(self, action, own)

    def after(self, table: Table, seat: int, move: Play, secrets: Secrets) -> Table:
        rules, auction, setup, card = table.rules, table.auction, table.setup, move.card
        stage, to_act = Following.of(self, seat, move), (seat + 1) % rules.players
        played = table.played | card.bit
        return Table(rules, stage, to_act, auction, setup, table.taken, played, (card,))


class Following(Lead, _Playing):
    __slots__ = ()

    playable = bare_plays = following.playable

    @property
    def lead(self) -> Lead:
        return self

    def choices(self, table: Table, own: CardSet) -> Sequence[Play]:
        return tuple([PLAYS[card] for card in cards_in(self.playable(own))])

    def refusal(self, table: Table, own: CardSet, action: Play) -> Ruling | None:
        return following.refusal(self, action, own)

    def approval(self, table: Table, own: CardSet, action: Play) -> Ruling:
        return following.approval(self, action.card, own)

    def after(self, table: Table, seat: int, move: Play, secrets: Secrets) -> Table:
        rules, auction, setup = table.rules, table.auction, table.setup
        cards, played = table.trick + (move.card,), table.played | move.card.bit
        if (to_act := (seat + 1) % rules.players) != self.seat:
            return Table(rules, self, to_act, auction, setup, table.taken, played, cards)
        mask = played ^ self.played  # quicker than `self.trick`, which works it out
        trick = OpenTrick(
            self.special, cards, mask, self.seat, self.asked, self.number, auction.bidder
        )
        card, _ = powers.winning(trick)
        winner = (self.seat + cards.index(card)) % rules.players
        taken = table.taken + ((self, cards, winner),)
        if self.number == rules.cards_per_hand:
            return Table(rules, PLAYED_OUT, None, auction, setup, taken, played)
        stage = Leading(self.special, self.number + 1, played, winner == auction.bidder)
        return Table(rules, stage, winner, auction, setup, taken, played)
