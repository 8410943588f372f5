"""Local rules, resigning, stopping and set positions, case by case from the rule book."""

import pickle
from random import Random

import pytest
from setups import QK, after

import trickrules
from trickrules import IllegalActionError, RulesError, qk
from trickrules.qk import primes

THREE = QK.replace(players=3, play_for_places=True)


def text(cards):
    return "".join(str(card or "?") for card in cards)


@pytest.mark.parametrize(
    ("options", "hand", "verdicts"),
    [
        (
            {"joker_pair": "strongest"},
            "XXXX4AT",
            {"XX": "legal", "XX|X=A|X=3": "illegal", "XX=4*A": "illegal"},
        ),
        ({"joker_pair": "strongest"}, "26XX2", {"26=2*XX|X=A|X=3": "legal"}),
        ({"joker_pair": "strongest", "joker_finish": "foul"}, "XX", {"XX": "foul", "X": "legal"}),
        (
            {"lone_joker": "strongest_unless_factored"},
            "X235",
            {"X": "legal", "X=2*3|X=6": "legal", "X|X=5": "illegal"},
        ),
        (
            {"trivial_factors": "foul"},
            "A2345568",
            {"4=2": "foul", "5=5": "foul", "6=2^A*3": "foul", "8=4*A": "illegal", "5=A": "illegal"},
        ),
        (
            {"primes": "semiprime"},
            "A2344467",
            {"4": "legal", "A6=4*4": "legal", "7": "foul", "6=2*3": "foul", "A2": "foul"},
        ),
        (
            {"composites_only": "refuse"},
            "A23579X",
            {"57=3*A9": "legal", "7": "illegal", "9": "illegal", "57": "illegal", "X": "illegal"},
        ),
        ({"composites_only": "refuse"}, "A27", {"A27": "legal", "27A": "legal", "A72": "foul"}),
        ({"composites_only": "refuse"}, "57", {"57": "foul", "7": "illegal"}),
        ({"composites_only": "forfeit"}, "A279", {"7": "foul", "9": "foul", "K": "illegal"}),
    ],
)
def test_verdicts(options, hand, verdicts):
    rules = QK.replace(**options)
    assert {play: rules.judge_play(play, hand=hand).verdict for play in verdicts} == verdicts


@pytest.mark.parametrize(
    ("factors", "counts"),
    [
        ([999_999_999_989, 999_999_999_961], True),
        ([999_999_999_989, 999_999_999_989], True),
        ([99_999_989, 99_999_971, 99_999_959], False),
        ([10_007, 10_009, 10_037], False),
        ([10_007, 10_007, 10_007], False),
        ([1_000_000_000_039, 1_000_000_000_061], False),
    ],
)
def test_long_semiprimes(factors, counts):
    number = 1
    for factor in factors:
        assert primes.is_prime(factor)
        number *= factor
    assert primes.counts(qk.Primes.SEMIPRIME, number) == counts


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"composites_only": "refuse", "composites": False}, {"composites_only", "composites"}),
        ({"primes": "semiprime", "twin_lock": True}, {"primes", "twin_lock"}),
        ({"place_scores": []}, {"place_scores"}),
        ({"hand_limit": 11}, {"hand_limit", "hand_size"}),
    ],
)
def test_a_refused_combination_names_its_options(options, named):
    with pytest.raises(RulesError) as refusal:
        QK.replace(**options)
    assert set(refusal.value.options) == named
    assert all(name in str(refusal.value) for name in named - {"hand_size"})


def test_a_starting_hand_must_be_below_the_limit():
    with pytest.raises(RulesError, match="hand_limit of 3"):
        QK.replace(hand_size=2, hand_limit=3).start(["23", "456"])


def test_a_users_own_filter_may_be_called_semiprime():
    own = qk.PrimeFilter("semiprime", lambda prime: prime < 10, label={"ja": "一桁"})
    rules = QK.replace(primes=own, twin_lock=True)
    for copy in (rules, trickrules.loads(trickrules.dumps(rules), extensions=[own])):
        assert list(map(str, copy.plays("47J"))) == ["7"]
        assert copy.judge_play("J").rule == "qk.custom.semiprime"
        assert "一桁" in copy.judge_play("J").explain("ja")


