"""Lists of legal actions. `in` reads an action as `apply` does, so its text will do."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import overload

from attrs import frozen

from trickrules.core.errors import NotationError
from trickrules.napoleon.actions import Action, Discard, NameTrump
from trickrules.napoleon.cards import Card
from trickrules.napoleon.notation import as_action


class Actions(tuple[Action, ...]):
    __slots__ = ()

    def __contains__(self, action: object) -> bool:
        return super().__contains__(_read(action))


@frozen
class Exchanges(Sequence[NameTrump | Discard]):
    """The changes of trump, then the discards. There can be 75,582, so each is made when asked."""

    changes: tuple[NameTrump, ...]
    must: tuple[Card, ...]
    may: tuple[Card, ...]
    choose: int

    def __len__(self) -> int:
        return len(self.changes) + math.comb(len(self.may), self.choose)

    def __iter__(self) -> Iterator[NameTrump | Discard]:
        yield from self.changes
        for cards in itertools.combinations(self.may, self.choose):
            yield Discard(self.must + cards)

    def __contains__(self, action: object) -> bool:
        if not isinstance(action := _read(action), Discard):
            return action in self.changes
        chosen = set(action.cards).intersection(self.may)
        return len(chosen) == self.choose and action == Discard([*self.must, *chosen])

    @overload
    def __getitem__(self, index: int) -> NameTrump | Discard: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[NameTrump | Discard]: ...
    def __getitem__(
        self, index: int | slice
    ) -> NameTrump | Discard | Sequence[NameTrump | Discard]:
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


def _read(action: object) -> Action | None:
    try:
        return as_action(action)
    except NotationError:
        return None
