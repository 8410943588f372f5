"""Finding a deal and shuffles that fit a game's events, for a sample or for a record.

The face-down places form a row, in the order in which they are dealt and drawn. Cards are moved
among them until they fit all that was seen. A card moves only within its pool: the first deck, a
shuffled batch, or a deck into which batches are shuffled. Every such arrangement is equally likely,
so a fair sample is a uniform choice among those that fit.
"""

from __future__ import annotations

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from itertools import islice
from random import Random
from typing import NamedTuple

from trickrules.core.dealing import Deal
from trickrules.core.errors import RulesError
from trickrules.core.i18n import say
from trickrules.qk import events, starts
from trickrules.qk.cards import Card, Row, missing_from, without, write_row
from trickrules.qk.events import Seen
from trickrules.qk.options import Sweep
from trickrules.qk.public_state import PublicState

_SPARE_MOVES, _MOVES_PER_CARD = 20_000, 20  # the hardest games in trials took under 3,000
_STRAY_CHANCE = 0.02
_RELAY_CHANCE = 0.2  # where a card came too late to take the place of the one that is wanted
_HARM = 4  # a need that goes short counts as much as so many tries
_SWAPS_PER_PLACE = 8
_LATELY = 60
_MEMORY = 400  # cards drawn since, after which a card that was shown is settled


class Slip(NamedTuple):
    """One card's stay in the deck."""

    card: Card
    earliest: int  # the first place that was still in the deck when it went there
    batch: int


class _Need:
    """The copies of one rank that a holder was seen to have, and the places that give them."""

    __slots__ = ("deadlines", "gains_before", "loses_before", "places", "short")

    def __init__(self) -> None:
        self.deadlines: list[int] = []  # each copy must come from a place before its deadline
        self.places: list[int] = []
        self.short = self.gains_before = self.loses_before = 0

    def review(self) -> None:
        """Work out how many copies are short, and which places would lessen or worsen that."""
        self.short = self.gains_before = self.loses_before = 0
        for due, deadline in enumerate(self.deadlines, start=1):
            short = due - bisect_left(self.places, deadline)
            if short > self.short:
                self.short, self.gains_before = short, deadline
            if short == self.short:
                self.loses_before = deadline


