from random import Random

import pytest

from trickrules import bots, napoleon
from trickrules.napoleon import JAPANESE, TAIWANESE, Card, Power

STRONG = "AS JH JD AH KH TH 9H 8H 2C 3C"
WEAK = "2S 3S 4D 5D 6D 4C 5C 6C 2H 3H"


def dealt(rules, hands, blind=""):
    """A start with the given cards. The others fill the hands in turn."""
    given = {seat: list(map(Card, hands.get(seat, "").split())) for seat in range(rules.players)}
    used = {*map(Card, blind.split()), *(card for hand in given.values() for card in hand)}
    rest = [card for card in rules.pack if card not in used]
    while short := [hand for hand in given.values() if len(hand) < rules.cards_per_hand]:
        for hand in short:
            hand.append(rest.pop())
    return rules.start(given.values())


def after(state, *actions):
    for action in actions:
        state = state.apply(action)
    return state


def choice(state):
    return str(bots.heuristic(state.view(state.to_act), Random(0)))


def finished(state):
    rng = Random(0)
    while not state.is_over:
        state = state.apply(bots.heuristic(state.view(state.to_act), rng))
    return state


def won_auction(state, bid):
    return after(state, bid, *["pass"] * 4)


def test_it_bids_from_its_hand():
    assert choice(dealt(JAPANESE, {0: STRONG})) == "bid 10H"
    assert choice(dealt(JAPANESE, {0: WEAK})) == "pass"
    assert choice(dealt(JAPANESE, {1: STRONG}).apply("bid 13S")) == "bid 14H"
    assert choice(dealt(JAPANESE, {1: STRONG}).apply("bid 19S")) == "pass"


def test_it_names_its_long_suit_after_a_bare_auction():
    assert choice(won_auction(dealt(TAIWANESE, {0: STRONG}), "bid 9")) == "trump H"


@pytest.mark.parametrize(
    ("rules", "hand", "called"),
    [
        (JAPANESE, WEAK, "AS"),
        (JAPANESE, WEAK.replace("2S", "AS"), "JH"),
        (JAPANESE, WEAK.replace("2S 3S", "AS JH"), "JD"),
        (JAPANESE, STRONG, "QH"),
        (JAPANESE.without_power("mighty"), WEAK, "JH"),
        (JAPANESE.with_power(Power("lucky", lambda trick: lucky(trick))), WEAK, "7D"),
    ],
)
def test_it_calls_the_best_card_it_lacks(rules, hand, called):
    assert choice(won_auction(dealt(rules, {0: hand}), "bid 10H")) == f"call {called}"


def lucky(trick):
    return "7D" if Card("7D") in trick.cards else None


def test_it_discards_points_only_where_they_count_for_it():
    def discard(rules):
        state = dealt(rules, {0: "AS JH JD AH KH TH 9H 8H TC TD"}, blind="4S 5S")
        return choice(after(won_auction(state, "bid 10H"), "call QH"))

    assert discard(JAPANESE) == "discard 4S 5S"
    assert discard(JAPANESE.replace(discarded_points="napoleon")) == "discard TC TD"


def test_it_changes_trump_only_if_that_is_worth_the_cost():
    def exchange(cost):
        rules = TAIWANESE.replace(trump_change_cost=cost)
        state = dealt(rules, {0: STRONG}, blind="QH 7H 6H 5H")
        return choice(after(won_auction(state, "bid 9"), "trump C"))

    assert exchange(2) == "trump H"
    assert exchange(12).startswith("discard")


def last_to_play(rules, hand, *trick):
    """Seat 0 is Napoleon with clubs as trumps, and seat 4 must end the first trick."""
    hands = {**dict(enumerate(trick)), 4: hand}
    state = won_auction(dealt(rules, hands, blind="2C 3C"), "bid 10C")
    return choice(after(state, "call AS", "discard 2C 3C", *trick))


def test_it_gives_points_to_its_partner_and_keeps_them_from_the_others():
    hand = "TD 2D 2H 3H 4H 5H 2S 3S 4S"
    trick = ["AD", "4D", "5D", "6D"]
    assert last_to_play(JAPANESE, f"{hand} AS", *trick) == "play TD"
    assert last_to_play(JAPANESE, f"{hand} 5S", *trick) == "play 2D"


