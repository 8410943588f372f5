"""Lists of legal actions, and the action to take for a player who runs out of time."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from attrs import field, frozen

from trickrules.core.errors import NotationError
from trickrules.core.pickling import restore_fields
from trickrules.napoleon.actions import Action, Call, Discard, NameTrump, Play
from trickrules.napoleon.cards import PRINTED, RANKS, Card, CardSet, Suit
from trickrules.napoleon.engine.public_state import PublicState
from trickrules.napoleon.laws import powers
from trickrules.napoleon.laws.special_cards import special_cards
from trickrules.napoleon.notation import as_action

_Reader = Callable[[object], Action]


class Actions(tuple[Action, ...]):
    """Legal actions. `in` reads its argument as `apply` does, so text will do."""

    read: _Reader = staticmethod(as_action)

    def __contains__(self, action: object) -> bool:
        return super().__contains__(_if_readable(self.read, action))

    def __reduce__(self) -> tuple[Any, ...]:
        return Actions, (tuple(self),)


@frozen(getstate_setstate=False)
class Exchanges(Sequence[NameTrump | Discard]):
    """The changes of trump, then the discards. There can be 75,582, so each is made when asked."""

    changes: tuple[NameTrump, ...]
    must: tuple[Card, ...]
    may: tuple[Card, ...]
    choose: int
    read: _Reader = field(default=as_action, eq=False, repr=False)

    __setstate__ = restore_fields

    def __reduce__(self) -> tuple[Any, ...]:
        return Exchanges, (self.changes, self.must, self.may, self.choose)

    def __len__(self) -> int:
        return len(self.changes) + math.comb(len(self.may), self.choose)

    def __iter__(self) -> Iterator[NameTrump | Discard]:
        yield from self.changes
        for cards in itertools.combinations(self.may, self.choose):
            yield Discard(self.must + cards)

    def __contains__(self, action: object) -> bool:
        if not isinstance(action := _if_readable(self.read, action), Discard):
            return action in self.changes
        chosen = set(action.cards).intersection(self.may)
        return len(chosen) == self.choose and action == Discard([*self.must, *chosen])

    def __getitem__(self, index: Any) -> Any:
        places = range(len(self))
        if isinstance(index, slice):
            return tuple(self[place] for place in places[index])
        skip = places[index] - len(self.changes)
        if skip < 0:
            return self.changes[skip]
        cards, wanted = list(self.must), self.choose
        for place, card in enumerate(self.may, start=1):
            if not wanted:
                break
            starting_here = math.comb(len(self.may) - place, wanted - 1)
            if skip < starting_here:
                cards.append(card)
                wanted -= 1
            else:
                skip -= starting_here
        return Discard(tuple(cards))


def _if_readable(read: _Reader, action: object) -> Action | None:
    try:
        return read(action)
    except NotationError:
        return None


def default_action(public: PublicState, own: CardSet, choices: Sequence[Action]) -> Action:
    """Choose for a player who has run out of time, looking only at that player's cards.

    It passes, names the longest suit, calls the best card it lacks, or gives up its cheapest cards.
    """
    rules, setup = public.rules, public.setup
    if public.napoleon is None:
        return choices[0]  # a pass, or the lowest bid for a seat that must open
    if setup.trump is None:
        namings = (it for it in choices if isinstance(it, NameTrump))
        return max(namings, key=lambda it: (own & PRINTED[it.suit]).bit_count())

    special = special_cards(rules, setup.trump, setup.called)
    claims = [claim for _, _, claim in powers.rows(special, Suit.SPADES, frozenset())]
    # Cards that win without company, weakest first.
    strong = [
        claim.card for claim in reversed(claims) if not claim.beside and claim.power != "same_two"
    ]

    def worth(card: Card) -> tuple[int, bool, bool, int]:
        power = strong.index(card) if card in strong else -1
        is_point = bool(card.bit & rules.compiled.point_mask)
        return power, card.suit is setup.trump, is_point, RANKS.find(card.rank or "2")

    if isinstance(choices, Exchanges):
        return Discard((*choices.must, *sorted(choices.may, key=worth)[: choices.choose]))
    if calls := [it for it in choices if isinstance(it, Call)]:
        return max(calls, key=lambda it: (not it.card.bit & own, worth(it.card)))
    plays = (it for it in choices if isinstance(it, Play) and not it.order)
    return min(plays, key=lambda it: worth(it.card))
