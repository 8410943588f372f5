"""The engine against a second referee, at every step of random deals."""

import itertools
from collections import Counter
from random import Random

from hypothesis import event, given, settings
from hypothesis import strategies as st
from napoleon import plain_referee as plain
from napoleon.second_opinion import (
    BANS,
    EVERY_CARD,
    compare_position,
    compare_verdicts,
    table_for,
    texts,
)
from random_games import any_action
from setups import random_rules, some

from trickrules import napoleon
from trickrules.testing.strategies import power_cards

POWERS = list(map(str, napoleon.BuiltInPower))
LIVELY = ["AS", "QH", "KH", "JS", "JC", "JH", "JD", "3C", "3S", "3H", "5S", "2S", "2C", "2H"]
LIVELY += ["AC", "AD", "AH"]


def crowded(rng):
    """A small pack in which the special cards keep meeting."""
    players, jokers, size = rng.choice([4, 4, 5, 6, 7]), rng.randint(0, 2), rng.randint(1, 5)
    cards = texts(napoleon.JAPANESE.pack)
    favoured = LIVELY if rng.random() < 0.7 else [card for card in cards if card[1] == "S"]
    cards.sort(key=lambda card: rng.random() - 0.8 * (card in favoured))
    suits = some(rng, "CDHSN", rng.choice([0, 0.7, 1]))
    return {
        "players": players,
        "jokers": jokers,
        "removed_cards": cards[players * size + rng.randint(0, 3) - jokers :],
        "hand_size": rng.choice([size, size, None]),
        "point_ranks": rng.choice(["AKQJT", "AKQJ", "A", "AKQJT98765432"]),
        "max_bid": rng.choice([None, None, 3, 9]),
        "bid_suits": suits,
        "forced_bid": str(rng.randint(1, 3)) + rng.choice(suits or [""]),
        "joker_summons": rng.choices(["3C", "3S", "trump 3", "trump 5"], k=rng.choice([1, 2, 2])),
        "first_trick_off": some(rng, [*POWERS, "trump"], 0.2),
        "last_trick_off": some(rng, [*POWERS, "trump"], 0.2),
        "bans": some(rng, BANS, 0.15),
        "misdeal": rng.choice([None, None, 0, 1]),
        "stop_when_decided": rng.choice(["never", "never", "announced", "public"]),
    }


def crowded_rules(rng):
    return random_rules(napoleon.JAPANESE, rng, crowded)


def pick(rng, legal, passiveness):
    """A legal action, with more passes, low bids, orders and called jokers than chance gives."""
    if "pass" in legal:
        return "pass" if rng.random() < passiveness else rng.choice(legal[:8] + legal[-1:])
    words = ("summon", "demand", "trump", "call BJ", "call LJ", "call 3")
    rare = [action for action in legal if any(word in action for word in words)]
    return rng.choice(rare if rare and rng.random() < 0.4 else legal)


def corners(table, legal):
    """Names for the rare things about this decision, so that we know they were reached."""
    rules, hand = table.rules, table.hands[table.to_act]
    if table.trick and table.wanted in hand:
        yield "demand answered" if table.wanted == table.called else "summon answered"
    opening = table.phase == "play" and not table.gone
    if opening and "spades" in rules.opening_lead_bans and "play AS" in legal:
        yield "bans lifted"
    if table.phase == "exchange" and rules.discarded_points == "forbidden":
        yield "forbidden discards"
    if opening:
        yield "called joker" if table.called in plain.JOKERS else "called card"
        yield "blind" if table.blind else "no blind"
    if table.face_down:
        yield "face down"
    if table.trick and table.asked is None:
        yield "no suit yet"
    if table.phase == "auction" and "pass" not in legal:
        yield "must bid"
    if table.trick and rules.joker_is_trump and table.asked == table.trump and "BJ" in hand:
        yield "joker follows trumps"
    if table.blind_is_open:
        yield "open blind"


