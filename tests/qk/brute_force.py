"""Every play of a small hand, found by trying every spelling. It shares nothing with the search."""

import functools
import math
from collections import Counter
from itertools import permutations, product

from trickrules import qk

X = qk.Card.JOKER


def cards(text):
    return tuple(sorted(map(qk.Card, text)))


def identity(play):
    """What tells plays apart in a listing: the number's row and declarations, the factor cards."""
    return play.cards, play.jokers[: play.cards.count(X)], tuple(sorted(play.factor_cards))


def kind(rules, play):
    if play.factors:
        return "composite"
    effects = (rules.cut_number, rules.revolution_number) if rules.composites_only == "off" else ()
    is_special = play.number is None or play.number in effects
    return "special" if is_special else "prime"


def strength(play, revolution):
    if play.number is None:
        return math.inf
    return -play.number if revolution else play.number


def legal_plays(rules, hand, **table):
    """One play of each identity that the referee finds legal."""
    found = {}
    for play in _spellings(cards(hand)):
        key = identity(play)
        if key not in found and rules.judge_play(play, hand=hand, **table).verdict == "legal":
            found[key] = play
    return list(found.values())


def penalties(rules, hand, **table):
    """What the fouls of a hand cost, forfeits aside, by trying every row and every sign."""
    held, found = cards(hand), set()
    orders = {order for size in range(len(held)) for order in permutations(held, size + 1)}
    for order in orders:
        for size in range(1, len(order) + 1):
            for signs in product(["", "*", "^"], repeat=max(0, len(order) - size - 1)):
                signs = [*[""] * size, "=", *signs]
                text = "".join(sign + str(card) for sign, card in zip(signs, order, strict=False))
                texts = [text + f"|X={value}" for value in range(14)] if X in order else [text]
                for play in [*texts, *[text] * (text == "X")]:
                    found.add(rules.judge_play(play, hand=hand, **table).penalty)
    return sorted(found - {0})


def is_known(rules, play, known):
    has_effect = bool(play.factors) == (rules.composites_only != "off")
    specials = (rules.cut_number, rules.revolution_number) if has_effect else ()
    return known is None or play.number in (None, *specials, *known)


def ways_out(rules, hand, *, field, revolution, locked, is_wanted):
    """Every split of the hand whose parts can be played in some order, as sorted tuples."""

    def parts(plays):
        return {tuple(sorted(play.all_cards)) for play in plays if is_wanted(play)}

    @functools.cache
    def splits(held, is_first):
        if not held:
            return {()}
        table = {"field": field, "revolution": revolution, "locked": locked} if is_first else {}
        return {
            tuple(sorted([part, *others]))
            for part in parts(legal_plays(rules, held, **table))
            for others in splits(without(held, part), False)
        }

    return splits(cards(hand), True)


def without(hand, part):
    return tuple(sorted((Counter(hand) - Counter(part)).elements()))


@functools.lru_cache(maxsize=200)
def _spellings(hand):
    """Every row, and every row with factor cards that multiply to it, whatever the rules."""
    plays = [qk.Play([X] * size) for size in (1, 2) if hand.count(X) >= size]
    orders = {order for size in range(len(hand)) for order in permutations(hand, size + 1)}
    for order in sorted(orders):
        for jokers in product(range(14), repeat=order.count(X)):
            declared = iter(jokers)
            digits = tuple(str(next(declared) if card is X else int(card)) for card in order)
            plays.append(qk.Play(order, jokers=jokers))
            for size in range(1, len(order) - 1):
                for shape in _products(digits[size:]).get(int("".join(digits[:size])), ()):
                    rest = iter(order[size:])
                    towers = [[[next(rest) for _ in row] for row in tower] for tower in shape]
                    plays.append(qk.Play(order[:size], towers, jokers))
    return plays


@functools.lru_cache(maxsize=20_000)
def _products(digits):
    """Each way to put `*`, `^` or nothing between some cards, by its value."""
    shapes = {}
    for signs in product(["", "*", "^"], repeat=len(digits) - 1):
        text = "".join(
            card + (sign or " ") for card, sign in zip(digits, [*signs, ""], strict=True)
        )
        shape = [[row.split() for row in tower.split("^")] for tower in text.split("*")]
        value = math.prod(_tower([int("".join(row)) for row in tower]) for tower in shape)
        shapes.setdefault(value, []).append(shape)
    return shapes


def _tower(numbers):
    # A few cards spell nothing as large as 2^64, so any larger exponent is as good as 64.
    return numbers[0] ** min(64, _tower(numbers[1:])) if numbers else 1