class Layout:
    """A layout puts a card at each face-down place, and moves cards until every need is met.

    A need belongs to a holder: a seat, or `~place` for a place whose card was seen as it was drawn.

    Attributes:
        slips: What lies at each place.
        drawn: How many places have left the deck.
    """

    def __init__(self, cards: Row, rng: Random) -> None:
        self.slips: list[Slip] = []
        self.drawn = 0
        self._rng = rng
        self._batches = 0
        self._moves_left = _SPARE_MOVES
        self._pools: list[list[int]] = []  # their places, but for those that are settled
        self._pool_of: list[int] = []
        self._holders: dict[int, int] = {}
        self._places: defaultdict[int, list[int]] = defaultdict(list)
        self._needs: defaultdict[tuple[int, Card], _Need] = defaultdict(_Need)
        self._unmet: dict[tuple[int, Card], None] = {}
        self.add(cards, with_deck=False)

    def add(self, cards: Row, *, with_deck: bool) -> None:
        """Put a batch under the deck, and shuffle it on its own or with the deck."""
        slips, end = self.slips, len(self.slips)
        start = self.drawn if with_deck else end
        if start == end:
            self._pools.append([])
        moved = slips[start:] + [Slip(card, start, self._batches) for card in cards]
        self._rng.shuffle(moved)
        slips[start:] = moved
        self._pool_of += [len(self._pools) - 1] * len(cards)
        self._pools[-1] += range(end, len(slips))
        self._batches += 1
        if len(slips) // _MEMORY > end // _MEMORY:
            self._settle(self.drawn - _MEMORY)

    def give(self, place: int, seat: int) -> None:
        """Give a place to a seat, face down."""
        self._holders[place] = seat
        self._places[seat].append(place)
        self._count(place, 1)

    def fix(self, place: int, card: Card) -> bool:
        """Make a place hold the card that was seen there. Return false if no way is found."""
        self.give(place, ~place)
        return self.require(~place, card)

    def release(self, place: int) -> None:
        """Let a card that was seen in the deck move again, because the deck is shuffled."""
        self.slips[place] = self.slips[place]._replace(earliest=self.drawn)
        del self._needs[~place, self.slips[place].card], self._holders[place], self._places[~place]

    def require(self, holder: int, card: Card) -> bool:
        """Make a holder have one more copy of a card. Return false if no way is found."""
        need = self._needs[holder, card]
        need.deadlines.append(self.drawn if holder >= 0 else ~holder + 1)
        self._review(holder, card)
        return self._mend()

    def mix(self) -> None:
        """Swap cards at random wherever all still fits, to undo the bias of the mending."""
        rng, holders = self._rng.random, self._holders
        for pool in self._pools:
            # A seen card can change only for its like, which matters if they came at other times.
            is_mixed = len({self.slips[place].earliest for place in pool}) > 1
            loose = [place for place in pool if is_mixed or holders.get(place, 0) >= 0]
            held = [place for place in loose if place in holders]
            for _ in range(_SWAPS_PER_PLACE * len(held) if len(loose) > 1 else 0):
                one, other = held[int(rng() * len(held))], loose[int(rng() * len(loose))]
                if not self._may_swap(one, other):
                    continue
                if self.slips[one].card is self.slips[other].card or not (
                    self._loss(one) or self._loss(other)
                ):
                    self._swap(one, other)
                elif holders[one] == holders.get(other):
                    self._swap(one, other)
                    if self._unmet:
                        self._swap(one, other)

    def _settle(self, before: int) -> None:
        """Stop moving cards that were shown long ago, so that a long game takes linear time."""
        settled: set[int] = set()
        for key, need in list(self._needs.items()):
            count = bisect_left(need.deadlines, before)
            settled.update(need.places[:count])
            del need.deadlines[:count], need.places[:count]
            need.review()
            if not need.places:
                del self._needs[key]
        for holder in {self._holders[place] for place in settled}:
            self._places[holder] = [it for it in self._places[holder] if it not in settled]
        for pool in {self._pool_of[place] for place in settled}:
            self._pools[pool] = [it for it in self._pools[pool] if it not in settled]

    def _mend(self) -> bool:
        """Bring each missing card to its holder, at the least harm to other needs.

        In the first deck one harmless swap always serves. After shuffles no quick way is certain,
        so places that have been tried count against a swap, until every way out has had its turn.
        """
        rng, slips = self._rng, self.slips
        tried: Counter[object] = Counter()
        self._moves_left += _MOVES_PER_CARD
        while self._unmet and self._moves_left:
            self._moves_left -= 1
            holder, card = rng.choice(list(self._unmet))
            need = self._needs[holder, card]
            mine = self._places[holder]
            mine = mine[: bisect_left(mine, need.gains_before)]
            wanted = [place for place in mine if slips[place].card is not card]
            lately = wanted[-_LATELY - tried.total() :]  # most are mended there, and far sooner
            if not any(self._bring(card, set(mine), it, tried) for it in (lately, wanted)):
                return False
        return not self._unmet

    def _bring(self, card: Card, mine: set[int], wanted: list[int], tried: Counter[object]) -> bool:
        """Swap a card into one of the wanted places. False if none of them can ever have it."""
        rng, slips = self._rng, self.slips
        rng.shuffle(wanted)
        wanted.sort(key=self._loss)
        sources: dict[int, list[int]] = {}
        pairs: list[tuple[int, int]] = []
        for place in wanted:
            if (pool := self._pool_of[place]) not in sources:
                found = [at for at in self._pools[pool] if slips[at].card is card]
                if len({slips[at].earliest for at in found}) == 1:  # a seen card can only stay
                    found = [at for at in found if self._holders.get(at, 0) >= 0]
                rng.shuffle(found)
                sources[pool] = sorted(found, key=self._loss)
            for source in sources[pool]:
                if slips[source].earliest <= place:
                    is_harmless = not (self._loss(place) or self._loss(source))
                    if is_harmless and source not in mine and self._may_swap(place, source):
                        self._swap(place, source)
                        return True
                    pairs.append((place, source))
        if not pairs:
            return False
        useful = [pair for pair in pairs if pair[1] not in mine and self._may_swap(*pair)]
        blocked = [pair for pair in pairs if not self._may_swap(*pair)]
        if useful and rng.random() > (_RELAY_CHANCE if blocked else _STRAY_CHANCE):
            rng.shuffle(useful)
            pair = min(
                useful,
                key=lambda it: _HARM * self._harm(it) + sum([tried[of] for of in self._marks(it)]),
            )
            tried.update(self._marks(pair))
            self._swap(*pair)
        else:  # something else may have to move first
            place = rng.choice(rng.choice(blocked or pairs))
            pool = self._pool_of[place]
            others = [at for at in self._pools[pool] if self._may_swap(place, at)]
            self._swap(place, min(rng.choices(others, k=3), key=self._loss))
        return True

    def _loss(self, place: int) -> bool:
        """Say whether a need would go short without the card at a place."""
        need = self._needs.get((self._holders.get(place), self.slips[place].card))  # type: ignore[arg-type]
        return need is not None and place < need.loses_before

    def _harm(self, pair: tuple[int, int]) -> int:
        place, source = pair
        need = self._needs.get((self._holders.get(source), self.slips[place].card))  # type: ignore[arg-type]
        gain = need is not None and source < need.gains_before
        return self._loss(place) + self._loss(source) - gain

    def _marks(self, pair: tuple[int, int]) -> tuple[object, ...]:
        """Return what a swap tries: its two places, and the holder's share of that pool."""
        return *pair, (self._holders[pair[0]], self._pool_of[pair[0]])

    def _may_swap(self, one: int, other: int) -> bool:
        return self.slips[one].earliest <= other and self.slips[other].earliest <= one

    def _swap(self, one: int, other: int) -> None:
        slips = self.slips
        changed = (one, other) if slips[one].card is not slips[other].card else ()
        for place in changed:
            self._count(place, -1)
        slips[one], slips[other] = slips[other], slips[one]
        for place in changed:
            self._count(place, 1)

    def _count(self, place: int, change: int) -> None:
        if (holder := self._holders.get(place)) is not None:
            card = self.slips[place].card
            need = self._needs[holder, card]
            if change > 0:
                insort(need.places, place)
            else:
                need.places.remove(place)
            if need.deadlines:
                self._review(holder, card)

    def _review(self, holder: int, card: Card) -> None:
        need = self._needs[holder, card]
        need.review()
        if need.short:
            self._unmet[holder, card] = None
        else:
            self._unmet.pop((holder, card), None)


