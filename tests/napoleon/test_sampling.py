"""Samples against every deal that fits, listed by brute force on tiny packs."""

import itertools
import math
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from napoleon.test_second_opinion import BANS, crowded
from setups import JP, after, random_rules

from trickrules import IllegalActionError, napoleon
from trickrules.napoleon import placing


def shares(cards, sizes):
    if not sizes:
        yield ()
        return
    for share in itertools.combinations(cards, sizes[0]):
        for rest in shares([card for card in cards if card not in share], sizes[1:]):
            yield share, *rest


def every_state(view):
    """Those with this view: each sharing of the unseen cards, with each hidden action, replayed."""
    rules, known = view.rules, view.sample(Random(0))  # only its public actions are used
    seen = {card for trick in (*view.tricks, view.trick) if trick for card in trick.cards}
    plays = [(by, it.card) for by, it in known.actions if isinstance(it, napoleon.Play)]
    fixed = [
        [card for by, card in plays if by == seat != view.napoleon and card in seen]
        for seat in range(rules.players)
    ]
    if view.seat is not None:
        fixed[view.seat] = list(view.events[view.seat].cards)
    loose = [card for card in rules.pack if not any(card in hand for hand in fixed)]
    for share in shares(loose, [rules.cards_per_hand - len(hand) for hand in fixed]):
        states = [rules.start(map(itertools.chain, fixed, share), first=view.first)]
        for by, action in known.actions:
            is_hidden = isinstance(action, napoleon.Play) and action.card not in seen
            is_hidden |= isinstance(action, napoleon.Discard)
            before, states = states, []
            for state in before:
                for each in state.legal_actions() if is_hidden else [action]:
                    with suppress(IllegalActionError):
                        states += [state.apply(each, seat=by)] if type(each) is type(action) else []
        yield from (state for state in states if state.view(view.seat) == view)


def key(state):
    secrets = state.secrets
    return secrets.dealt, secrets.discards, secrets.face_down


def check_uniform(view, rng, each=12):
    """Gives how many states fit. The limit is six standard deviations of chi-square."""
    fitting = set(map(key, every_state(view)))
    drawn = Counter(key(view.sample(rng)) for _ in range(each * len(fitting)))
    assert set(drawn) <= fitting
    chi_square = sum((drawn[state] - each) ** 2 / each for state in fitting)
    assert chi_square <= len(fitting) - 1 + 6 * math.sqrt(2 * (len(fitting) - 1))
    return len(fitting)


def tiny(cards, size=2, **options):
    absent = [card for card in JP.pack if str(card) not in cards.split()]
    return JP.replace(players=4, removed_cards=absent, hand_size=size, min_bid=1, **options)


def ending(hands, blind, actions, seat, **options):
    rules = tiny(" ".join([*hands, blind]), len(hands[0].split()), **options)
    return after(rules.start(hands, blind), f"bid 1H; passes; {actions}").view(seat)


HANDS = ["AS 2C 3H", "3C 4D 5S", "KD 6S 7H", "4C QH 8D"]
ENDINGS = {
    "voids": (HANDS, "", "call QH; 2C; 3C; KD; 4C; 8D; 3H", 0, {}),
    "a call that is not his own": (
        ["AS 2C", "3C 4D", "KD 6S", "4C QH"], "5H", "call QH; discard 5H; 2C; 3C", 1,
        {"may_call_own_card": False, "discards_shown": "none"},
    ),
    "forbidden discards": (
        ["AS KC", "3C 4D", "KD 6S", "4C QH"], "AH", "call 4D; discard AH; KC; 3C; KD", 1,
        {"discarded_points": "forbidden", "discards_shown": "none"},
    ),
    "face down": (
        ["AS 2C", "5D 4D", "3C 6S", "4C QH"], "", "call QH; 2C; 5D", 0,
        {"off_suit_face_down": True, "free_cards": ["called"]},
    ),
    "no announcement": (
        ["AS 2C 3H", "KC 4D 5S", "QC 6S 7H", "4C 9H 8D"], "", "call 9H; 2C; KC; QC; 4C", 0,
        {"stop_when_decided": "announced"},
    ),
    "a banned card that is free": (
        ["2C 3H", "AS 3C", "4D 6S", "4C 7H"], "", "call 7H; 2C; AS", 0,
        {"free_cards": ["mighty"], "bans": [napoleon.Ban("some", lambda _: "AS 3C 4D")]},
    ),
}  # fmt: skip


@pytest.mark.parametrize(
    ("name", "tries"),
    [
        *((name, placing._TRIES) for name in ENDINGS),
        ("voids", 0),
        ("a banned card that is free", 0),
    ],
)
def test_every_deal_that_fits_is_as_likely(name, tries, monkeypatch):
    monkeypatch.setattr(placing, "_TRIES", tries)
    *position, options = ENDINGS[name]
    assert check_uniform(ending(*position, **options), Random(1)) > 1


@pytest.mark.parametrize("actions", ["", "call AS; discard AS; 2C; 3C; KD"])
def test_everyone_knows_who_had_to_play_for_the_ace(actions):
    hands = ["AS 2C", "3C 4D", "KD 6S", "4C QH"]
    options = {"all_pass": "mighty", "forced_bid": "1H", "discards_shown": "none"}
    start = tiny(" ".join([*hands, "5H"]), **options).start(hands, first=2)
    assert check_uniform(after(start, f"passes; {actions}").view(1), Random(1), each=6) > 1


def test_shuffling_comes_near_where_there_is_too_much_to_count(monkeypatch):
    monkeypatch.setattr(placing, "_TRIES", 0)
    monkeypatch.setattr(placing, "_MOST_COUNTS", 0)
    *position, options = ENDINGS["voids"]
    assert check_uniform(ending(*position, **options), Random(1)) > 1


def test_the_test_notices_a_bias(monkeypatch):
    def first_fit(plan, random):
        return fair(plan, lambda: random() ** 3)

    fair = placing._Plan.tried
    monkeypatch.setattr(placing._Plan, "tried", first_fit)
    *position, options = ENDINGS["voids"]
    with pytest.raises(AssertionError):
        check_uniform(ending(*position, **options), Random(1))


def two_tricks(rng):
    options, jokers = crowded(rng), rng.randint(0, 2)
    cards = rng.sample(
        ["AS", "JS", "3S", "QH", "JH", "3H", "2H", "JC", "3C", "2C", "AD"], 9 - jokers
    )
    absent = [card for card in JP.pack if str(card) not in cards]
    sizes = {"players": 4, "hand_size": 2, "jokers": jokers, "removed_cards": absent}
    return options | sizes | {"min_bid": 1, "bans": rng.sample(BANS, rng.choice([0, 1, 2]))}


def random_ending(seed):
    rng = Random(seed)
    state = random_rules(JP, rng, two_tricks).deal(seed)
    while state.phase not in ("play", "over"):
        state = state.apply(state.random_action(rng))
    for _ in range(rng.randint(2, 6)):
        state = state if state.is_over else state.apply(state.random_action(rng))
    if rng.random() < 0.15 and not state.is_over:
        state = state.apply("resign", seat=rng.randrange(4))
    return state.view(rng.randrange(4)), rng


@pytest.mark.parametrize("seed", range(8))
def test_samples_are_uniform_under_any_rules(seed):
    assert check_uniform(*random_ending(seed)) >= 1
