"""What the kernel knows of the rules: lookup tables, and the engine's answers for the rest."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

from trickrules.analysis.napoleon.backends import Backend
from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.ordering import WEIGHTS
from trickrules.analysis.napoleon.kernel.tricks import slot_of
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
    highest,
    mask_of,
)
from trickrules.napoleon.laws import following, leading, powers, sides
from trickrules.napoleon.laws.leading import Lead, TrickStart
from trickrules.napoleon.laws.special_cards import SpecialCards, special_cards
from trickrules.napoleon.option_values import Power
from trickrules.napoleon.options import Options, once_per_rules

ASKED = (*SUITS, None)
_FEW = 12  # a power that more cards than this can spoil is about suits
_SLOTS = (251, 1021, 16381, 262139, 4194301)  # primes


@once_per_rules
def tables_of(rules: Options, trump: Suit, called: Card | None) -> Tables:
    return Tables(special_cards(rules, trump, called))


class Tables:
    """All that the kernel needs of the rules, once trumps and the called card are known.

    Attributes:
        cards: The card that each of the kernel's numbers stands for.
        orders: The card that must be played, under each of the kernel's orders.
        watched: The cards that a lead can order out, or that a stop waits for.
    """

    def __init__(self, special: SpecialCards) -> None:
        self.special, rules, pack = special, special.rules, special.rules.compiled.pack_mask
        suits = [_by_rank(special, suit) for suit in rules.suit_order or SUITS]
        suits.append(cards_in(JOKERS & special.suitless))
        self.cards = tuple(card for suit in suits for card in suit)
        self.number = {card: number for number, card in enumerate(self.cards)}
        self._is_in_order = self.cards == ALL_CARDS
        called = special.called.bit if special.called else NO_CARDS
        self.orders = [NO_CARDS, LITTLE_JOKER.bit, BIG_JOKER.bit, called]
        self.watched = mask_of(special.summoners.values())
        if rules.napoleon_may_demand or rules.stop_when_decided is Stopping.PUBLIC:
            self.watched |= called
        self._told_apart = [rules.compiled.point_mask]  # and each other set that a rule looks at
        self._needs: dict[Card, tuple[CardSet, CardSet]] = {}  # as `FITTING` and `PREY`

        self._table = table = [0] * at.WEIGHTS + [weight for row in WEIGHTS for weight in row]
        table[at.PLAYERS] = rules.players
        table[at.POINTS] = self.mask(rules.compiled.point_mask)
        table[at.TRUMP_SUIT] = self.mask(special.suits[special.trump])
        table[at.WITH_WAYS] = self.mask(special.with_choices | special.suitless)
        table[at.WATCHED] = self.mask(self.watched)
        table[at.HAS_OWN_POWER] = any(isinstance(power, Power) for power in rules.ranking)
        table[at.OWN_BANS] = len(rules.bans)
        table[at.WANTED : at.WANTED + 4] = map(self.mask, self.orders)
        self._write_suits(suits)
        self._write_winning()
        for summoner, joker in special.summoners.items():
            # An automatic summon bars a demand, even when it can bring nothing out.
            bars_demand = rules.summon_is_automatic and rules.napoleon_may_demand
            self._note_need(summoner, ANY_CARD, ANY_CARD if bars_demand else joker.bit)
        unforced = CardSet(pack & ~sum(special.forces.values()))
        # There is no knowing what a user's own rule looks at.
        is_open = table[at.HAS_OWN_POWER] or table[at.OWN_BANS]
        if rules.napoleon_may_demand:
            # With open hands, the adjutant can play a free card without being asked for it.
            table[at.DEMANDED] = self.mask(called if is_open else called & ~special.free)
        self._write_kinds(pack if is_open else self.watched | special.suitless | unforced)
        unruly = self.mask(mask_of(self._needs) | special.suitless | unforced)
        table[at.UNRULY] = -1 if is_open or rules.suit_order else unruly
        self._copies: dict[Backend, Any] = {}

    def table(self, backend: Backend) -> Any:
        if backend not in self._copies:
            self._copies[backend] = backend.ints(self._table)
        return self._copies[backend]

    def mask(self, cards: CardSet) -> int:
        """Translate one of the engine's sets into the kernel's numbers."""
        cards &= self.special.rules.compiled.pack_mask
        return cards if self._is_in_order else sum(1 << self.number[it] for it in cards_in(cards))

    def way(self, lead: Lead) -> int:
        return 8 * self.orders.index(lead.binding) + ASKED.index(lead.asked)

    def _write_suits(self, suits: list[Sequence[Card]]) -> None:
        special, table = self.special, self._table
        for index, suit in enumerate(ASKED):
            sets = {
                at.MEMBERS: special.suits[suit],
                at.FORCING: special.forces[suit],
                at.FOLLOWING: special.follows[suit] | special.free,
                at.BARRED: special.banned_follows[suit],
            }
            for start, cards in sets.items():
                table[start + index] = self.mask(cards)
                self._told_apart.append(cards)
            for card in cards_in(special.suits[suit] if suit else special.suitless):
                table[at.SETS + self.number[card]] = index
        for members in suits:
            numbers = [self.number[card] for card in members]
            whole = sum(1 << number for number in numbers)
            for number in numbers:
                table[at.SUIT + number], table[at.ABOVE + number] = whole, whole >> number << number

    def _write_winning(self) -> None:
        special, table, tricks = self.special, self._table, self.special.rules.cards_per_hand
        pages: dict[frozenset[str], list[int]] = {}
        beaters, ranked, high = [0] * at.CARDS, 0, -1
        for number in range(tricks, 0, -1):
            if (off := special.powerless[number]) not in pages:
                pages[off] = [self._write_page(suit, off) for suit in SUITS]
                for page in pages[off]:
                    rivals, unranked = _rivals(table, page)
                    beaters = list(map(operator.or_, beaters, rivals))
                    ranked |= ~unranked
                    # A trump is beaten only by higher ones, and any other card by many.
                    high &= unranked | table[page + at.TRUMPS]
            start = at.PAGES + number * at.SUITS
            # Until a suit is asked for, no page is right. Any will do for a guess.
            table[start : start + at.SUITS] = [*pages[off], pages[off][0]]
            start = at.BEATERS + number * at.CARDS
            table[start : start + at.CARDS] = beaters
            table[at.HIGH + number] = 0 if table[at.HAS_OWN_POWER] else high
        table[at.RANKED] = ranked & self.mask(~special.suitless)

        # Cards are worth their rank. Trumps are above the rest, and powers above trumps.
        usual = pages[special.powerless[min(2, tricks)]][0]
        rivals, unranked = _rivals(table, usual)
        for card in range(at.CARDS):
            plain = (
                13
                - table[at.ABOVE + card].bit_count()
                + 13 * (table[usual + at.TRUMPS] >> card & 1)
            )
            by_power = max(26, 36 - 2 * rivals[card].bit_count())
            table[at.WORTH + card] = by_power if unranked >> card & 1 else plain

    def _write_page(self, asked: Suit, off: frozenset[str]) -> int:
        special, rows, powered = self.special, [], NO_CARDS
        for care, want, claim in powers.rows(special, asked, off):
            if claim.card and not want & ~special.rules.compiled.pack_mask:
                rows += [self.mask(care), self.mask(want), self.number[claim.card], claim.is_led]
                powered |= claim.card.bit
                unless = care & ~want
                if unless.bit_count() > _FEW:
                    self._told_apart.append(unless)
                for card in cards_in(want if unless.bit_count() > _FEW else care):
                    # The row needs all of `want`, so any one of them will do as the prey.
                    prey = highest(want & ~card.bit).bit if want != card.bit else ANY_CARD
                    self._note_need(card, ~unless if card.bit & want else ANY_CARD, prey)
        trumps = of_suit = NO_CARDS
        for suit, claim in powers.suit_ladder(special, asked, off):
            if claim is powers.BY_TRUMP:
                trumps = special.suits[suit]
            else:
                of_suit |= special.suits[suit]
            if suit is asked:
                break
        page, sets = len(self._table), (trumps, of_suit | special.suits[asked], powered)
        self._table += [*map(self.mask, sets), page + at.ROWS + len(rows), *rows]
        return page

    def _note_need(self, card: Card, fitting: CardSet, prey: CardSet) -> None:
        """Record one more case in which a card is special."""
        before = self._needs.get(card, (NO_CARDS, NO_CARDS))
        self._needs[card] = before[0] | fitting, before[1] | prey

    def _write_kinds(self, unique: CardSet) -> None:
        table = self._table
        for card, (fitting, prey) in self._needs.items():
            if card.bit & unique or (prey == ANY_CARD and (~fitting).bit_count() <= _FEW):
                unique |= card.bit
            else:
                table[at.FRAGILE] |= self.mask(card.bit)
                table[at.FITTING + self.number[card]] = self.mask(fitting)
                table[at.PREY + self.number[card]] = self.mask(prey)
        kinds = [self.special.rules.compiled.pack_mask & ~unique]
        for cards in set(self._told_apart):
            kinds = [part for kind in kinds for part in (kind & cards, kind & ~cards) if part]
        for kind in (*kinds, *(card.bit for card in cards_in(unique))):
            numbers = self.mask(kind)
            for card in cards_in(kind):
                table[at.KIND + self.number[card]] = numbers


def _by_rank(special: SpecialCards, suit: Suit) -> Sequence[Card]:
    """List a suit from its lowest card up."""
    low = special.low & (PRINTED[suit] | special.suits[suit])
    return sorted(cards_in(low), key=lambda card: card.bit) + [*cards_in(PRINTED[suit] & ~low)]


def _rivals(table: list[int], page: int) -> tuple[list[int], int]:
    """List the cards whose power can beat each card, and say which cards nothing else can beat."""
    starts = range(page + at.ROWS, table[page + at.END], at.ROW_SIZE)
    rows = [table[start : start + at.ROW_SIZE] for start in starts]
    rivals, unranked = [table[page + at.POWERED]] * at.CARDS, 0
    for card in {row[at.ROW_CARD] for row in rows}:
        bit, rivals[card] = 1 << card, 0
        partners = 0  # with any one of these beside it, some row so far holds
        for care, want, winner, is_led in rows:
            if care & ~want & bit:
                continue
            rivals[card] |= 1 << winner
            if not is_led and want == bit and not care & ~bit & ~partners:
                unranked |= bit
                break
            if not is_led and care == want and (want & ~bit).bit_count() == 1:
                partners |= want
    return rivals, unranked


class Answers:
    """The engine's answers to what the tables cannot hold. The kernel reads the hash `known`."""

    def __init__(self, tables: Tables, state: State, backend: Backend) -> None:
        self._tables, self._state, self._backend = tables, state, backend
        assert state.napoleon is not None
        self._napoleon, self._count = state.napoleon, 0
        self.known = backend.zeros(2 * _SLOTS[0])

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
        """Move to a larger hash table or, from the largest, start again."""
        old, larger = self.known, [slots for slots in _SLOTS if 2 * slots > len(self.known)]
        self.known, self._count = self._backend.zeros(2 * larger[0] if larger else len(old)), 0
        for question, answer in zip(old[::2], old[1::2], strict=True) if larger else ():
            if question:
                self._put(int(question), answer)

    def _ways(self, facts: int) -> int:
        tables, card, napoleon = self._tables, self._tables.cards[facts & 63], self._napoleon
        seat = napoleon if facts >> 10 & 1 else (napoleon + 1) % self._state.rules.players
        opening = self._opening(facts >> 6 & 15, seat, self._gone(facts >> 11))
        leads = (Lead.of(opening, seat, play) for play in leading.choices(opening, card.bit))
        return sum({1 << tables.way(lead) for lead in leads})

    def _winner(self, trick: int) -> int:
        lead, cards = self._unpacked(trick)
        return self._tables.number[powers.winning(lead.trick(cards, self._napoleon))[0]]

    def _banned(self, facts: int) -> int:
        lead, cards = self._unpacked(facts >> 12)
        own = following.bans_on(lead, cards)[-len(self._state.rules.bans) :]
        return self._tables.mask(own[facts & 4095][0])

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
        return TrickStart(self._tables.special, number, gone, seat == napoleon, seat, napoleon)

    def _gone(self, flags: int) -> CardSet:
        """Find the watched cards that were played, from the kernel's flags for those in hands."""
        tables = self._tables
        watched = cards_in(tables.watched & tables.special.rules.compiled.pack_mask)
        last_first = sorted(watched, key=tables.number.__getitem__, reverse=True)
        gone = mask_of(card for place, card in enumerate(last_first) if not flags >> place & 1)
        return gone & ~self._state.secrets.discards

    def _unpacked(self, trick: int) -> tuple[Lead, tuple[Card, ...]]:
        number, seat, way, packed = trick & 15, trick >> 4 & 7, trick >> 7 & 31, trick >> 12
        cards: tuple[Card, ...] = ()
        while packed:
            cards, packed = (self._tables.cards[(packed & 63) - 1], *cards), packed >> 6
        special, asked = self._tables.special, ASKED[way & 7] if cards else None
        play = PLAYS[cards[0] if cards else self._tables.cards[0]]
        names_suit = play.card.bit & special.names_suit[number]
        if not (names_suit or self._opening(number, seat, NO_CARDS).asked_by(play)):
            asked = None  # it was left to the next card
        binding = self._tables.orders[way >> 3]
        lead = Lead(
            special, number, NO_CARDS, seat, play, asked, binding=binding, napoleon=self._napoleon
        )
        return lead, cards
