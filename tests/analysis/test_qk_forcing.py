"""`forced_win` against a plain search over every spelling."""

import functools
import itertools
from collections import Counter
from random import Random

import pytest
from setups import JP, ONLINE, QK, after, random_rules

from trickrules import NotationError, RulesError, TrickrulesError, qk
from trickrules.analysis import qk as analysis


def spellings(hand):
    """Every way to lay out any of the cards, legal or not."""
    for count in range(1, len(hand) + 1):
        for cards in set(itertools.permutations(map(str, hand), count)):
            for signs in itertools.product(["", "=", "*", "^"], repeat=count - 1):
                marks = "".join(signs)
                if not marks or (marks[0] == "=" and "=" not in marks[1:]):
                    text = "".join(itertools.chain(*zip(cards, [*signs, ""], strict=True)))
                    yield text
                    values = itertools.product(range(14), repeat=cards.count("X"))
                    yield from (
                        text + "".join(f"|X={it}" for it in each) for each in values if each
                    )


@functools.cache
def plays_of(hand):
    return [QK.parse_action(text) for text in sorted(spellings(hand))]


class TooLargeError(Exception):
    pass


def successors(state, budget, no_fouls):
    hand = state.hands[state.to_act]
    if len(hand) + (qk.Card.JOKER in hand) > 4 or next(budget) > 150:
        raise TooLargeError
    if state.discard_count:
        orders = set(itertools.permutations(hand, state.discard_count))
        return [(False, state.apply(qk.Discard(cards))) for cards in sorted(orders)]
    found = {}
    for action in ["pass", "draw", *plays_of(hand)]:
        verdict = state.judge(action).verdict
        if verdict == "legal" or (verdict == "foul" and state.to_act != no_fouls):
            new = state.apply(action)
            found.setdefault(new.position, (action != "draw", new))
    return found.values()


def wins(state, seat, turns, budget, no_fouls=None, path=()):
    if state.is_over:
        return state.result.winners == (seat,)
    if (not turns and not state.discard_count) or (state.position, turns) in path:
        return False
    if state.to_act == seat:
        return any(
            wins(new, seat, turns - is_turn, budget, no_fouls)
            for is_turn, new in successors(state, budget, no_fouls)
        )
    path = (*path, (state.position, turns))
    return all(
        wins(new, seat, turns, budget, no_fouls, path)
        for _, new in successors(state, budget, no_fouls)
    )


def tiny(rng):
    return {
        "players": 2,
        "hand_size": 2,
        "packs": 1,
        "jokers": 1,
        "even_copies": 4,
        "cut_number": rng.choice([None, 5, 9]),
        "revolution_number": rng.choice([None, 4, 7]),
        "max_cards": rng.choice([None, None, 2]),
        "hand_limit": rng.choice([None, None, 4, 5]),
        "primes": rng.choice(["all", "all", "all", *qk.Primes]),
        "composites_only": rng.choice(["off"] * 5 + ["refuse", "forfeit"]),
        "place_scores": [1],
        "penalty": rng.choice(["one", *qk.Penalty]),
    }


def ending(seed):
    rng = Random(seed)
    rules = random_rules(QK, rng, tiny)
    cards = rng.sample([*"AA22334456789TJQK", *"X" * (seed % 5 == 0)], 9)
    hands = ["".join(cards[: rng.randint(1, 3)]), "".join(cards[3 : rng.randint(4, 6)])]
    deck = "".join(cards[6 : rng.choice([6, 6, 7, 8])])
    state = rules.start(hands, deck, fill_deck=False)
    for _ in range(rng.choice([0, 0, 1, 2, 4])):
        if not (new := state.apply(rng.choice(["pass", state.random_action(rng)]))).is_over:
            state = new
    return state


def compared(seed, *, with_fouls=False):
    """The verdict, or `None` if the plain search would take too long."""
    state, turns = ending(seed), 3 if seed % 4 == 0 else 2
    try:
        right = wins(state, state.to_act, turns, itertools.count())
        barred = state.to_act if right else 1 - state.to_act
        if with_fouls and wins(state, state.to_act, turns, itertools.count(), barred) != right:
            with_fouls = "by a foul"
    except TooLargeError:
        return None
    found, end = analysis.forced_win(state, turns=turns, limit=10**6), state
    assert found.verdict == ("win" if right else "no"), seed
    for action in found.line:
        end = end.apply(action)
    assert not right or end.result.winners == (state.to_act,)
    return f"{found.verdict} by a foul" if with_fouls == "by a foul" else found.verdict


def test_it_equals_a_plain_search_on_tiny_hands():
    seen = Counter(map(compared, range(70)))
    assert min(seen["win"], seen["no"]) > 12


def test_the_other_players_foul_can_spoil_a_win():
    assert compared(136, with_fouls=True) == "no by a foul"


def test_a_foul_can_make_a_win():
    """9 is no prime, nor is it with the 6 that he draws. Fouling with both takes the 7: 967."""
    state = ONLINE.start(["9", "4"], "67", fill_deck=False)
    found = analysis.forced_win(state)
    assert (found.verdict, state.apply("draw").judge(found.line[1]).verdict) == ("win", "foul")
    assert analysis.forced_win(state, turns=1).verdict == "no"


def test_a_search_that_gives_up_says_unknown_and_never_no():
    found = analysis.forced_win(ONLINE.start(["2244668TTQQ", "A3579JJKKXX"], "88"), limit=50)
    assert (found.verdict, found.line) == ("unknown", ())
    assert "unknown" in found.explain()
    assert not found


def test_only_a_proven_win_is_true():
    assert analysis.forced_win(ONLINE.start(["23", "7"]))
    assert not analysis.forced_win(ONLINE.start(["4", "7"], "6"))


def test_what_it_cannot_answer_is_refused():
    with pytest.raises(RulesError, match="two players, not 3"):
        analysis.forced_win(QK.replace(players=3).deal(1))
    with pytest.raises(NotationError, match=r"qk\.State"):
        analysis.forced_win(JP.deal(1))
    with pytest.raises(TrickrulesError, match="game is over"):
        analysis.forced_win(after(QK.start(["2", "3"]), "2"))


def test_a_review_finds_the_move_that_lost():
    """23 went out at once. 2 lets him answer with his last card."""
    game = after(ONLINE.start(["23", "7"]), "2; 7")
    [point] = analysis.review(game).turning_points
    assert (point.index, point.seat, str(point.action), str(*point.better)) == (0, 0, "2", "23")
    assert analysis.review(game, seat=1).turning_points == ()


def test_a_review_shows_the_whole_win_with_the_shortest_numbers():
    """The five cards make 57131 too, but 57 keeps the lead, and then 311 goes out."""
    game = after(ONLINE.replace(composites=False).start(["57AA3", "7"], "44"), "3; 7")
    [point] = analysis.review(game).turning_points
    assert [len(action.cards) for action in point.line] == [2, 3]
    assert "57, 3AA" in point.explain()


def test_a_review_counts_only_wins_that_the_player_could_know():
    game = after(ONLINE.start(["23456", "7"], "88"), "2; 7")
    assert analysis.review(game).turning_points
    assert analysis.review(game, known=[2, 65423]).turning_points
    assert not analysis.review(game, known=[2, 3, 5]).turning_points
    assert not analysis.review(game, max_size=1).turning_points
