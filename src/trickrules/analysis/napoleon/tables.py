"""What the kernel knows of the rules: lookup tables, and the engine's answers for the rest."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import Any

from trickrules.analysis.napoleon.backends import Backend
from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.positions import slot_of
from trickrules.napoleon import State, Stopping
from trickrules.napoleon.actions import PLAYS
from trickrules.napoleon.cards import (
    ALL_CARDS,
    ANY_CARD,
    BIG_JOKER,
    JOKERS,
    LITTLE_JOKER,
    NO_CARDS,
    PRINTED,
    SUITS,
    Card,
    CardSet,
    Suit,
    cards_in,
    mask_of,
)
from trickrules.napoleon.laws import following, leading, powers, sides
from trickrules.napoleon.laws.leading import Lead, TrickStart
from trickrules.napoleon.laws.special_cards import SpecialCards, special_cards
from trickrules.napoleon.option_values import Power
from trickrules.napoleon.options import Options, once_per_rules

# The kernel's tables, made from the engine's own.


ASKED = (*SUITS, None)


@once_per_rules
def book_of(rules: Options, trump: Suit, called: Card | None) -> Tables:
    return Tables(special_cards(rules, trump, called))


class Tables:
    """All that the kernel needs of the rules, once trumps and the called card are known.

    Attributes:
        cards: The card that each of the kernel's numbers stands for.
        kinds: Sets of cards, in the kernel's numbers, that the rules tell apart by rank alone.
        weak_kinds: The same, once fragile cards are no longer special.
        orders: The card that must be played, under each of the kernel's orders.
        watched: The cards that a lead can order out.
    """

    def __init__(self, special: SpecialCards) -> None:
        self.special, rules = special, special.rules
        self._numbers = range(1, rules.cards_per_hand + 1)
        self.cards = (*_by_rank(special), LITTLE_JOKER, BIG_JOKER)
        self.number = {card: number for number, card in enumerate(self.cards)}
        self._is_in_order = self.cards == ALL_CARDS
        called = special.called.bit if special.called else NO_CARDS
        self.orders = [NO_CARDS, LITTLE_JOKER.bit, BIG_JOKER.bit, called]
        self.watched = mask_of(special.summoners.values()) | called
        self._told_apart = [
            rules.compiled.point_mask,
            *PRINTED.values(),
        ]  # each set that a table has
        # For each card that a power needs, the cards beside which that power can hold.
        self._fitting: dict[CardSet, CardSet] = {}

        self._table = table = [0] * at.BOOK_SIZE
        table[at.PLAYERS] = rules.players
        table[at.POINTS] = self.mask(rules.compiled.point_mask)
        table[at.WITH_WAYS] = self.mask(special.with_choices | special.suitless)
        table[at.MAY_DEMAND] = rules.napoleon_may_demand
        table[at.WATCHED] = self.mask(self.watched)
        table[at.HAS_OWN_POWER] = any(isinstance(power, Power) for power in rules.ranking)
        table[at.OWN_BANS] = len(rules.bans)
        table[at.WANTED : at.WANTED + 4] = map(self.mask, self.orders)
        self._write_following()
        self._write_winning()
        always = self.watched | special.suitless
        fragile = self._write_fragile() & ~always
        unique = (always | special.with_choices | sum(self._fitting)) & ~fragile
        if table[at.HAS_OWN_POWER] or table[at.OWN_BANS]:
            unique = rules.compiled.pack_mask  # there is no knowing what a user's own rule looks at
        self.kinds, self.weak_kinds = self._kinds(unique | fragile), self._kinds(unique)
        self._tables: dict[Backend, Any] = {}

    def table(self, speed: Backend) -> Any:
        if speed not in self._tables:
            self._tables[speed] = speed.ints(self._table)
        return self._tables[speed]

    def mask(self, cards: CardSet) -> int:
        """A set of the engine's, in the kernel's numbers."""
        cards &= self.special.rules.compiled.pack_mask
        return cards if self._is_in_order else sum(1 << self.number[it] for it in cards_in(cards))

    def worth(self, card: Card) -> int:
        """A rough measure of a card's strength."""
        return self._table[at.WORTH + self.number[card]]

    def way(self, lead: Lead) -> int:
        """What a lead asks of the others, as a number."""
        return 8 * self.orders.index(lead.binding) + ASKED.index(lead.asked)

    def _write_following(self) -> None:
        special, table = self.special, self._table
        for index, suit in enumerate(ASKED):
            sets = {
                at.FORCING: special.forces[suit],
                at.FOLLOWING: special.follows[suit] | special.free,
                at.BARRED: special.banned_follows[suit],
            }
            for start, cards in sets.items():
                table[start + index] = self.mask(cards)
                self._told_apart.append(cards)
        for number, card in enumerate(self.cards):
            has_suit = not card.bit & special.suitless
            table[at.SETS + number] = number // at.SUIT_SIZE if has_suit else at.NO_SUIT
            suit_cards = self.mask(PRINTED[card.suit] if card.suit else JOKERS)
            table[at.SUIT + number] = suit_cards
            table[at.ABOVE + number] = suit_cards >> number << number

    def _write_winning(self) -> None:
        special, table = self.special, self._table
        pages: dict[frozenset[str], list[int]] = {}
        beaters, ranked = [0] * at.CARDS, 0
        for number in reversed(self._numbers):
            if (off := special.powerless[number]) not in pages:
                pages[off] = [self._write_page(suit, off) for suit in SUITS]
                for page in pages[off]:
                    for card in range(at.CARDS):
                        by_power, is_enough = _rivals(table, page, card)
                        beaters[card] |= by_power
                        if not is_enough:
                            # A trump is beaten only by higher ones, and any other card by many.
                            beaters[card] |= 0 if table[page + at.TRUMPS] >> card & 1 else -1
                            ranked |= 1 << card
            start = at.PAGES + number * at.SUITS
            # Until a suit is asked for, no page is right. Any will do for a guess.
            table[start : start + at.SUITS] = [*pages[off], pages[off][0]]
            start = at.BEATERS + number * at.CARDS
            table[start : start + at.CARDS] = beaters
            if not table[at.HAS_OWN_POWER]:
                table[at.HIGH + number] = sum(
                    1 << card for card in range(at.CARDS) if beaters[card] >= 0
                )
        table[at.RANKED] = ranked & self.mask(~special.suitless)
        self._write_worths(usual=pages[special.powerless[min(2, len(self._numbers))]][0])

    def _write_worths(self, usual: int) -> None:
        """By rank; trumps above the rest; and above those, the cards that need no rank."""
        table = self._table
        for card in range(at.CARDS):
            by_power, is_enough = _rivals(table, usual, card)
            plain = card % at.SUIT_SIZE + at.SUIT_SIZE * (table[usual + at.TRUMPS] >> card & 1)
            table[at.WORTH + card] = 36 - 2 * by_power.bit_count() if is_enough else plain

    def _write_page(self, asked: Suit, off: frozenset[str]) -> int:
        special, rows, powered = self.special, [], NO_CARDS
        for care, want, claim in powers.rows(special, asked, off):
            if claim.card and not want & ~special.rules.compiled.pack_mask:
                rows += [self.mask(care), self.mask(want), self.number[claim.card], claim.is_led]
                powered |= claim.card.bit
                self._told_apart.append(care & ~want)
                for card in cards_in(want):
                    self._fitting[card.bit] = self._fitting.get(card.bit, NO_CARDS) | ~care | want
        trumps = NO_CARDS if "trump" in off else PRINTED[special.trump]
        suits = [self.mask(cards & ~special.suitless) for cards in (trumps, PRINTED[asked])]
        page = len(self._table)
        self._table += [*suits, self.mask(powered), page + at.ROWS + len(rows), *rows]
        return page

    def _write_fragile(self) -> CardSet:
        """The cards that are special for one reason, which can pass: the twos, and summoners."""
        special, rules = self.special, self.special.rules
        needs = {
            card: (self.mask(self._fitting[card.bit]), -1)
            for card in cards_in(CardSet(sum(self._fitting)))
            if self.mask(self._fitting[card.bit]).bit_count() < 2 * at.SUIT_SIZE
            and card not in special.summoners
        }
        # An automatic summon bars a demand, even when it can bring nothing out.
        if not (rules.summon_is_automatic and rules.napoleon_may_demand):
            for card, joker in special.summoners.items():
                if card.bit not in self._fitting:
                    needs[card] = -1, self.mask(joker.bit)
        for card, (fitting, prey) in needs.items():
            self._table[at.FITTING + self.number[card]] = fitting
            self._table[at.PREY + self.number[card]] = prey
        self._table[at.FRAGILE] = self.mask(mask_of(needs))
        return mask_of(needs)

    def _kinds(self, unique: CardSet) -> list[int]:
        kinds = [ANY_CARD & ~unique]
        for cards in set(self._told_apart):
            kinds = [part for kind in kinds for part in (kind & cards, kind & ~cards) if part]
        return [self.mask(kind) for kind in (*kinds, *(card.bit for card in cards_in(unique)))]


