"""Finding a deal that fits what one seat has seen. It draws uniformly from the deals that fit."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from random import Random

from attrs import evolve

from trickrules.napoleon.cards import NO_CARDS, Card, CardSet, cards_in, highest, mask_of
from trickrules.napoleon.engine.log import no_deal
from trickrules.napoleon.engine.phases import Conceded
from trickrules.napoleon.engine.public_state import PublicState, Secrets
from trickrules.napoleon.laws import auction, exchange, following, leading, sides
from trickrules.napoleon.laws.leading import Lead
from trickrules.napoleon.laws.special_cards import TrickCards
from trickrules.napoleon.option_values import Stopping
from trickrules.napoleon.placing import Story, placings

Denials = list[tuple[Iterable[int], CardSet]]
"""Piles, and the cards that they cannot have."""
Clue = list[Denials]
"""At least one of these holds."""


def fitting(public: PublicState, seen: Secrets, rng: Random) -> Secrets:
    """Return a deal that fits the cards that were seen and all that was done."""
    clues = Clues(public, seen)
    for piles in clues.layouts(rng):
        if secrets := clues.secrets(piles, rng):
            return secrets
    raise no_deal()


def _known_cards(public: PublicState, seen: Secrets) -> Secrets:
    """Add to the cards that were seen those that everyone was shown."""
    dealt, blind, napoleon = list(seen.dealt), seen.blind, public.napoleon
    if thrown_in := public.stage.thrown_in:
        dealt[thrown_in[0]] = thrown_in[1]
    if ace := auction.shown_ace(public.rules, public.auction):
        had = [hand | played for hand, played in zip(dealt, public.played_by(), strict=True)]
        if any(cards & ace for seat, cards in [*enumerate(had), (None, blind)] if seat != napoleon):
            raise no_deal()
        if napoleon is None:
            blind |= ace
        else:
            dealt[napoleon] |= ace
    discarded = seen.discards | public.setup.shown_discards
    return Secrets.at(public, tuple(dealt), blind, discarded, seen.face_down)


def _follows(public: PublicState) -> Iterator[tuple[int, Card | None, Lead, TrickCards]]:
    """Yield each seat that followed, with its card, and the lead and the trick before that card."""
    for lead, cards in public.tricks_begun():
        for place in range(1, len(cards)):
            then = lead.given(cards[:place]) if lead.set_by else lead
            yield (lead.seat + place) % public.rules.players, cards[place], then, cards[:place]


def denied_in_play(public: PublicState) -> list[CardSet]:
    """Return the cards that each seat has shown it lacks, by the cards that it was seen to play."""
    denied = [NO_CARDS] * public.rules.players
    has_bans = public.rules.bans or public.rules.opening_follow_bans
    for lead, _ in public.tricks_begun():
        if lead.number == 1 or has_bans:
            denied[lead.seat] |= leading.denied_by(lead)
    for seat, card, lead, trick in _follows(public):
        if card:
            banned = following.bans_on(lead, trick) if has_bans else ()
            denied[seat] |= following.denied_by(lead, card, banned)[0]
    return denied


class Clues:
    """What a deal so far shows about the cards that were not seen.

    They lie in piles: each seat's hand, then the blind or the discards, then each face-down card.
    """

    def __init__(self, public: PublicState, seen: Secrets) -> None:
        rules, setup = public.rules, public.setup
        self.public, self.known = public, (known := _known_cards(public, seen))
        face_down = public.face_down_seats()
        piles = [*known.hands(public), known.discards if setup.blind_taken else known.blind]
        laid = dict(seen.face_down)
        piles += [laid[seat].bit if seat in laid else NO_CARDS for seat in face_down]
        self.napoleons = NO_CARDS  # known to have been his, but not where they are now
        if setup.has_discarded and (napoleon := public.napoleon) is not None:
            may_be_down = napoleon in face_down and napoleon not in laid
            if may_be_down or known.discards.bit_count() < rules.blind_size:
                self.napoleons, piles[napoleon] = piles[napoleon], NO_CARDS
        aside = 0 if setup.blind_taken and not setup.has_discarded else rules.blind_size
        sizes = (*public.hand_sizes, aside, *[1] * len(face_down))
        self.placed = piles
        self.room = [size - pile.bit_count() for size, pile in zip(sizes, piles, strict=True)]
        self.unseen = rules.compiled.pack_mask & ~public.played & ~sum(piles)
        self.aside, self.piles = rules.players, range(len(piles))
        self.piles_of = [[seat] for seat in range(rules.players)]
        for pile, seat in enumerate(face_down, start=rules.players + 1):
            self.piles_of[seat].append(pile)

    def layouts(self, rng: Random) -> Iterator[list[CardSet]]:
        """Yield the filled piles endlessly, each way being as likely. There may be no way."""
        if min(self.room) >= 0 and sum(self.room) == self.unseen.bit_count():
            for more in placings(self.unseen, self.room, self.stories(), rng):
                yield [pile | cards for pile, cards in zip(self.placed, more, strict=True)]

    def secrets(self, piles: list[CardSet], rng: Random) -> Secrets | None:
        """Work back from where the cards are to where they were dealt. `None` means try again."""
        public, known = self.public, self.known
        rules, setup, napoleon = public.rules, public.setup, public.napoleon
        dealt = [hand | played for hand, played in zip(piles, public.played_by(), strict=False)]
        aside, *laid = piles[rules.players :]
        face_down = tuple(zip(public.face_down_seats(), map(highest, laid), strict=True))
        for seat, card in face_down:
            dealt[seat] |= card.bit
        if not setup.blind_taken or napoleon is None:
            return Secrets.at(public, tuple(dealt), aside, NO_CARDS, face_down)
        held, blind = dealt[napoleon] | aside, known.blind
        unsure = held & ~known.dealt[napoleon] & ~blind
        wanted = rules.blind_size - blind.bit_count()
        if not 0 <= wanted <= unsure.bit_count():
            raise no_deal()
        if wanted and (called := unsure & exchange.denied_by_call(rules, setup.called)[0]):
            # It must have come from the blind, so fewer deals lead to these piles than to others.
            if rng.random() * unsure.bit_count() >= wanted:
                return None
            blind, unsure, wanted = blind | called, unsure & ~called, wanted - 1
        blind |= mask_of(rng.sample(cards_in(unsure), wanted))
        dealt[napoleon] = held & ~blind
        return Secrets.at(public, tuple(dealt), blind, aside, face_down)

    def stories(self) -> list[Story]:
        """List what each pile cannot have, case by case. A deal fits if it fits any one case."""
        certain: Denials = [*zip(self.piles_of, denied_in_play(self.public), strict=True)]
        clues = [[certain + self._of_napoleon() + self._of_sides()], *self._of_discards()]
        rules = self.public.rules
        if rules.bans or rules.opening_follow_bans or None in self.public.trick:
            clues += self._of_following()
        stories: Iterable[Story] = [(NO_CARDS,) * len(self.piles)]
        for clue in clues:
            stories = dict.fromkeys(itertools.starmap(self._with, itertools.product(stories, clue)))
        return list(stories)

    def _with(self, story: Story, denials: Denials) -> Story:
        denied = list(story)
        for piles, cards in denials:
            if cards := cards & self.unseen:
                for pile in piles:
                    denied[pile] |= cards
        return tuple(denied)

    def _only(self, piles: Iterable[int], cards: CardSet) -> Denials:
        return [(set(self.piles).difference(piles), cards)] if cards else []

    def _side_of(self, seat: int) -> list[int]:
        """List the piles where the called card may be, if this seat counts as its holder."""
        return self.piles_of[seat] + [self.aside] * (seat == self.public.napoleon)

    def _of_napoleon(self) -> Denials:
        rules, setup, napoleon = self.public.rules, self.public.setup, self.public.napoleon
        if napoleon is None:
            return []
        not_dealt, not_in_blind = exchange.denied_by_call(rules, setup.called)
        if self.known.blind.bit_count() == rules.blind_size:
            not_in_blind |= ~self.known.blind
        never_his = not_dealt & not_in_blind
        return [
            *self._only(self._side_of(napoleon), self.napoleons),
            (self.piles_of[napoleon], never_his if setup.blind_taken else not_dealt),
            ([self.aside], never_his | exchange.not_discarded(rules, setup.called)),
        ]

    def _of_sides(self) -> Denials:
        """An early end shows who has the called card, and playing on may show who has not."""
        public, called = self.public, self.public.setup.called
        if called is None or not called.bit & self.unseen:
            return []
        if public.stage.holder is not None:
            return self._only(self._side_of(public.stage.holder), called.bit)
        if public.rules.stop_when_decided is not Stopping.ANNOUNCED or not public.taken:
            return []
        # A result that is certain stays so: only the last chance to stop need be asked.
        done = public.taken[:-1] if public.stage.is_played_out else public.taken
        played = mask_of(card for _, cards, _ in done for card in cards)
        then = evolve(public, taken=done, played=played, trick=())
        seats = range(public.rules.players) if done else ()
        return [(self._side_of(seat), called.bit) for seat in seats if sides.stops(then, seat)]

    def _of_discards(self) -> list[Clue]:
        public, rules, napoleon = self.public, self.public.rules, self.public.napoleon
        if napoleon is None or not public.setup.has_discarded:
            return []
        would_show = exchange.shown_discards(rules, rules.compiled.pack_mask)
        would_show |= rules.compiled.point_mask if isinstance(public.stage, Conceded) else NO_CARDS
        stories = exchange.denied_by_discards(rules, self.known.discards, would_show)
        if len(stories) > 1 and public.played_by()[napoleon] & stories[1][1]:
            stories.pop()
        kept = self.piles_of[napoleon]
        return [[[([self.aside], gone), (kept, not_kept)] for gone, not_kept in stories]]

    def _of_following(self) -> Iterator[Clue]:
        """Yield the clues in face-down cards, and in banned cards that were played as free ones."""
        public, laid = self.public, dict(self.known.face_down)
        since = public.played_by()  # what each seat held at the time, and was later seen to play
        leads = [(lead.seat, lead.number, cards[0]) for lead, cards in public.tricks_begun()]
        for seat, card, lead, trick in _follows(public):
            since[seat] &= ~mask_of(it for by, n, it in leads if by == seat and n < lead.number)
            banned = following.bans_on(lead, trick)
            held = since[seat] | self.known.held[seat] & ~public.played & ~self.unseen
            if card:
                since[seat] &= ~card.bit
                _, if_void = following.denied_by(lead, card, banned)
                yield self._unless_forced(self.piles_of[seat], lead, if_void, held)
                continue
            alike: dict[tuple[CardSet, CardSet], CardSet] = {}
            could = laid[seat].bit if seat in laid else self.unseen & following.face_down(lead)
            for each in cards_in(could):
                denied = following.denied_by(lead, each, banned)
                alike[denied] = alike.get(denied, NO_CARDS) | each.bit
            yield [
                [(self.piles_of[seat][1:], ~cards), ([seat], lacks), *more]
                for (lacks, if_void), cards in alike.items()
                if not lacks & held & ~cards
                for more in self._unless_forced([seat], lead, if_void, held)
            ]

    def _unless_forced(self, piles: list[int], lead: Lead, if_void: CardSet, held: CardSet) -> Clue:
        forces = lead.special.forces[lead.asked]
        if not if_void or held & forces:
            return [[]]
        holding = [self._only(piles, card.bit) for card in cards_in(forces & self.unseen)]
        return holding if held & if_void else [[(piles, if_void)], *holding]