def test_it_takes_mighty_with_yoromeki():
    hand, trick = "QH 2H 3H 4H 5H 6H 2D 3D 4D 5D", ["KS", "AS", "TS", "2S"]
    assert last_to_play(JAPANESE, hand, *trick) == "play QH"
    assert last_to_play(JAPANESE.without_power("yoromeki"), hand, *trick) != "play QH"


def test_it_wins_with_a_power_of_the_users_own():
    hand, trick = "7D 2D 2H 3H 4H 5H 2S 3S 4S 5S", ["AD", "KD", "TD", "6D"]
    assert last_to_play(JAPANESE.with_power(Power("lucky", lucky)), hand, *trick) == "play 7D"
    assert last_to_play(JAPANESE, hand, *trick) == "play 2D"


def test_it_wins_with_a_power_card_and_keeps_one_for_its_prey():
    killer = JAPANESE.with_power(napoleon.PowerCard("killer", "4D", beside=["mighty"]))
    hand = "4D 5D 2H 3H 4H 5H 6H 7H 8H 9H"
    assert last_to_play(killer, hand, "KS", "AS", "TS", "2S") == "play 4D"
    assert last_to_play(killer, hand, "AD", "KD", "TD", "6D") == "play 5D"
    assert last_to_play(JAPANESE, hand, "AD", "KD", "TD", "6D") == "play 4D"


def test_it_calls_a_power_card_that_beats_everything():
    rules = JAPANESE.with_power(napoleon.PowerCard("lucky", "7D"))
    assert choice(won_auction(dealt(rules, {0: WEAK}), "bid 10H")) == "call 7D"


def test_it_wins_with_a_higher_suit_and_with_a_joker_that_is_a_trump():
    hand, trick = "2H 3H 4H 5H 6H 7H 8H 9H TH", ["AD", "KD", "TD", "6D"]
    ranked = JAPANESE.replace(suit_order=list("CHDS"))
    assert last_to_play(ranked, f"{hand} 9S", *trick) == "play 9S"
    rules = JAPANESE.replace(jokers=1, joker_is_trump=True)
    state = won_auction(
        dealt(rules, {**dict(enumerate(trick)), 4: f"{hand} BJ"}, "2C 3C 4C"), "bid 10C"
    )
    assert choice(after(state, "call AS", "discard 2C 3C 4C", *trick)) == "play BJ"


def test_it_opens_with_a_weak_hand_if_it_must():
    assert choice(dealt(JAPANESE.replace(first_must_bid=True), {0: WEAK})).startswith("bid 10")


def position(name, hands, actions):
    return after(
        napoleon.PRESETS[name].start([it.strip() for it in hands.split(",")]), *actions.split(",")
    )


def test_it_plays_mighty_for_the_discards_that_go_with_the_first_trick():
    hands = """6C KC 3D 9D JD AD 5H 2S 8S TS, QC 4D 6D QD 2H 6H TH KH 4S AS,
        5C 7C 2D TD KD 3H 8H 9H 5S KS, 3C 4C TC 5D 8D JH 3S 6S 7S QS,
        2C 8C 9C JC 7D 4H 7H AH 9S BJ"""
    actions = f"{'pass,' * 4}bid 12C,{'pass,' * 4}call AS,discard 7D QH AH,9S,8S"
    assert choice(position("napoleon-jp-joker", hands, actions)) == "play AS"


def test_it_does_not_overtake_napoleons_king_with_the_left_jack():
    hands = """8C 9C 4D 5D 6D TD AH 7S 8S QS, 5C 3D 7H 8H 9H QH 3S 5S TS KS,
        6C QC 8D AD 3H 4H TH JH 6S AS, 3C TC JC KC 7D 2H 6H KH 4S JS,
        2C 4C 7C AC 9D JD QD 5H 2S 9S"""
    actions = f"pass,pass,bid 13H,{'pass,' * 4}call JD,discard 6C 6S,KD,7D"
    assert choice(position("napoleon-jp", hands, actions)) != "play JD"