def compare_deal(rules, seed):
    """Plays one deal before both referees, and returns a count of what came up in it."""
    rng, seen = Random(seed), Counter()
    state = rules.deal(seed, first=rng.randrange(rules.players))
    table = table_for(state)
    assert {len(hand) for hand in table.hands} == {plain.hand_size(rules)}
    assert sorted(texts(rules.pack)) == sorted(plain.pack(rules))
    passiveness = rng.choice([0.5, 0.7, 0.9])
    while legal := table.legal():
        seen.update(["decisions", *corners(table, legal)])
        tries = [any_action(state, rng) for _ in range(3)]
        compare_verdicts(state, table, [*tries, rules.parse_action(rng.choice(legal))])
        seat = rng.choice(table.seats)
        if rng.random() < 0.01:
            action = "resign"
        else:
            seat = seat if rng.random() < 0.4 and table.legal(seat) else table.to_act
            action = pick(rng, table.legal(seat), passiveness)
        seen.update([action] * (action in ("resign", "misdeal")))
        seen["out of turn"] += seat != table.to_act and action != "resign"
        state = state.apply(action, seat=seat)
        table.do(action, seat)
        compare_position(state, table)
    seen.update(trick["why"] for trick in table.tricks)
    seen["all points"] += table.points == rules.total_points
    seen["stopped"] += bool(table.tricks and any(table.hands) and table.resigned is None)
    if rules.all_pass == "mighty" and table.silent_rounds == rules.all_pass_rounds:
        seen["ace in the blind" if table.napoleon is None else "ace must play"] += 1
    seen["passed out"] += table.napoleon is None
    return seen


def test_the_referees_agree_in_the_rare_corners():
    wanted = {"demand answered", "summon answered", "bans lifted", "forbidden discards", *POWERS}
    wanted |= {"called joker", "no blind", "open blind", "all points", "passed out", "suitless"}
    wanted |= {"face down", "no suit yet", "resign", "misdeal", "out of turn", "stopped"}
    wanted |= {"must bid", "joker follows trumps", "ace in the blind", "ace must play"}
    wanted |= {"suit order", "a", "b", "c"}  # the last three are random power cards
    seen = Counter()
    for seed in range(1000):
        seen += compare_deal(crowded_rules(Random(seed)), seed)
        if seed >= 150 and wanted <= set(seen):
            break
    assert wanted <= set(seen)


@st.composite
def meetings(draw):
    """Draw rules, a trump and a few cards whose powers depend on each other."""
    ranking = [it for it in draw(st.permutations(POWERS)) if draw(st.integers(0, 5)) < 5]
    flags = ["yoromeki_counter", "same_two_in_trump", "same_two_with_joker", "plain_jacks_low"]
    flags += ["joker_is_trump"]
    cards = draw(st.lists(st.sampled_from(list(napoleon.POWER_CARDS)), unique=True, max_size=3))
    own = draw(st.lists(power_cards(), max_size=1))
    for power in cards + own:
        ranking.insert(draw(st.integers(0, len(ranking))), power)
    rules = napoleon.JAPANESE.replace(
        jokers=2,
        bid_suits="C D H S N",
        ranking=ranking,
        suit_order=draw(st.just([]) | st.permutations("CDHS")),
        mighty_when_spades=draw(st.sampled_from([None, "AC", "AH"])),
        **{flag: draw(st.booleans()) for flag in flags},
    )
    trump = draw(st.sampled_from("CDHSN"))
    mighty, suit = plain.mighty(rules, trump), draw(st.sampled_from("CDHS"))
    groups = [
        [mighty, "QH", "KH", "AS", "J" + suit, "BJ", "5" + suit],
        ["JC", "JD", "JH", "JS", mighty, "4" + suit, "5" + suit, "6" + suit],
        [*(rank + suit for rank in "24JQKA"), "LJ"],
    ]
    if cards or own:
        jacks = plain.special_jacks(trump).values()
        groups += [
            [mighty, "QH", "KH", "AH", "QS", "4C", "BJ"],
            [*jacks, "QD", "QC", "QS", "7H", "LJ"],
        ]
    for power in own:
        names = [power.card, *power.beside, *power.unless]
        named = [plain.card_named(rules, name, trump, "9C") for name in names]
        groups += [
            [*(it for it in named if it in EVERY_CARD), "9C", "5D", "6H", "8S", "TC", "KD"]
        ] * 2
    return rules, trump, list(dict.fromkeys(draw(st.sampled_from(groups))))


@settings(max_examples=150)
@given(meetings(), st.data())
def test_the_referees_agree_where_powers_meet(meeting, data):
    rules, trump, group = meeting
    group = data.draw(st.permutations(group))
    called = data.draw(st.sampled_from(["9C", *group]))
    for cards in itertools.islice(itertools.combinations(group, rules.players), 56):
        asked = plain.suit_of(rules, cards[0], called, trump) or "D"
        best, why = plain.best_card(rules, cards, trump, called, asked, 2)
        trick = rules.resolve_trick(cards, trump=trump, called=called, asked=asked, number=2)
        assert str(trick.card) == best, cards
        event(f"a trick won by {why}")
