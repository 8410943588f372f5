"""The engine's answers to what the kernel's tables cannot hold. Each is asked once."""

from __future__ import annotations

from trickrules.analysis.napoleon.book import Book
from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.tricks import slot_of
from trickrules.analysis.napoleon.speeds import Speed
from trickrules.napoleon import State
from trickrules.napoleon.actions import PLAYS
from trickrules.napoleon.book import leading, powers
from trickrules.napoleon.book.leading import Lead, Opening
from trickrules.napoleon.cards import NO_CARDS, SUITS, Card, CardSet, cards_in, mask_of

_SLOTS = (61, 1021, 16381, 262139, 4194301)  # primes


class Answers:
    """`known` is a hash table of questions and answers, which the kernel reads."""

    def __init__(self, book: Book, state: State, speed: Speed) -> None:
        self._book, self._state, self._speed = book, state, speed
        self._count = 0
        self.known = speed.zeros(2 * _SLOTS[0])

    def answer(self, question: int) -> None:
        kinds = {at.WAYS: self._ways, at.WINNER: self._winner}
        answer = kinds[question & 3](question >> 2)
        if 4 * self._count > len(self.known):
            self._make_room()
        self._put(question, answer)

    def _put(self, question: int, answer: int) -> None:
        slot = slot_of(self.known, question)
        self.known[slot], self.known[slot + 1] = question, answer
        self._count += 1

    def _make_room(self) -> None:
        """Move to a larger table; or, from the largest, start again."""
        old, larger = self.known, [slots for slots in _SLOTS if 2 * slots > len(self.known)]
        self.known, self._count = self._speed.zeros(2 * larger[0] if larger else len(old)), 0
        for question, answer in zip(old[::2], old[1::2], strict=True) if larger else ():
            if question:
                self._put(int(question), answer)

    def _ways(self, facts: int) -> int:
        book, card = self._book, self._book.cards[facts & 63]
        opening = Opening(
            book.special, facts >> 6 & 15, self._gone(facts >> 11), facts >> 10 & 1 == 1
        )
        leads = (Lead.of(opening, 0, play) for play in leading.choices(opening, card.bit))
        return sum({1 << book.way(lead) for lead in leads})

    def _winner(self, story: int) -> int:
        lead, cards = self._retold(story)
        return self._book.number[powers.winning(lead.trick(cards, self._state.napoleon))[0]]

    def _gone(self, flags: int) -> CardSet:
        """The watched cards that have been played, from the kernel's flags for those in hands."""
        book = self._book
        watched = cards_in(book.watched & book.special.rules._pack_mask)
        last_first = sorted(watched, key=book.number.__getitem__, reverse=True)
        gone = mask_of(card for place, card in enumerate(last_first) if not flags >> place & 1)
        return gone & ~self._state._secrets.discards

    def _retold(self, story: int) -> tuple[Lead, tuple[Card, ...]]:
        number, seat, way, told = story & 15, story >> 4 & 7, story >> 7 & 31, story >> 12
        cards: tuple[Card, ...] = ()
        while told:
            cards, told = (self._book.cards[(told & 63) - 1], *cards), told >> 6
        return Lead(
            self._book.special, number, NO_CARDS, seat, PLAYS[cards[0]], SUITS[way & 7]
        ), cards
