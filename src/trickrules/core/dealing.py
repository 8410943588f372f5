"""Shuffling, and checking a deal that was given."""

from __future__ import annotations

import hashlib
import os
import struct
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from trickrules.core.errors import RulesError
from trickrules.core.i18n import say
from trickrules.core.text import is_whole, quoted

CardT = TypeVar("CardT")
Seed = int | str | None

LATER_ARGUMENTS = ("shuffles", "key", "field", "revolution", "locked", "fill_deck")
"""What a stored start may hold beyond the cards and `first`. Only QK takes any."""


class Deal(NamedTuple):
    """The arguments of `start`, in full."""

    hands: tuple[tuple[Any, ...], ...]
    rest: tuple[Any, ...]
    first: int
    shuffles: tuple[tuple[Any, ...], ...] = ()
    key: str = ""
    position: tuple[tuple[str, str | bool], ...] = ()  # further arguments, for a game set up midway

    @property
    def later_arguments(self) -> dict[str, Any]:
        """Those beyond the cards and `first`, as files hold them, where a game has any."""
        given = {"shuffles": ["".join(map(str, row)) for row in self.shuffles], "key": self.key}
        return {name: value for name, value in given.items() if value} | dict(self.position)


def seed_bytes(seed: object) -> bytes:
    if is_whole(seed):
        return b"int:%x" % seed
    if isinstance(seed, str):
        return b"str:" + seed.encode(errors="surrogatepass")
    raise RulesError(f"A seed is a whole number or a string, not {quoted(seed)}.")


def shuffled(pack: Sequence[CardT], seed: Seed) -> list[CardT]:
    """Sort the pack by SHAKE-256 keys. Never change this: a seed must always give the same deal."""
    size = 8 * len(pack)
    noise = os.urandom(size) if seed is None else hashlib.shake_256(seed_bytes(seed)).digest(size)
    keys = list(struct.unpack(f">{len(pack)}Q", noise))  # a list's `__getitem__` is quicker
    return [pack[place] for place in sorted(range(len(pack)), key=keys.__getitem__)]


def shuffle_key(seed: Seed) -> str:
    """Return the key to the shuffles after a deal. Without a seed, nobody can guess it."""
    if seed is None:
        return os.urandom(16).hex()
    return hashlib.shake_256(b"key:" + seed_bytes(seed)).hexdigest(16)


def left_over(pack: Sequence[CardT], cards: Iterable[CardT]) -> list[CardT]:
    """Return the pack without these cards, in order. Refuse any card that it cannot supply."""
    stock = Counter(pack)
    used = Counter(cards)
    for card, count in used.items():
        if not stock[card]:
            raise RulesError(say("core.error.not_in_pack", card=card))
        if count > stock[card]:
            raise RulesError(say("core.error.too_many", card=card, count=count, most=stock[card]))
    return list((stock - used).elements())


def one_hand_each(hands: object, players: int) -> list[Any]:
    if isinstance(hands, str) or not isinstance(hands, Iterable):
        raise RulesError(f"hands must be a list with one hand a player, not {quoted(hands)}.")
    given = list(hands)
    if len(given) != players:
        raise RulesError(say("core.error.hands", players=players, count=len(given)))
    return given
