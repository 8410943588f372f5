"""Dealing cards to piles that each allow only some of them, every way being equally likely.

Trying at random nearly always does it, and counting the ways does it otherwise: both exactly.
Where there is too much to count, as under a very irregular ban, a long shuffle comes near.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random

from trickrules.napoleon.cards import NO_CARDS, CardSet, cards_in

Story = Sequence[CardSet]
"""One case that may explain what was seen: the cards that each pile then cannot have."""
_Group = tuple[CardSet, tuple[int, ...]]  # cards, and the piles that allow them
_TRIES = 400
_MOST_COUNTS = 20_000
_SHUFFLES = 10  # for each card


class _TooManyError(Exception):
    pass


def placings(
    cards: CardSet, room: Sequence[int], stories: Sequence[Story], rng: Random
) -> Iterator[list[CardSet]]:
    """Yield ways to fill the piles endlessly, if any fits a story. Each is equally likely."""
    plans = [plan for story in stories if (plan := _Plan(cards, room, story)).bound]
    for at, piles in _by_story(plans, rng):
        # A way that fits several stories counts for the first alone.
        if piles and not any(plan.fits(piles) for plan in plans[:at]):
            yield piles


def _by_story(plans: list[_Plan], rng: Random) -> Iterator[tuple[int, list[CardSet] | None]]:
    weights = [plan.bound for plan in plans]
    for _ in range(_TRIES if plans else 0):
        at = _weighted(weights, rng) if len(plans) > 1 else 0
        yield at, plans[at].tried(rng.random)
    weights = [plan.bound if plan.is_possible() else 0 for plan in plans]
    fill = _Plan.shuffled
    with suppress(_TooManyError):
        counts = zip(plans, weights, strict=True)
        weights = [weight and plan.ways(0, tuple(plan.room)) for plan, weight in counts]
        fill = _Plan.counted
    while any(weights):
        at = _weighted(weights, rng)
        yield at, fill(plans[at], rng)


class _Plan:
    """How to fill the piles under one story. The cards that fit the fewest places go first."""

    def __init__(self, cards: CardSet, room: Sequence[int], story: Story) -> None:
        self.room, self.story = room, story
        groups: list[_Group] = [(cards, ())]
        for pile, denied in enumerate(story):
            if room[pile]:
                split = [(part & ~denied, (*piles, pile)) for part, piles in groups]
                split += [(part & denied, piles) for part, piles in groups]
                groups = [group for group in split if group[0]]
        self.groups = sorted(groups, key=lambda group: self._places(group[1]))
        self.most: list[int] = []  # the ways that each group can have, whatever came before it
        for at, (part, piles) in enumerate(self.groups):
            places = self._places(piles)
            for other, its_piles in self.groups[:at]:
                elsewhere = self._places([pile for pile in its_piles if pile not in piles])
                places -= max(0, other.bit_count() - elsewhere)
            self.most.append(math.perm(max(0, places), part.bit_count()))
        self.bound = math.prod(self.most)
        self._counts: dict[tuple[int, ...], int] = {}

    def _places(self, piles: Sequence[int]) -> int:
        return sum([self.room[pile] for pile in piles])

    def fits(self, piles: Sequence[CardSet]) -> bool:
        return not any(pile & denied for pile, denied in zip(piles, self.story, strict=True))

    def tried(self, random: Callable[[], float]) -> list[CardSet] | None:
        """Each card takes a free place at random. That favours ways which leave later cards few
        places, so those are dropped just often enough: each way has the chance `1 / bound`.
        """
        left, filled = list(self.room), [NO_CARDS] * len(self.room)
        for (part, piles), most in zip(self.groups, self.most, strict=True):
            places = sum([left[pile] for pile in piles])
            if random() * most >= math.perm(places, part.bit_count()):
                return None
            for card in cards_in(part):
                place = int(random() * places)
                for pile in piles:
                    if (place := place - left[pile]) < 0:
                        break
                filled[pile] |= card.bit
                left[pile] -= 1
                places -= 1
        return filled

    def is_possible(self) -> bool:
        """Hall's condition: any piles together allow as many cards as they need."""
        piles = [pile for pile, places in enumerate(self.room) if places]
        return all(
            sum(part.bit_count() for part, its in self.groups if not some.isdisjoint(its))
            >= self._places([*some])
            for size in range(1, len(piles) + 1)
            for some in map(set, itertools.combinations(piles, size))
        )

    @cached_property
    def _cards(self) -> list[_Group]:
        return [(card.bit, piles) for part, piles in self.groups for card in cards_in(part)]

    def ways(self, at: int, left: tuple[int, ...]) -> int:
        """Count the ways to place the cards from index `at` on, in the room that is `left`."""
        cards, counts = self._cards, self._counts
        if at == len(cards) or len(cards[at][1]) == len(self.room) - self.room.count(0):
            return math.factorial(len(cards) - at)
        if left not in counts:
            if len(counts) >= _MOST_COUNTS:
                raise _TooManyError
            counts[left] = sum(self._ways_by_pile(at, left))
        return counts[left]

    def _ways_by_pile(self, at: int, left: tuple[int, ...]) -> list[int]:
        piles = self._cards[at][1]
        return [left[it] and left[it] * self.ways(at + 1, _less(left, it)) for it in piles]

    def counted(self, rng: Random) -> list[CardSet]:
        left, filled = tuple(self.room), [NO_CARDS] * len(self.room)
        for at, (card, piles) in enumerate(self._cards):
            pile = piles[_weighted(self._ways_by_pile(at, left), rng)]
            filled[pile] |= card
            left = _less(left, pile)
        return filled

    def shuffled(self, rng: Random) -> list[CardSet]:
        """Put each card in any place that allows it. A card that is displaced does the same."""
        pile_of = [pile for pile, places in enumerate(self.room) for _ in range(places)]
        allowed = {
            card: [place for place, pile in enumerate(pile_of) if pile in piles]
            for card, piles in self._cards
        }
        places = [NO_CARDS] * len(pile_of)

        def put(card: CardSet) -> None:
            while card:
                place = rng.choice(allowed[card])
                places[place], card = card, places[place]

        for card in allowed:
            put(card)
        for place in rng.choices(range(len(places)), k=_SHUFFLES * len(places)):
            card, places[place] = places[place], NO_CARDS
            put(card)
        filled = [NO_CARDS] * len(self.room)
        for pile, card in zip(pile_of, places, strict=True):
            filled[pile] |= card
        return filled


def _less(room: tuple[int, ...], pile: int) -> tuple[int, ...]:
    return (*room[:pile], room[pile] - 1, *room[pile + 1 :])


def _weighted(weights: Sequence[int], rng: Random) -> int:
    return rng.choices(range(len(weights)), weights)[0]