class CardTracker:
    """Keeps what each seat is known to hold, and tells a `Layout` of each card that turns up."""

    def __init__(self, opening: PublicState, rng: Random, deck: Seen = ()) -> None:
        """`deck` is what is known beforehand of the deck, from its top."""
        self._opening, self._rules = opening, opening.rules
        cards: Row = self._rules.pack
        if set_up := opening.set_up:
            cards = without(cards, set_up.aside + (set_up.field.cards if set_up.field else ()))
        self._layout = Layout(cards, rng)
        self._stock = Counter(cards)  # all that has been face down and has not turned up
        self._known: list[Row] = [()] * self._rules.players
        self._blanks = [0] * self._rules.players
        self._sweeps: list[range] = []  # the places that each shuffle put in order
        self._foreseen = dict(enumerate(deck, start=sum(opening.hand_sizes)))
        self._first_deck = {place: card for place, card in self._foreseen.items() if card}
        for place, card in self._first_deck.items():
            self._turn_up(place, card)

    def follow(self, event: events.Event) -> None:
        """Take in one event. Raises `RulesError` if no deal is found that fits it."""
        match event:
            case events.Dealt(seat, cards) | events.Drew(seat, cards):
                for card in cards:
                    self._receive(seat, card)
            case events.Fouled(seat, play):
                self.show(seat, play.all_cards)
            case events.Played(seat, play):
                self._spend(seat, play.all_cards)
            case events.Discarded(seat, cards):
                self._spend(seat, cards)
        if self._rules.sweep is not Sweep.IN_ORDER and (batch := events.swept(event)):
            self._sweep(batch)

    def hand(self, seat: int) -> Row | None:
        """Return a seat's hand, if all of it is known."""
        return None if self._blanks[seat] else self._known[seat]

    def mix(self) -> None:
        """Make the deal a fair sample, and not just one that fits."""
        self._layout.mix()

    def deal(self, *, key: str = "", sort_rest: bool = False) -> Deal:
        """Return a deal that fits. `sort_rest` sorts the cards that the game never reached."""
        opening, slips = self._opening, self._layout.slips

        def lying(places: range, batch: int) -> list[Card]:
            # Cards of later batches took some of these places, and so pushed others further on.
            found = (slips[at] for at in range(places.start, len(slips)))
            return list(islice((slip.card for slip in found if slip.batch <= batch), len(places)))

        row = lying(range(sum(opening.hand_sizes) + opening.deck_size), 0)
        if sort_rest and not self._sweeps:
            reached = max([self._layout.drawn, *(place + 1 for place in self._foreseen)])
            row[reached:] = sorted(row[reached:])
        for place, card in self._first_deck.items():  # a shuffle may have moved those not drawn
            if row[place] is not card:
                free = (at for at in reversed(range(len(row))) if row[at] is card)
                source = next(at for at in free if self._first_deck.get(at) is not card)
                row[place], row[source] = card, row[place]
        cards = iter(row)
        hands = tuple(tuple(islice(cards, size)) for size in opening.hand_sizes)
        shuffles = tuple(tuple(lying(places, n)) for n, places in enumerate(self._sweeps, start=1))
        position = starts.arguments(opening.set_up)
        return Deal(hands, tuple(cards), opening.first, shuffles, key, position)

    def _receive(self, seat: int, card: Card | None) -> None:
        layout = self._layout
        if (place := layout.drawn) < len(layout.slips):  # else it went under in order, face up
            layout.drawn += 1
            if foreseen := self._foreseen.get(place):
                card = foreseen
            elif card:
                self._turn_up(place, card)
            else:
                layout.give(place, seat)
        if card:
            self._known[seat] += (card,)
        else:
            self._blanks[seat] += 1

    def _sweep(self, batch: Row) -> None:
        layout, with_deck = self._layout, self._rules.sweep is Sweep.SHUFFLED_WITH_DECK
        start = layout.drawn if with_deck else len(layout.slips)
        if with_deck:  # what was known of the deck's order holds no longer
            for place in [place for place in self._foreseen if place >= start]:
                if card := self._foreseen.pop(place):
                    layout.release(place)
                    self._stock[card] += 1
        layout.add(batch, with_deck=with_deck)
        self._stock.update(batch)
        self._sweeps.append(range(start, len(layout.slips)))

    def _turn_up(self, place: int, card: Card) -> None:
        self._take(card)
        if not self._layout.fix(place, card):
            raise RulesError(say("qk.error.no_shuffle", card=card))

    def show(self, seat: int, cards: Row) -> None:
        """Record that a seat is seen to hold these cards."""
        new = missing_from(self._known[seat], cards)
        if len(new) > self._blanks[seat]:
            raise RulesError(
                say("qk.error.cannot_hold", cards=write_row(cards), missing=write_row(new))
            )
        for card in new:
            self._take(card)
            if not self._layout.require(seat, card):
                raise RulesError(say("qk.error.no_shuffle", card=card))
        self._blanks[seat] -= len(new)
        self._known[seat] += new

    def _spend(self, seat: int, cards: Row) -> None:
        self.show(seat, cards)
        self._known[seat] = without(self._known[seat], cards)

    def _take(self, card: Card) -> None:
        if not self._stock[card]:
            raise RulesError(
                say("qk.error.one_too_many", card=card, most=self._rules.pack.count(card))
            )
        self._stock[card] -= 1
