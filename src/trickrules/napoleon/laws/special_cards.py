"""The cards and suits that the rules single out, and a trick as the powers see it."""

import functools
import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import define, field, frozen

from trickrules.napoleon.cards import (
    BIG_JOKER,
    JOKERS,
    LITTLE_JOKER,
    NO_CARDS,
    PRINTED,
    SUITS,
    Card,
    CardSet,
    CardTuple,
    Naming,
    Suit,
    mask_of,
)
from trickrules.napoleon.option_values import FreeCard, JokerLead, LeadBan, Stopping, card_under
from trickrules.napoleon.options import Options, once_per_rules
from trickrules.napoleon.power_cards import card_named


@frozen(eq=False)
class SpecialCards:
    """What the rules say of each card, once trumps and the called card are known."""

    rules: Options
    trump: Suit
    called: Card | None
    mighty: Card
    right_jack: Card | None
    left_jack: Card | None
    named: Mapping[str, CardSet]  # the cards that each word of an option stands for
    free: CardSet  # may always be played, and are never forced by suit
    suitless: CardSet
    trump_jokers: CardSet  # the jokers that belong to the trump suit
    suits: Mapping[Suit | None, CardSet]  # the cards that belong to each suit
    joker_leads: Mapping[int, JokerLead]  # what a joker asks for, when led to each trick
    names_suit: Mapping[int, CardSet]  # when led to each trick
    follows: Mapping[Suit | None, CardSet]  # the cards of each suit, without the free ones
    forces: Mapping[Suit | None, CardSet]  # those of them that oblige their holder to follow
    low: CardSet  # rank below the two
    summoners: Mapping[Card, Card]  # each summoner's joker
    with_choices: CardSet  # when led, may name a suit or summon
    banned_suits: tuple[Suit, ...]  # on the opening lead
    banned_cards: CardSet  # leave no way to make an opening lead
    banned_follows: Mapping[Suit | None, CardSet]  # on the first trick, by the suit asked for
    powerless: Mapping[int, frozenset[str]]  # on each trick
    is_plain: bool  # the lead settles what may follow, all is face up, and play never stops early
    rows: dict[Any, Any] = field(init=False, factory=dict)  # `powers` keeps its tables here

    @property
    def naming(self) -> Naming:
        return naming(self.rules, self.trump, self.called)

    def card(self, name: str) -> Card | None:
        """Return the card that a power card mentions, if it stands for one under this trump."""
        card = card_named(name)
        return getattr(self, card) if isinstance(card, str) else card_under(card, self.trump)


_JACKS = mask_of(Card("J", suit) for suit in SUITS)
_PRINTED = {suit: PRINTED[suit] if suit else NO_CARDS for suit in (*Suit, None)}
_SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}


def _roles(rules: Options, trump: Suit, called: Card | None) -> dict[str, Any]:
    """Return the card that has each role, or `None`."""
    has_trumps = trump is not Suit.NO_TRUMP
    return {
        "called": called,
        "mighty": (trump is Suit.SPADES and rules.mighty_when_spades) or Card("AS"),
        "right_jack": Card("J", trump) if has_trumps else None,
        "left_jack": Card("J", _SAME_COLOUR[trump]) if has_trumps else None,
    }


@once_per_rules
def special_cards(rules: Options, trump: Suit, called: Card | None) -> SpecialCards:
    roles = _roles(rules, trump, called)
    masks = {name: card.bit if card else NO_CARDS for name, card in roles.items()}
    masks["joker"] = JOKERS
    free_called = masks["called"] if FreeCard.CALLED in rules.free_cards else NO_CARDS
    jokers_are_trumps = rules.joker_is_trump and trump is not Suit.NO_TRUMP
    trump_jokers = JOKERS & ~free_called if jokers_are_trumps else NO_CARDS
    suitless = (JOKERS | free_called) & ~trump_jokers
    suits = {suit: printed & ~suitless for suit, printed in _PRINTED.items()}
    suits[trump] |= trump_jokers
    suit_of_ban: dict[str, Suit] = {LeadBan.TRUMP: trump, LeadBan.SPADES: Suit.SPADES}
    masks |= {ban: suits[suit] for ban, suit in suit_of_ban.items()}

    def cards(kinds: Iterable[str]) -> CardSet:
        return functools.reduce(operator.or_, (masks[kind] for kind in kinds), NO_CARDS)

    def banned_follows(asked: Suit | None) -> CardSet:
        return cards(ban for ban in rules.opening_follow_bans if suit_of_ban.get(ban, "") != asked)

    leads = _joker_leads(rules, trump)
    names_suit = {n: suitless if it is JokerLead.NAMED else free_called for n, it in leads.items()}
    banned_suits = tuple(suit_of_ban[ban] for ban in rules.opening_lead_bans if ban in suit_of_ban)
    asks_banned_trump = leads[1] is JokerLead.TRUMP and trump in banned_suits
    banned_jokers = JOKERS & ~free_called if asks_banned_trump else NO_CARDS
    free, unforced = cards(rules.free_cards) & ~trump_jokers, cards(rules.unforced_cards)
    low_jacks = _JACKS & ~cards(["right_jack", "left_jack"]) if rules.plain_jacks_low else NO_CARDS
    summoners = _summoners(rules, trump)
    return SpecialCards(
        rules=rules,
        trump=trump,
        **roles,
        named=masks,
        free=free,
        suitless=suitless,
        trump_jokers=trump_jokers,
        suits=suits,
        joker_leads=leads,
        names_suit=names_suit,
        follows={suit: members & ~free for suit, members in suits.items()},
        forces={suit: members & ~free & ~unforced for suit, members in suits.items()},
        low=low_jacks | trump_jokers,
        summoners=summoners,
        with_choices=max(names_suit.values()) | mask_of(summoners),
        banned_suits=banned_suits,
        banned_cards=cards(rules.opening_lead_bans) | banned_jokers,
        banned_follows={asked: banned_follows(asked) for asked in suits},
        powerless=rules.compiled.powerless,
        is_plain=not (rules.bans or rules.opening_follow_bans or rules.off_suit_face_down)
        and JokerLead.NEXT_CARD not in leads.values()
        and rules.stop_when_decided is Stopping.NEVER,
    )


