"""The engine's answers to what the kernel's tables cannot hold. Each is asked once."""

from __future__ import annotations

from trickrules.analysis.napoleon.book import ASKED, Book
from trickrules.analysis.napoleon.kernel.tricks import slot_of
from trickrules.analysis.napoleon.speeds import Speed
from trickrules.napoleon import State, Stopping
from trickrules.napoleon.actions import PLAYS
from trickrules.napoleon.book import following, leading, powers, stopping
from trickrules.napoleon.book.leading import Lead, Opening
from trickrules.napoleon.cards import NO_CARDS, Card, CardSet, cards_in, mask_of

_SLOTS = (61, 1021, 16381, 262139, 4194301)  # primes


class Answers:
    """`known` is a hash table of questions and answers, which the kernel reads."""

    def __init__(self, book: Book, state: State, speed: Speed) -> None:
        self._book, self._state, self._speed = book, state, speed
        assert state.napoleon is not None
        self._napoleon, self._count = state.napoleon, 0
        self.known = speed.zeros(2 * _SLOTS[0])

    def answer(self, question: int) -> None:
        kinds = self._ways, self._winner, self._banned, self._stops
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
        book, card, napoleon = self._book, self._book.cards[facts & 63], self._napoleon
        seat = napoleon if facts >> 10 & 1 else (napoleon + 1) % self._state.rules.players
        opening = self._opening(facts >> 6 & 15, seat, self._gone(facts >> 11))
        leads = (Lead.of(opening, seat, play) for play in leading.choices(opening, card._bit))
        return sum({1 << book.way(lead) for lead in leads})

    def _winner(self, story: int) -> int:
        lead, cards = self._retold(story)
        return self._book.number[powers.winning(lead.trick(cards, self._napoleon))[0]]

    def _banned(self, facts: int) -> int:
        lead, cards = self._retold(facts >> 12)
        own = following.bans_on(lead, cards)[-len(self._state.rules.bans) :]
        return self._book.mask(own[facts & 4095][0])

    def _stops(self, facts: int) -> int:
        state, least, to_come = self._state, facts >> 9, facts >> 3 & 63
        rules, shown = state.rules, state._table.setup.shown_discards
        assert state.called
        assert state.contract is not None
        is_called_out = state.called._bit & (self._gone(facts & 7) | shown)
        if rules.stop_when_decided is Stopping.PUBLIC and not is_called_out:
            return False
        return stopping.all_alike(rules, state.contract, range(least, least + to_come + 1))

    def _opening(self, number: int, seat: int, gone: CardSet) -> Opening:
        napoleon = self._napoleon
        return Opening(self._book.special, number, gone, seat == napoleon, seat, napoleon)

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
        special, asked = self._book.special, ASKED[way & 7] if cards else None
        play = PLAYS[cards[0] if cards else self._book.cards[0]]
        names_suit = play.card._bit & special.names_suit[number]
        if not (names_suit or self._opening(number, seat, NO_CARDS).asked_by(play)):
            asked = None  # it was left to the next card
        binding = self._book.orders[way >> 3]
        lead = Lead(
            special, number, NO_CARDS, seat, play, asked, binding=binding, napoleon=self._napoleon
        )
        return lead, cards
