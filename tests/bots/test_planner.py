from random import Random

from trickrules import bots, qk

QK = qk.STANDARD
OTHER = "2244668899T"


def choice(state, bot=bots.heuristic):
    return bot(state.view(state.to_act), Random(0))


def test_a_player_who_knows_every_prime_usually_wins_at_once():
    starts = [QK.deal(seed) for seed in range(20)]
    wins = [state.apply(choice(state, bots.Planner(max_size=None))).is_over for state in starts]
    assert sum(wins) > 10


def test_it_goes_out_only_on_a_prime_that_it_knows():
    state = QK.start(["A3379", OTHER])
    assert state.apply(choice(state, bots.Planner(max_size=5))).is_over
    assert not state.apply(choice(state, bots.Planner(max_size=4))).is_over


def test_it_goes_out_on_a_composite():
    assert str(choice(QK.start(["236", OTHER]), bots.Planner(max_size=1))).startswith("6=")


def test_it_keeps_the_lead_with_the_cut_and_then_goes_out():
    state, bot = QK.start(["5723", OTHER]), bots.Planner(max_size=2)
    state = state.apply(choice(state, bot))
    assert state.to_act == 0
    assert state.apply(choice(state, bot)).result.winners == (0,)


def test_it_does_not_spoil_a_way_out_by_drawing():
    state = QK.start([OTHER + "QK", "A348"]).apply("QK")
    assert choice(state) == qk.Pass()


def test_with_no_way_out_it_draws_and_then_fouls_for_more_cards():
    state = QK.start(["4", "A3"], "6")
    assert choice(state) == qk.Draw()
    state = state.apply("draw")
    assert state.judge(choice(state)).verdict == "foul"


def test_it_discards_cards_that_cannot_end_a_prime():
    rules = QK.replace(even_copies=1, jokers=0, hand_size=17)
    state = rules.start(["AAAA33335555777799", "2468TQ99JJJJKKKK"]).apply("55")
    assert choice(state) == qk.Discard("24")


def test_it_plays_from_a_huge_hand():
    state = QK.replace(packs=4, hand_size=100).deal(1)
    assert state.judge(play := choice(state)).verdict == "legal"
    assert len(play.cards) == 4
