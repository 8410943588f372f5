import itertools
import pickle
from random import Random

import pytest
from apps.tapping import at_random, tapped, taps_of
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import played_out
from setups import JP, QK, TW, after

import trickrules
from trickrules import RulesError, Verdict, dumps, loads, qk, testing

SEEDS = st.integers(0, 2**32)


@settings(max_examples=16)
@given(testing.any_rules(), SEEDS)
def test_random_taps_end_in_an_action_that_is_not_illegal(rules, seed):
    state, rng = rules.deal(seed), Random(seed)
    assert len(set(rules.taps)) == len(rules.taps) < 200
    for _ in range(70):
        if state.is_over:
            break
        *unfinished, last = at_random(state.view(state.to_act), rng)
        for draft in unfinished:
            assert draft.action is None
            assert list(draft.taps) == [tap for tap in rules.taps if tap in draft.taps]
        for tap in {*rng.sample(rules.taps, 3)} - {*unfinished[-1].taps}:
            with pytest.raises(RulesError):
                unfinished[-1].add(tap)
        assert rules.parse_action(last.text) == last.action
        state = state.apply(last.action)


@settings(max_examples=12)
@given(testing.any_rules(), SEEDS)
def test_each_legal_action_can_be_tapped(rules, seed):
    rng = Random(seed)
    game = played_out(rules, seed, 70)
    for state in game[:8] + rng.choices(game, k=6):
        for view in map(state.view, (*range(min(rules.players, 7)), None)):
            if not isinstance(view, qk.View):
                actions = view.legal_actions()
            elif view.legal_actions():
                actions = [view.random_action(rng) for _ in range(4)]
                actions += itertools.islice(view.plays(size=2), 4)
            else:
                actions = []
            assert bool(view.draft().taps) == bool(actions)
            for action in rng.sample(actions, min(len(actions), 8)):
                assert tapped(view, action).action == action


def every_action(draft):
    if draft.action:
        return [draft.action]
    assert draft.taps, f"{draft} is a dead end"
    return [action for tap in draft.taps for action in every_action(draft.add(tap))]


def every_play(hand):
    """Each way to lay some of the cards, with any signs between them and any declarations."""
    for size in range(1, len(hand) + 1):
        for row in set(itertools.permutations(hand, size)):
            for signs in itertools.product(["", "=", "*", "^"], repeat=size - 1):
                text = "".join(card + sign for card, sign in zip(row, (*signs, ""), strict=True))
                number, _, factors = text.partition("=")
                if number.isalnum() and "=" not in factors:
                    yield text
                    for values in itertools.product("0A23456789TJQK", repeat=row.count("X")):
                        yield text + "".join(f"|X={value}" for value in values)


def small_position(rules, rng):
    pool = rng.choice(["AAAA2K", "AAA379TJQK", "A2357TK", "AA9JX", "A5KX", "XXA7"])
    hand = rng.sample(pool, 3 if pool.count("X") > 1 else rng.choice([2, 3, 4]))
    fields = ["7", "J", "53", "T3", "QK", "6J", "A3", "353", "9J3", "9=3*3", "46=2*23", "QA=J^2"]
    table = {"players": 2, "hand_size": 1, "packs": 2, "jokers": 2, "even_copies": 4}
    rules = rules.replace(**table, hand_limit=None, max_cards=rng.choice([None, 3]))
    rules = rules.replace(cut_number=None, revolution_number=None)
    fields = [field for field in fields if rules.judge_play(field).verdict is Verdict.LEGAL]
    field = rng.choice(fields) if fields and rng.random() < 0.7 else None
    state = rules.start([hand, "8"], field=field, revolution=rng.random() < 0.5)
    return state.view(0), hand


@settings(max_examples=20)
@given(testing.qk_rules(), SEEDS)
def test_the_taps_of_a_small_hand_lead_to_just_what_the_referee_allows(rules, seed):
    view, hand = small_position(rules, Random(seed))
    check_against_the_referee(view, hand)


def check_against_the_referee(view, hand):
    texts = {"draw", "pass", *every_play(hand)}
    allowed = {text for text in texts if view.judge(text).verdict is not Verdict.ILLEGAL}
    assert sorted(map(str, every_action(view.draft()))) == sorted(allowed)


@pytest.mark.parametrize("seed", range(12))
def test_a_card_is_open_just_if_some_number_that_starts_so_beats_the_field(seed):
    rng = Random(seed)
    hand, revolution = rng.sample("AA2389TJQK", 6), seed % 2 == 0
    field = rng.choice(["2A43", "TT3", "KKJ", "A2K", "9A9", "8T3A"])
    view = (
        QK.replace(composites=False).start([hand, "4"], field=field, revolution=revolution).view(0)
    )
    top = qk.Play(field).number
    rows = {"".join(row) for row in itertools.permutations(hand, len(field))}
    beating = {row for row in rows if (qk.Play(row).number - top) * (-1) ** revolution > 0}
    assert set(map(str, every_action(view.draft()))) == {"draw", "pass", *beating}


