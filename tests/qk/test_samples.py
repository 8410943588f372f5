"""Samples against a count of every order that the cards could have had."""

import math
from collections import Counter
from itertools import permutations, product
from random import Random

import pytest
from setups import QK, after

from trickrules import IllegalActionError, RulesError, qk
from trickrules.qk.rebuilding import Rebuilder


def chances(state, seat, shuffled=()):
    """How many orders of the physical cards give each outcome that the seat cannot tell apart."""
    view, start = state.view(seat), state.at(0)
    hidden = [card for other, hand in enumerate(start.hands) if other != seat for card in hand]
    found = Counter()
    orders = Counter(permutations(hidden + list(start.deck)))
    for order, *shuffles in product(orders, *(set(permutations(cards)) for cards in shuffled)):
        cards = iter(order)
        hands = [
            hand if other == seat else [next(cards) for _ in hand]
            for other, hand in enumerate(start.hands)
        ]
        game = state.rules.start(hands, cards, shuffles=shuffles, fill_deck=False)
        try:
            for by, action in state.actions:
                game = game.apply(action, seat=by)
        except IllegalActionError:
            continue
        if game.view(seat) == view:
            found[outcome(game)] += 1
    return found


def outcome(state):
    return state.at(0).hands, state.hands, state.deck


def chi_square(seen, weights):
    """How many standard deviations the statistic lies above its mean."""
    assert set(seen) <= set(weights)
    due = {key: weight * seen.total() / weights.total() for key, weight in weights.items()}
    statistic = sum((seen[key] - count) ** 2 / count for key, count in due.items())
    return (statistic - len(due) + 1) / math.sqrt(2 * (len(due) - 1))


ENDINGS = {
    "a shown card with a twin": (QK, ["9J", "334"], "38", "pass; 3", ()),
    "shown after a draw": (QK, ["9J", "33"], "458", "pass; 3; pass; draw; 4", ()),
    "two hidden hands": (QK.replace(players=3), ["9J", "23", "33"], "2", "pass; 2; 3", ()),
    "a shuffled batch": (
        QK.replace(sweep="shuffled"),
        ["57J", "54"],
        "7",
        "57; pass; draw; pass; pass; draw; 5",
        ["57"],
    ),
}


@pytest.mark.parametrize("name", ENDINGS)
def test_each_deal_that_fits_is_as_likely_as_the_cards_make_it(name):
    rules, hands, deck, actions, shuffled = ENDINGS[name]
    state = after(rules.start(hands, deck, fill_deck=False), actions)
    weights, view, rng = chances(state, 0, shuffled), state.view(0), Random(1)
    assert len(weights) > 2
    assert chi_square(Counter(outcome(view.sample(rng)) for _ in range(600)), weights) < 3.5


def test_the_test_tells_a_biased_sample():
    assert chi_square(Counter(a=240, b=180, c=180), Counter(a=1, b=1, c=1)) > 3.5


def test_cards_shuffled_into_the_deck():
    rules = QK.replace(sweep="shuffled_with_deck")
    start = rules.start(["57J", "54"], "7", shuffles=["577"], fill_deck=False)
    view, rng = after(start, "57; pass; draw; 5").view(0), Random(1)
    # Seat 1 was dealt 45, 47 or 57, all alike. It drew from 577, 557 or 457, and must have a 5.
    weights = Counter({("45", "5"): 1, ("45", "7"): 2, ("47", "5"): 2})
    weights += Counter({("57", card): 1 for card in "457"})

    def dealt_and_drawn(sample):
        drawn = next(event for event in sample.events if isinstance(event, qk.Drew))
        return "".join(map(str, sample.at(0).hands[1])), str(drawn.cards[0])

    assert chi_square(Counter(dealt_and_drawn(view.sample(rng)) for _ in range(600)), weights) < 3.5


@pytest.mark.parametrize("sweep", ["shuffled", "shuffled_with_deck"])
def test_a_record_gets_shuffles_that_fit_its_draws(sweep):
    rules = QK.replace(sweep=sweep, short_deck="forgive")
    state = rules.deal(1)
    rebuilder = Rebuilder(rules, [state.hands[0], (None,) * 11])
    while len(state.actions) < 80 and not state.is_over:
        is_low = len(state.hands[state.to_act]) < 12
        found = state.fouls(penalty=5) if is_low else state.plays(size=5, kinds="prime")
        seat, action = state.to_act, next(found, qk.Pass())
        before, state = len(state.events), state.apply(action)
        drawn = [event.cards for event in state.events[before:] if isinstance(event, qk.Drew)]
        rebuilder.act(seat, action, drawn[0] if drawn and seat == 0 else None)
    assert sum(len(event.cards) for event in state.events if isinstance(event, qk.Drew)) > 32
    rebuilt = rebuilder.state().at(0)
    for _, action in state.actions:
        rebuilt = rebuilt.apply(action)
    assert rebuilt.view(0) == state.view(0)


def test_a_card_cannot_come_from_a_batch_that_has_not_been_reached():
    rules = QK.replace(sweep="shuffled")
    rebuilder = Rebuilder(rules, [tuple(map(qk.Card, "55557K")), (qk.Card.TWO,)])
    rebuilder.act(0, qk.Play("57"))
    with pytest.raises(RulesError, match="No order of the shuffled cards"):
        rebuilder.act(0, qk.Draw(), (qk.Card.FIVE,))


def test_a_deck_that_a_record_gives_is_kept_though_it_is_shuffled():
    rules, deck = QK.replace(sweep="shuffled_with_deck"), tuple(map(qk.Card, "KKKQ2"))
    rebuilder = Rebuilder(rules, [tuple(map(qk.Card, "574")), (None,) * 3], deck)
    for seat, action in [(0, "57"), (0, "pass"), (1, "draw")]:
        rebuilder.act(seat, rules.parse_action(action))
    rebuilder.show(1, deck[:2])
    assert rebuilder.state().at(0).deck[:5] == deck
    with pytest.raises(RulesError, match="No order of the shuffled cards"):
        rebuilder.show(1, deck[:3])


@pytest.mark.parametrize("sweep", ["shuffled", "shuffled_with_deck"])
def test_a_game_that_goes_round_the_pack_again_and_again(sweep):
    state = QK.replace(sweep=sweep, short_deck="forgive").deal(1)
    for _ in range(500):
        is_low = len(state.hands[state.to_act]) < 12
        found = state.fouls(penalty=8) if is_low else state.plays(size=8, kinds="prime")
        state = state.apply("pass" if state.field else next(found, "pass"))
    assert sum(len(event.cards) for event in state.events if isinstance(event, qk.Drew)) > 1000
    assert state.view(None).sample(Random(1)).view(None) == state.view(None)
