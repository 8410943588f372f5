"""What a type checker lets `Rules(...)` and `replace(...)` take. A test keeps it in step."""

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
    primes: v.Primes | v.PrimeFilter | Literal["all", "twin", "quadruplet"]
    composites: bool
    cut_number: int | _Unset
    revolution_number: int | _Unset
    start_in_revolution: bool
    lone_joker: v.LoneJoker | Literal["strongest", "number", "either"]
    joker_finish: v.JokerFinish | Literal["allowed", "illegal", "foul"]
    twin_lock: bool
    penalty: v.Penalty | Literal["all_cards", "number_cards", "one"]
    short_deck: v.ShortDeck | Literal["others_discard", "forgive"]
    play_for_places: bool
    clear_on_going_out: bool
    stalemate: bool
