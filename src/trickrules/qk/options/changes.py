"""What a type checker lets `Rules(...)` and `replace(...)` take. A test keeps it in step."""

from collections.abc import Iterable
from typing import Literal, TypedDict

from trickrules.qk.options import values as v

_Unset = Literal["unset"] | None


class Changes(TypedDict, total=False):
    players: int
    hand_size: int
    packs: int
    jokers: int
    even_copies: int
    max_cards: int | _Unset
    primes: v.Primes | v.PrimeFilter | Literal["all", "twin", "quadruplet", "semiprime"]
    composites: bool
    composites_only: v.CompositesOnly | Literal["off", "refuse", "forfeit"]
    trivial_factors: v.TrivialFactors | Literal["illegal", "foul"]
    cut_number: int | _Unset
    revolution_number: int | _Unset
    start_in_revolution: bool
    lone_joker: v.LoneJoker | Literal["strongest", "number", "either", "strongest_unless_factored"]
    joker_pair: v.JokerPair | Literal["number", "strongest"]
    joker_finish: v.JokerFinish | Literal["allowed", "illegal", "foul"]
    twin_lock: bool
    penalty: v.Penalty | Literal["all_cards", "number_cards", "one"]
    short_deck: v.ShortDeck | Literal["others_discard", "forgive"]
    sweep: v.Sweep | Literal["in_order", "shuffled", "shuffled_with_deck"]
    hand_limit: int | _Unset
    open_hands: bool
    play_for_places: bool
    clear_on_going_out: bool
    stalemate: bool
    place_scores: Iterable[int] | str