def joker_lead_option(rules: Options, number: int) -> str:
    """Return the option that says what a joker asks for when it is led to this trick."""
    is_weak = rules.weak_joker_lead and number in rules.compiled.weak_tricks
    return "weak_joker_lead" if is_weak else "joker_lead"


@once_per_rules
def _joker_leads(rules: Options, trump: Suit) -> dict[int, JokerLead]:
    def lead(number: int) -> JokerLead:
        way: JokerLead = getattr(rules, joker_lead_option(rules, number))
        if trump is Suit.NO_TRUMP:
            return JokerLead.NAMED if way is JokerLead.TRUMP else way
        return JokerLead.TRUMP if rules.joker_is_trump else way

    return {number: lead(number) for number in rules.compiled.powerless}


def _summoners(rules: Options, trump: Suit) -> dict[Card, Card]:
    summoners: dict[Card, Card] = {}
    jokers = (BIG_JOKER, LITTLE_JOKER)[: rules.jokers]
    for summoner, joker in zip(rules.joker_summons, jokers, strict=False):
        if card := card_under(summoner, trump):
            summoners.setdefault(card, joker)
    return summoners


def naming(rules: Options, trump: Suit | None = None, called: Card | None = None) -> Naming:
    """Say which cards a name such as マイティ or 正J stands for.

    While the trump is open, it stands for every card that some trump would make it.
    """

    def cards(name: str) -> Sequence[Card]:
        if name == "joker":
            return (BIG_JOKER, LITTLE_JOKER)[: rules.jokers or 1]
        named = (_roles(rules, suit, called)[name] for suit in ([trump] if trump else SUITS))
        return sorted({card for card in named if card})

    return cards


# `None` arises only under `next_card` or `off_suit_face_down`. A type checker does not make the
# users of other rules test for it.
if TYPE_CHECKING:
    MaybeNone: TypeAlias = Any
else:
    MaybeNone = None

TrickCards: TypeAlias = tuple[Card | MaybeNone, ...]
"""Cards in the order of play. One that lies face down may be `None`."""


@define(weakref_slot=False)
class OpenTrick:
    """A trick as the powers see it. It is never changed, but freezing it would be slow."""

    special: SpecialCards
    cards: TrickCards
    mask: CardSet
    leader: int
    asked: Suit | MaybeNone
    number: int
    napoleon: int | None

    @property
    def seats(self) -> tuple[int, ...]:
        players = self.special.rules.players
        return tuple((self.leader + place) % players for place in range(len(self.cards)))


@define(weakref_slot=False, repr=False)
class TrickSoFar:
    """What a `Power` or a `Ban` is given: a trick, or the start of one. It holds no secret."""

    _trick: OpenTrick

    @property
    def cards(self) -> TrickCards:
        """The cards, in the order of play. To a ban, one that lies face down is `None`."""
        return CardTuple(self._trick.cards)

    @property
    def seats(self) -> tuple[int, ...]:
        """Who played each card."""
        return self._trick.seats

    @property
    def to_act(self) -> int | None:
        """Who plays next to the trick, or leads to it. `None` once it is complete."""
        trick, players = self._trick, self._trick.special.rules.players
        return (trick.leader + len(trick.cards)) % players if len(trick.cards) < players else None

    @property
    def trump(self) -> Suit:
        """The trump suit, or `Suit.NO_TRUMP`."""
        return self._trick.special.trump

    @property
    def asked(self) -> Suit | MaybeNone:
        """The suit that the lead asks for, or `None` until a card has set one."""
        return self._trick.asked

    @property
    def number(self) -> int:
        """Which trick this is, from 1."""
        return self._trick.number

    @property
    def called(self) -> Card | None:
        """The called card. A question without a game may leave it out."""
        return self._trick.special.called

    @property
    def napoleon(self) -> int | None:
        """Napoleon's seat. A question without a game may leave it out."""
        return self._trick.napoleon

    def __repr__(self) -> str:
        return f"<TrickSoFar {self.number}: {self.cards}, asking for {self.asked}>"
