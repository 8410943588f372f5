"""Dealing cards to piles that each allow only some of them, every way being equally likely."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from random import Random

from trickrules.napoleon.cards import NO_CARDS, CardSet, cards_in

Story = Sequence[CardSet]
"""The cards that each pile cannot have."""
_Group = tuple[CardSet, tuple[int, ...]]  # cards, and the piles that allow them
_TRIES = 400  # about what counting costs, where so many fail


def placings(
    cards: CardSet, room: Sequence[int], stories: Sequence[Story], rng: Random
) -> Iterator[list[CardSet]]:
    """Endless ways to fill the piles, or none. Any way that fits some story is as likely."""
    plans = [plan for story in stories if (plan := _Plan(cards, room, story)).bound]
    tried, bounds = 0, [plan.bound for plan in plans]
    while plans and tried < _TRIES:
        at = _weighted(bounds, rng) if len(plans) > 1 else 0
        piles = plans[at].tried(rng.random)
        tried += 1
        if piles and not any(plan.fits(piles) for plan in plans[:at]):
            yield piles
    counters = [plan.counter() for plan in plans]
    counts = [ways(0, tuple(room)) for ways in counters]
    while any(counts):
        at = _weighted(counts, rng)
        piles = plans[at].counted(counters[at], rng)
        if not any(plan.fits(piles) for plan in plans[:at]):
            yield piles


class _Plan:
    """One story. Think of a pile as so many places: the choosiest cards take theirs first."""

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

    def _cards(self) -> list[_Group]:
        return [(card.bit, piles) for part, piles in self.groups for card in cards_in(part)]

    def counter(self) -> Callable[[int, tuple[int, ...]], int]:
        """The ways to place the cards from a given one on, in so much room."""
        cards, open_piles = self._cards(), sum(map(bool, self.room))

        @functools.cache
        def ways(at: int, left: tuple[int, ...]) -> int:
            if at == len(cards) or len(cards[at][1]) == open_piles:
                return math.factorial(len(cards) - at)
            return sum(left[it] * ways(at + 1, _less(left, it)) for it in cards[at][1] if left[it])

        return ways

    def counted(self, ways: Callable[[int, tuple[int, ...]], int], rng: Random) -> list[CardSet]:
        left, filled = tuple(self.room), [NO_CARDS] * len(self.room)
        for at, (card, piles) in enumerate(self._cards(), start=1):
            counts = [left[it] and left[it] * ways(at, _less(left, it)) for it in piles]
            pile = piles[_weighted(counts, rng)]
            filled[pile] |= card
            left = _less(left, pile)
        return filled


def _less(room: tuple[int, ...], pile: int) -> tuple[int, ...]:
    return (*room[:pile], room[pile] - 1, *room[pile + 1 :])


def _weighted(weights: Sequence[int], rng: Random) -> int:
    return rng.choices(range(len(weights)), weights)[0]