def test_a_forfeit_loses_and_draws_nothing():
    start = qk.PRESETS["qk-composite"].start(["2479", "5"])
    assert (start.judge("7").penalty, start.judge("9").penalty) == (0, 1)
    end = start.apply("7")
    assert (end.result.places, end.result.rule) == ((1, 0), "qk.composites_only")
    assert (end.hands, end.lost) == (start.hands, (0,))


def test_the_cut_needs_its_factors_where_only_composites_are_played():
    state = qk.PRESETS["qk-composite"].start(["A35794", "5"]).apply("57=3*A9")
    assert (state.to_act, state.field, state.events[2].rule) == (0, None, "qk.cut")


def test_the_hand_limit_counts_the_whole_penalty():
    start = THREE.replace(hand_size=1, hand_limit=4).start(["468", "2", "3"], "JQK")
    assert "loses" in start.judge("468").explain()
    assert "loses" in start.judge("draw").explain()
    state = start.apply("468")
    assert (text(state.hands[0]), state.lost, state.to_act) == ("468JQK", (0,), 1)
    assert (start.apply("draw").lost, start.apply("draw").to_act) == ((0,), 1)


def test_places_and_their_scores():
    rules = QK.replace(players=5, hand_size=2, play_for_places=True, place_scores=[0, 5, -1, 2])
    state = rules.start(["2", "44", "6", "88", "TT"]).apply("2")
    state = state.apply("resign", seat=4).apply("resign", seat=3).apply("stop")
    assert (state.result.places, state.result.winners) == ((0, 2, 1, 3, 4), (0,))
    assert state.result.scores == (0, -1, 5, 2, 0)
    assert state.actions[-1] == (None, qk.Stop())


def test_resigning_leaves_the_field_and_the_turn():
    state = THREE.start(["24", "34", "54"]).apply("2")
    out_of_turn = state.apply("resign", seat=0)
    assert (out_of_turn.to_act, str(out_of_turn.field)) == (1, "2")
    assert after(out_of_turn, "pass").field is not None
    assert (after(out_of_turn, "pass; pass").field, after(out_of_turn, "pass; pass").to_act) == (
        None,
        1,
    )
    assert (state.apply("resign").to_act, state.apply("resign").lost) == (2, (1,))
    with pytest.raises(IllegalActionError, match="no longer in"):
        out_of_turn.apply("resign", seat=0)
    assert out_of_turn.view(1).known_cards[0] == ()


def test_discards_and_resigning():
    owing = THREE.start(["44", "66", "88"], fill_deck=False).apply("4")
    assert (owing.phase, owing.to_act, str(owing.default_action())) == ("discard", 1, "discard 6")
    assert (owing.apply("resign").phase, owing.apply("resign").to_act) == ("discard", 2)
    offender_gone = after(owing.apply("resign", seat=0), "discard 6; discard 8")
    assert (offender_gone.phase, offender_gone.to_act) == ("turn", 1)
    assert owing.apply("stop").hand_sizes == (2, 2, 2)


def test_stopping_is_the_referees():
    state = QK.deal(1)
    assert (
        state.judge("stop", seat=0).verdict == state.view(None).judge("stop").verdict == "illegal"
    )
    assert state.view(None).judge("resign").verdict == "illegal"
    assert state.default_action() == state.view(0).default_action() == qk.Pass()


def test_the_deal_decides_each_shuffle():
    rules = qk.PRESETS["qk-sapporo"]
    start = rules.start(["57236K", "4"], "9", shuffles=["75", "KK"], key="k", fill_deck=False)
    state = after(start, "57; 6=2*3")
    assert text(state.deck)[:3] == "975"
    assert text(state.view(1).deck) == "?????"
    orders = {
        text(after(rules.start(["57K", "4"], key=str(key), fill_deck=False), "57").deck)
        for key in range(20)
    }
    assert orders == {"57", "75"}
    assert rules.deal(1) == rules.deal(1) != rules.deal(2)
    assert len({rules.deal().dealt.key, rules.deal().dealt.key, rules.deal(1).dealt.key}) == 3
    assert QK.start(["2", "3"], shuffles=["75"], key="k") == QK.start(["2", "3"])