@settings(max_examples=8)
@given(testing.qk_rules(), SEEDS)
def test_the_taps_do_not_change_with_the_primes(rules, seed):
    nothing = qk.PrimeFilter("nothing", lambda prime: False)
    rules, rng = rules.replace(twin_lock=False, primes="all"), Random(seed)
    hands = rules.deal(seed).hands
    views = [rules.replace(primes=kind).start(hands).view(0) for kind in (*qk.Primes, nothing)]
    for _ in range(3):
        drafts = [view.draft() for view in views]
        for tap in at_random(views[0], rng)[-1].tapped:
            assert len({draft.taps for draft in drafts}) == 1
            drafts = [draft.add(tap) for draft in drafts]


def test_a_prime_and_a_foul_look_alike():
    draft = after(QK.start(["798", "139JK"]), "79").view(1).draft()
    assert draft.taps == ("draw", "pass", "A", "3", "9", "J", "K")
    assert draft.add("A").taps == ("J", "K")  # 19 would not beat 79
    prime, foul = draft.add("A", "K"), draft.add("A", "J")
    assert (prime.number, foul.number) == (113, 111)
    assert prime.taps == foul.taps == ("=", "done")


def test_every_play_and_foul_of_the_tournament_games_can_be_tapped(tournament_games):
    fouls = 0
    for name, last in tournament_games:
        state = last.at(0)
        for seat, action in last.actions:
            if isinstance(action, qk.Play | qk.Discard):
                assert tapped(state.view(seat), action).action == action, name
                fouls += state.judge(action).verdict is Verdict.FOUL
            state = state.apply(action, seat=seat)
    assert (len(tournament_games), fouls > 100) == (548, True)


def test_a_composite_with_a_joker_tap_by_tap():
    draft = loads(dumps(QK.start(["KQ254X", "3"]).view(0))).draft()
    seen = []
    for tap in ["K", "Q", "=", "2", "^", "5", "*", "4", "X=A"]:
        draft = draft.add(tap)
        seen.append((draft.text, draft.number))
    assert seen[0] == ("K", 13)
    assert seen[4] == ("KQ=2^", 1312)
    assert (seen[-1], draft.taps) == (("KQ=2^5*4X|X=A", 1312), ("done",))
    assert draft.add("done").action == QK.parse_action("KQ=2^5*4X|X=A")
    assert draft.add("done").undo() == pickle.loads(pickle.dumps(draft)) == draft
    assert draft.undo().labels("en")["X=K"] == "Joker as 13"


def test_a_bid_a_change_of_trump_and_a_discard():
    draft = after(JP.deal(1), "bid 19H").view(1).draft()
    assert (draft.taps, draft.add(19).taps, draft.add(19).text) == (
        ("pass", "19", "20"),
        ("S",),
        "bid 19",
    )
    view = after(TW.deal(1), "bid 12; passes; trump S").view(0)
    assert str(view.draft().add("H").action) == "trump H"
    draft = view.draft().add(*view.hand[:3])
    assert (draft.action, draft.taps) == (None, tuple(map(str, view.hand[3:])))
    assert draft.add(view.hand[5]).action.cards == (*view.hand[:3], view.hand[5])


@pytest.mark.parametrize("name", ["napoleon-jp-joker", "napoleon-tw", "napoleon-tw-bridge"])
def test_the_taps_of_napoleon_lead_to_just_the_legal_actions(name):
    for seed in range(3):
        for state in played_out(trickrules.preset(name), seed, 200)[:-1]:
            view = state.view(state.to_act)
            if state.phase != "exchange":
                assert sorted(map(str, every_action(view.draft()))) == sorted(
                    map(str, view.legal_actions())
                )
                assert all(view.draft().labels("zh-Hant").values())


def test_a_tap_that_is_not_open_is_refused():
    state = QK.start(["23", "5"])
    for draft, tap, cause in [
        (state.view(0).draft(), "5", "Choose from: draw pass 2 3"),
        (state.view(0).draft(), 10**5000, "huge"),
        (state.view(0).draft().add(*taps_of(qk.Play("2"))), "3", "finished"),
        (state.view(1).draft(), "5", "may not act"),
        (state.view(None).draft(), "pass", "may not act"),
    ]:
        with pytest.raises(RulesError, match=cause) as refusal:
            draft.add(tap)
        assert not refusal.value.explain("ja").isascii()