def _by_rank(special: SpecialCards) -> Iterable[Card]:
    """Each suit from its lowest card up, found by asking which of two cards wins."""
    off = frozenset(["trump", *map(str, special.rules.ranking)])
    for suit in SUITS:
        lead = Lead(special, 1, NO_CARDS, 0, PLAYS[Card("A", suit)], suit)

        def compared(one: Card, other: Card, lead: Lead = lead) -> int:
            return 1 if powers.winning(lead.trick((one, other), None), off)[0] is one else -1

        yield from sorted(cards_in(PRINTED[suit]), key=functools.cmp_to_key(compared))


def _rivals(table: list[int], page: int, card: int) -> tuple[int, bool]:
    """The cards that a page lets beat this one by a power, and whether nothing else can."""
    bit, rivals = 1 << card, 0
    partners = 0  # with any one of these beside it, some row so far holds
    for row in range(page + at.ROWS, table[page + at.END], at.ROW_SIZE):
        care, want, winner, is_led = table[row : row + at.ROW_SIZE]
        if care & ~want & bit:
            continue
        rivals |= 1 << winner
        if not is_led and want == bit and not care & ~bit & ~partners:
            return rivals, True
        if not is_led and care == want and (want & ~bit).bit_count() == 1:
            partners |= want
    return rivals, False