@pytest.mark.parametrize(("sweep", "known"), [("shuffled", "4457"), ("shuffled_with_deck", "44")])
def test_whoever_draws_a_whole_batch_is_known_to_hold_it(sweep, known):
    start = QK.replace(sweep=sweep).start(["5794", "44K"], "6", fill_deck=False)
    assert text(after(start, "57; draw; pass; 44").view(None).known_cards[1]) == known


def test_open_hands_show_all_but_the_deck():
    state = QK.replace(open_hands=True).start(["24", "36"], "KQ").apply("draw")
    for view in (state.view(1), state.view(None)):
        assert list(map(text, view.known_cards)) == ["24K", "36"]
        assert (view.events[-1], set(view.deck)) == (qk.Drew(0, (qk.Card.KING,)), {None})
        assert trickrules.loads(trickrules.dumps(view)) == view


def test_a_position_with_a_field_and_no_deck():
    state = QK.start(["97", "K4"], field="89", fill_deck=False)
    assert (state.deck, state.judge("draw").verdict, state.judge("79").verdict) == (
        (),
        "illegal",
        "illegal",
    )
    assert (text(state.view(0).known_cards[1]), text(state.view(0).unseen)) == ("4K", "4K")
    cleared = state.apply("pass")
    assert (cleared.to_act, text(cleared.deck)) == (1, "89")
    assert QK.start(["2", "3"], field="A729").revolution


@pytest.mark.parametrize("fill_deck", [False, True])
@pytest.mark.parametrize("sweep", qk.Sweep)
def test_a_position_is_stored(sweep, fill_deck):
    rules = THREE.replace(sweep=sweep, twin_lock=True)
    position = {"field": "X3|X=4", "revolution": True, "locked": True, "fill_deck": fill_deck}
    state = after(rules.start(["4A2", "K4", "88"], "5", first=1, **position), "draw; pass; pass")
    assert state.to_act == 0
    assert state.field is None
    for thing in (state, state.view(0), state.view(None)):
        assert trickrules.loads(trickrules.dumps(thing)) == thing
        assert pickle.loads(pickle.dumps(thing)) == thing
    assert trickrules.read_record(trickrules.write_record(state, format="toml")).state == state
    assert state.view(2).sample(Random(1)).view(2) == state.view(2)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"field": "57"}, "cannot lie on the field"),
        ({"field": "X"}, "cannot lie on the field"),
        ({"field": "A"}, "cannot lie on the field"),
        ({"field": "9=2*5"}, "cannot lie on the field"),
        ({"field": "2222"}, "appears 5 times"),
        ({"field": "7", "locked": True}, "only under twin_lock"),
    ],
)
def test_a_position_that_cannot_arise(position, cause):
    with pytest.raises(RulesError, match=cause):
        QK.start(["2", "3"], **position)


def test_events_say_why():
    state = after(QK.start(["57XA729236KJ4", "KJ"]), "57; X; 6=2*3; pass; A729; pass; KJ")
    rules = [event.rule for event in state.events if isinstance(event, qk.Played)]
    assert rules == ["qk.cut", "qk.strongest_joker", "qk.composite", "qk.revolution"]
    [foul] = [event for event in state.view(1).events if isinstance(event, qk.Fouled)]
    assert (foul.rule, foul.factors) == ("qk.prime", "3 × 19 × 23")
    assert "1311 = 3 × 19 × 23" in foul.explain("ja")
    assert foul == qk.Fouled(0, qk.Play("KJ"), 2, 0)
    assert trickrules.loads(trickrules.dumps(foul)).factors == foul.factors