def test_it_does_not_lead_the_called_joker_to_an_empty_trick():
    hands = """AC 3D 5D 9D QD 4H 5H 7H TH BJ, 3C KC 4D 8D 2H 9H QH AH 3S TS,
        5C 6C 7C 8C 9C QC 2D JD JH 9S, TC 6H KH 5S 7S JS QS KS AS LJ,
        2C 4C 6D TD KD AD 2S 4S 6S 8S"""
    actions = f"pass,pass,bid 13,{'pass,' * 4}trump S,discard TC 7D 3H 6H,call BJ,"
    actions += "2C,AC,3C,5C,LJ,5S,2S,3D,3S,9S,2D,JC,6D,QD,4D"
    assert "BJ" not in choice(position("napoleon-tw", hands, actions))


@pytest.fixture(scope="module")
def deals():
    return {
        name: [finished(rules.deal(seed)) for seed in range(120)]
        for name, rules in napoleon.PRESETS.items()
    }


@pytest.mark.parametrize("name", napoleon.PRESETS)
def test_its_bids_are_sensible_under_each_preset(deals, name):
    played = [state.result.won for state in deals[name] if state.result.won is not None]
    assert len(played) > 0.8 * len(deals[name])
    assert 0.35 <= sum(played) / len(played) <= 0.75


def test_it_summons_and_demands_but_never_summons_its_own_joker(deals):
    orders = set()
    for state in deals["napoleon-tw"]:
        for step, (seat, action) in enumerate(state.actions):
            if order := getattr(action, "order", None):
                orders.add(order)
                if order == "summon":
                    wanted = Card({"3": "BJ", "5": "LJ"}[action.card.rank])
                    assert wanted not in state.at(step).hands[seat]
    assert orders == {"summon", "demand"}


def test_a_safe_side_gives_a_point_away_where_taking_all_would_lose():
    def adjutants_card(all_points):
        hands = {0: "AH 3D", 1: "3H AD", 2: "4H 4D", 3: "5H 5D", 4: "AS TD 2D 2H 6H 7H 8H 2S 3S 4S"}
        state = dealt(JAPANESE.replace(all_points=all_points, min_bid=1), hands, blind="2C 3C")
        state = after(won_auction(state, "bid 1C"), "call AS", "discard 2C 3C")
        return choice(after(state, "AH", "3H", "4H", "5H", "2H", "3D", "AD", "4D", "5D"))

    assert adjutants_card("win") == "play 2D"
    assert adjutants_card("lose") == "play TD"


def test_it_throws_in_a_hand_that_it_would_pass():
    rules = JAPANESE.replace(misdeal=7)
    assert choice(dealt(rules, {0: WEAK})) == "misdeal"
    assert choice(dealt(rules, {0: STRONG})) == "bid 10H"


def test_it_does_not_call_a_card_of_an_open_blind():
    state = dealt(JAPANESE.replace(blind_open=True), {0: WEAK}, blind="AS 2C")
    assert choice(won_auction(state, "bid 10H")) == "call JH"


def test_it_fears_a_face_down_card_and_cannot_see_it():
    hand = "TD 2D 2H 3H 4H 5H 2S 3S 4S AS"

    def card(down, *, is_hidden):
        rules = JAPANESE.replace(off_suit_face_down=is_hidden)
        void = f"{down} 6H 7H 8H 9H TH 5S 6S 7S 8S"
        hands = {0: "AD", 1: "4D", 2: void, 3: "6D", 4: hand}
        state = won_auction(dealt(rules, hands, blind="2C 3C"), "bid 10C")
        return choice(after(state, "call AS", "discard 2C 3C", "AD", "4D", down, "6D"))

    # The adjutant gives Napoleon his ten, unless an ally has ruffed, or well may have.
    assert [card(down, is_hidden=False) for down in ("9S", "9C")] == ["play TD", "play 2D"]
    assert [card(down, is_hidden=True) for down in ("9S", "9C")] == ["play 2D", "play 2D"]


@pytest.mark.parametrize("strong", [bots.MonteCarlo(samples=8), bots.Expert(samples=6)])
def test_looking_ahead_finds_better_endings_than_the_heuristic(deals, strong):
    gains = []
    for seed, state in enumerate(deals["napoleon-jp"]):
        ending, rng = state.at(-15), Random(seed)
        while not ending.is_over:
            view = ending.view(ending.to_act)
            bot = bots.heuristic if view.role == "ally" else strong
            ending = ending.apply(bot(view, rng))
        gains.append(ending.result.points - state.result.points)
    assert sum(gain > 0 for gain in gains) > sum(gain < 0 for gain in gains)
    assert sum(gains) > 0
