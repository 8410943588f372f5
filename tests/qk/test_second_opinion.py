"""The engine against a second referee, at every step of random games."""

from collections import Counter
from itertools import islice
from random import Random

from qk import plain_referee as plain
from qk.second_opinion import compare_position, compare_verdict, texts
from random_games import any_action
from setups import random_rules

from trickrules import qk


def crowded(rng):
    """Effects on small numbers, so that they come up."""
    return {
        "players": rng.randint(2, 5),
        "hand_size": rng.choice([1, 2, 3, 5, 7, 11]),
        "packs": rng.choice([1, 1, 1, 2]),
        "jokers": rng.choice([0, 1, 2, 2]),
        "even_copies": rng.choice([2, 4]),
        "cut_number": rng.choice([57, None, 9, 13, 5]),
        "revolution_number": rng.choice([1729, None, 4, 11, 7]),
        "hand_limit": rng.choice([None, None, None, None, None, 4, 8, 13]),
        "composites_only": rng.choice(["off", "off", "off", "off", "refuse", "forfeit"]),
        "place_scores": rng.choice([[1], [3, 1], [0, 2, -1, 4, 5, 6, 7]]),
    }


def crowded_rules(rng):
    return random_rules(qk.STANDARD, rng, crowded)


def start(rules, rng):
    """A plain deal, or one in which the first seat holds most of the deck."""
    cards = plain.pack(rules)
    assert sorted(cards) == sorted(texts(rules.pack))
    rng.shuffle(cards)
    if rules.joker_pair == "strongest" and rng.random() < 0.5:
        cards.sort(key="X".__eq__)  # they are dealt first
    hands = [[cards.pop() for _ in range(rules.hand_size)] for _ in range(rules.players)]
    if rules.packs == 1 and rng.random() < 0.4:
        hands[0] += [cards.pop() for _ in cards[rng.randint(0, 3) :]]
    if rules.hand_limit:
        cards += hands[0][rules.hand_limit - 1 :]
        del hands[0][rules.hand_limit - 1 :]
    first = rng.randrange(rules.players)
    state = rules.start(["".join(hand) for hand in hands], "".join(cards), first=first, key="k")
    return state, plain.Table(rules, hands, cards, first, "k")


def made_up_play(table, rng):
    """Some of the hand, with factor cards of any shape about a third of the time."""
    cards = rng.sample(table.hands[table.to_act], len(table.hands[table.to_act]))
    size = len(plain.read(table.field())["row"]) if table.pile else rng.choice([1, 1, 1, 2, 2, 3])
    text = "".join(cards[:size])
    if rng.random() < 0.3:
        for place, card in enumerate(cards[size : size + rng.randint(1, 4)]):
            text += (rng.choice(["*", "^", ""]) if place else "=") + card
    if rng.random() < 0.3 and text in ["X", "XX"]:
        return text
    return text + "".join("|X=" + rng.choice(plain.FACES) for _ in range(text.count("X")))


def candidates(state, table, rng):
    actions = [str(any_action(state, rng)) for _ in range(2)]
    if table.phase == "discard":
        cards = rng.sample(table.hands[table.to_act], table.discard_count())
        return [*actions, "discard " + "".join(cards)]
    if len(table.hands[table.to_act]) <= 8 and rng.random() < 0.5:
        actions += texts(islice(state.plays(kinds=["composite"]), 1))
    if table.rules.twin_lock:
        actions += ["3", "5", "7", "J", "K"]
    if table.rules.joker_pair == "strongest" and table.rules.jokers:
        actions.append("XX")
    return [*actions, "pass", "draw", *(made_up_play(table, rng) for _ in range(4))]


def compare_game(rules, seed, max_actions=40):
    """Plays one game before both referees, and returns a count of what came up in it."""
    rng, seen = Random(seed), Counter()
    state, table = start(rules, rng)
    passiveness, fouling = rng.choice([0, 0, 0.3, 0.9]), rng.choice([0, 0.1, 0.4])
    while table.phase != "over" and seen["decisions"] < max_actions:
        options = {"legal": [], "foul": [], "illegal": []}
        for text in candidates(state, table, rng):
            compare_verdict(state, table, text)
            options[table.judge(text)[0]].append(text)
            seen["verdicts"] += 1
        plays = [text for text in options["legal"] if text not in ["pass", "draw"]]
        fouls = options["foul"]
        if table.phase == "turn" and rng.random() < passiveness:
            action = "pass"
        elif fouls and rng.random() < fouling:
            action = rng.choice(fouls)
        else:
            action = rng.choice(plays if plays and rng.random() < 0.8 else options["legal"])
        seat = rng.choice([None, *range(rules.players)])
        for text in ["resign", "stop", "pass"]:
            assert state.judge(text, seat=seat).verdict == table.judge(text, seat)[0], text
        leaving = "stop" if rng.random() < 0.2 else "resign"
        is_tempted = rng.random() < (0.2 if table.phase == "discard" else 0.02)
        if is_tempted and table.judge(leaving, seat)[0] == "legal":
            action = leaving
            seen[f"{leaving} in {table.phase}"] += 1
        else:
            seat = None
        kind, gone, lost = table.judge(action, seat)[1], len(table.out), len(table.lost)
        state = state.apply(action, seat=seat)
        table.do(action, seat)
        seen["hand limit"] += len(table.lost) > lost and kind not in ["resign", "forfeit"]
        seen["pair"] += action == "XX"
        compare_position(state, table)
        seen.update(["decisions", kind])
        seen["locked"] += table.locked
        seen["out by a discard"] += kind == "discard" and len(table.out) > gone
    seen["stalemate"] += table.phase == "over" and state.result.rule == "qk.stalemate"
    seen["second place"] += len(table.out) > 1
    return +seen


def test_the_referees_agree_in_the_rare_corners():
    wanted = {"prime", "composite", "cut", "revolution", "joker", "base", "product", "not prime"}
    wanted |= {"out by a discard", "stalemate", "second place", "locked", "pair", "trivial"}
    wanted |= {"forfeit", "hand limit", "resign in turn", "resign in discard", "stop in turn"}
    seen = Counter()
    for seed in range(1000):
        seen += compare_game(crowded_rules(Random(seed)), seed)
        if seed >= 80 and wanted <= set(seen):
            break
    assert wanted <= set(seen)
