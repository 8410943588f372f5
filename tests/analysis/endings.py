"""Small positions of Napoleon, and a minimax that knows only the public API."""

import functools
from random import Random

from hypothesis import reject
from hypothesis import strategies as st

from trickrules import RulesError, napoleon
from trickrules.testing import napoleon_rules


def last_seven(trick):
    return next((card for card in reversed(trick.cards) if card.rank in ("7", "K")), None)


def napoleon_on_odd_tricks(trick):
    if trick.number % 2 and trick.napoleon in trick.seats[1:] and trick.asked != trick.trump:
        return trick.cards[trick.seats.index(trick.napoleon)]
    return None


POWERS = [napoleon.Power(it.__name__, it) for it in (last_seven, napoleon_on_odd_tricks)]


def must_ruff(trick):
    """Who cannot follow must play a trump."""
    suits = (trick.asked, trick.trump)
    return (
        [card for card in napoleon.JAPANESE.pack if card.suit not in suits] if trick.cards else ()
    )


def odd_ban(trick):
    """It turns on all that a ban can see."""
    seen = (
        f"{trick.cards} {trick.seats} {trick.to_act} {trick.asked} {trick.number} {trick.napoleon}"
    )
    return Random(seen).sample(napoleon.TAIWANESE.pack, 25)


BANS = [napoleon.Ban(it.__name__, it) for it in (must_ruff, odd_ban)]


def varied(rules, rng):
    """Perhaps with own rules; and perhaps with so few cards that an ending is the whole deal."""
    if rng.random() < 0.2:
        rules = rules.with_power(rng.choice(POWERS), above=rng.choice([None, *rules.ranking]))
    if rng.random() < 0.2:
        rules = rules.replace(bans=rng.sample(BANS, rng.choice([1, 2])))
    if rng.random() < 0.5:
        rules = small(rules, rng, rng.choice([2, 3]))
    return rules


def small(rules, rng, size):
    """With hands of this size: mostly of the cards that rules single out, and in two suits."""
    pack = sorted(
        napoleon.JAPANESE.pack,
        key=lambda card: rng.random() + (card.rank in "23JQKA") / 2 + (card.suit in "HS") / 3,
    )
    kept = rules.players * size + rng.choice([0, 1, 2]) - rules.jokers
    return rules.replace(
        removed_cards=pack[:-kept], hand_size=size, min_bid=1, max_bid=None, all_pass="redeal"
    )


def ending(rules, rng, cards):
    """A deal played at random until at most so many cards are left, with a contract in reach."""
    for _ in range(20):
        state = rules.deal(rng.getrandbits(32), first=rng.randrange(rules.players))
        bids = [it for it in state.legal_actions() if isinstance(it, napoleon.Bid)]
        state = state.apply(rng.choice(bids[: 1 + len(bids) // 2]))
        while state.phase == "auction":
            state = state.apply("pass")
        while not state.is_over and (state.phase != "play" or sum(state.hand_sizes) > cards):
            state = state.apply(state.random_action(rng))
        if not state.is_over:
            return state
    return None


@st.composite
def endings(draw, most=400):
    rules, rng = draw(napoleon_rules()), Random(draw(st.integers(0, 2**32)))
    try:
        rules = varied(rules, rng)
    except RulesError:
        reject()
    state = ending(rules, rng, 3 * rules.players + rng.choice([0, 0, 1, 2])) or reject()
    while not state.is_over and size_of(state, rng) > most:
        state = state.apply(state.random_action(rng))
    return reject() if state.is_over else state


def size_of(state, rng):
    """Roughly how many ways there are to play on, by Knuth's estimate."""
    total = 0
    for _ in range(3):
        later, ways = state, 1
        while not later.is_over:
            ways *= len(later.legal_actions())
            later = later.apply(later.random_action(rng))
        total += ways
    return total / 3


def minimax(start):
    """A function from any later state to `(points, made)`."""
    side, known = (start.napoleon, start.adjutant), {}

    def value(state):
        if state.is_over:
            return state.result.points, state.result.won
        if state.trick is None and state.position in known:
            return known[state.position]
        best = max if state.to_act in side else min
        after = [value(state.apply(play)) for play in state.legal_actions()]
        found = tuple(map(best, zip(*after, strict=True)))
        if state.trick is None:
            known[state.position] = found
        return found

    return value


def replayed(state, line):
    return functools.reduce(type(state).apply, line, state)


def two_tricks(hands, **options):
    kept = " ".join(hands).split()
    removed = [card for card in napoleon.JAPANESE.pack if str(card) not in kept]
    rules = napoleon.Rules(players=4, removed_cards=removed, hand_size=2, min_bid=1, **options)
    return replayed(rules.start(hands), ["bid 1S", "pass", "pass", "pass", "call AS"])