# The engine's answers to what the kernel's tables cannot hold. Each is asked once.


_SLOTS = (61, 1021, 16381, 262139, 4194301)  # primes


class Answers:
    """`known` is a hash table of questions and answers, which the kernel reads."""

    def __init__(self, book: Tables, state: State, speed: Backend) -> None:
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
        leads = (Lead.of(opening, seat, play) for play in leading.choices(opening, card.bit))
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
        rules, shown = state.rules, state.public_state.setup.shown_discards
        assert state.called
        assert state.contract is not None
        is_called_out = state.called.bit & (self._gone(facts & 7) | shown)
        if rules.stop_when_decided is Stopping.PUBLIC and not is_called_out:
            return False
        return sides.all_alike(rules, state.contract, range(least, least + to_come + 1))

    def _opening(self, number: int, seat: int, gone: CardSet) -> TrickStart:
        napoleon = self._napoleon
        return TrickStart(self._book.special, number, gone, seat == napoleon, seat, napoleon)

    def _gone(self, flags: int) -> CardSet:
        """The watched cards that have been played, from the kernel's flags for those in hands."""
        book = self._book
        watched = cards_in(book.watched & book.special.rules.compiled.pack_mask)
        last_first = sorted(watched, key=book.number.__getitem__, reverse=True)
        gone = mask_of(card for place, card in enumerate(last_first) if not flags >> place & 1)
        return gone & ~self._state.secrets.discards

    def _retold(self, story: int) -> tuple[Lead, tuple[Card, ...]]:
        number, seat, way, told = story & 15, story >> 4 & 7, story >> 7 & 31, story >> 12
        cards: tuple[Card, ...] = ()
        while told:
            cards, told = (self._book.cards[(told & 63) - 1], *cards), told >> 6
        special, asked = self._book.special, ASKED[way & 7] if cards else None
        play = PLAYS[cards[0] if cards else self._book.cards[0]]
        names_suit = play.card.bit & special.names_suit[number]
        if not (names_suit or self._opening(number, seat, NO_CARDS).asked_by(play)):
            asked = None  # it was left to the next card
        binding = self._book.orders[way >> 3]
        lead = Lead(
            special, number, NO_CARDS, seat, play, asked, binding=binding, napoleon=self._napoleon
        )
        return lead, cards
