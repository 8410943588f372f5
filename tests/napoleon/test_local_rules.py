"""The rules that no preset plays, one by one."""

import pickle
from random import Random

import pytest
from hypothesis import example, given, settings
from napoleon.test_second_opinion import BANS, crowded_rules
from random_games import SEEDS, games, played_out
from setups import BRIDGE, COMMON, JOKER, JP, TW, after, dealt, grounds, text

import trickrules
from trickrules import RulesError, TrickrulesError, napoleon, pictures, testing
from trickrules.napoleon import Ban, Card, Power, Scoring
from trickrules.napoleon.rebuilding import fitting_start

FREE = JP.replace(bid_order="free")
TABLE = JP.replace(scoring="table", scores_won="2 1 -1 4 -1", scores_lost="-3 -2 1 -5 2")
OPENED = "bid 12H; passes; call AD; discard blind"


def test_a_free_auction_waits_for_the_seat_after_the_last_to_speak():
    state = FREE.deal(1).apply("bid 11C", seat=3)
    assert (state.to_act, grounds(state.judge("pass", seat=3))) == (4, "illegal pass")
    state = state.apply("bid 12C", seat=3).apply("pass", seat=2)
    assert (state.to_act, grounds(state.judge("pass", seat=2))) == (4, "illegal pass")
    assert "bid 13C" in state.view(2).legal_actions()
    assert trickrules.loads(trickrules.dumps(state)) == state
    final = FREE.replace(pass_is_final=True).deal(1).apply("pass", seat=2)
    assert not final.legal_actions(seat=2)


def test_an_unbeatable_bid_may_end_the_auction():
    rules = JP.replace(top_bid_ends_auction=True)
    assert [rules.deal(1).apply(f"bid 20{suit}").phase for suit in "HS"] == ["auction", "call"]
    assert rules.judge_bid("pass", after="20S").options == ("top_bid_ends_auction",)


def test_a_misdeal_shows_the_hand_and_voids_the_deal():
    start = dealt(JP.replace(misdeal=0), "2C 3C 4C 5C 6C 7C 8C 9C 2D 3D")
    state = start.apply("misdeal")
    assert (state.result.winners, state.result.scores) == ((), (0,) * 5)
    assert napoleon.Misdealt(0, start.hands[0]) in state.view(3).events
    assert grounds(start.apply("pass").judge("misdeal")) == "illegal misdeal"
    late = after(start, "pass; bid 10C; pass; pass; pass").judge("misdeal")
    assert (grounds(late), late.is_reading) == ("illegal misdeal", True)


def test_an_open_blind_is_seen_from_the_deal():
    state = JP.replace(blind_open=True).deal(1)
    assert state.view(None).blind == state.view(2).sample(Random(1)).blind == state.blind


def test_a_discard_may_be_barred_from_the_call():
    start = dealt(TW.replace(may_call_discard=False), "AS", blind="2C 3C 4C 5C")
    state = after(start, "bid 9; passes; trump H; discard blind")
    assert [grounds(state.judge(f"call {it}")) for it in ("2C", "AS")] == [
        "illegal call",
        "legal call",
    ]


@pytest.mark.parametrize(
    ("trick", "trump", "winner"),
    [
        ("5H JS JH 2H 9H", "S", "JH"),
        ("5D JC JD 2D 9D", "S", "JD"),
        ("5H JC JH 2H 9H", "S", "JC"),
        ("5H JS JH AS 9H", "S", "AS"),
        ("5H JS JH JC 9H", "S", "JS"),
        ("5C JC JD 2C 9C", "D", "JC"),
    ],
)
def test_the_hunting_jack(trick, trump, winner):
    assert str(JP.with_power("kari_jack").resolve_trick(trick, trump=trump).card) == winner


def test_a_plain_jack_may_rank_below_the_two():
    trick = JP.replace(plain_jacks_low=True).resolve_trick("JC 2C 5D 6D 7D", trump="H")
    assert (str(trick.card), trick.options) == ("2C", ("plain_jacks_low",))


def test_an_unforced_card_still_waits_for_its_suit():
    rules, table = JP.replace(unforced_cards=["mighty"]), {"hand": "AS 4D", "trump": "H"}
    assert grounds(rules.judge_play("4D", trick="9S", **table)) == "legal unforced"
    assert grounds(rules.judge_play("AS", trick="9D", **table)) == "illegal follow_suit"


def test_the_next_card_may_set_the_suit():
    rules = JOKER.replace(joker_lead="next_card", opening_lead_bans=["trump"])
    state = after(dealt(rules, "BJ", "4S", "5S 5D"), f"{OPENED}; BJ")
    assert (state.trick.asked, state.playable_cards) == (None, state.hands[1])
    state = state.apply("4S")
    assert (state.trick.asked, grounds(state.judge("5D"))) == ("S", "illegal follow_suit")


def test_a_ban_is_skipped_if_it_would_leave_no_card():
    rules, table = JP.replace(opening_follow_bans=["trump"]), {"trump": "H", "number": 1}
    assert (
        grounds(rules.judge_play("4H", hand="4H 9D", trick="KC", **table))
        == "illegal opening_follow"
    )
    assert (
        grounds(rules.judge_play("4H", hand="4H 9H", trick="KC", **table)) == "legal opening_follow"
    )
    ruling = JP.replace(bans=BANS[:1]).judge_play("9D", hand="4H 9D", trick="KC", **table)
    assert (ruling.rule, ruling.options) == ("napoleon.custom.must_ruff", ("bans",))


@pytest.mark.parametrize("answer", [3, "ZZ", [None], True])
def test_a_ban_must_give_cards(answer):
    with pytest.raises(RulesError, match="The ban 'odd' must give cards or None"):
        JP.replace(bans=[Ban("odd", lambda _: answer)]).judge_play("9D", hand="9D", trump="H")


def test_a_face_down_card_is_seen_by_its_seat_alone_until_the_trick_ends():
    start = dealt(
        JP.replace(off_suit_face_down=True), "KC", "AD 2H 3H 4H 5H 6H 7H 8H 9H TH", "5C", "6C", "7C"
    )
    state = after(start, f"{OPENED}; KC; AD")
    mine, his = state.view(1), state.view(0)
    assert (text(mine.trick.cards), mine.trick.winner, len(mine.hand)) == ("KC AD", 0, 9)
    assert (text(his.trick.cards), his.trick.winner, his.trick.points) == ("KC None", None, 1)
    assert (his.adjutant, Card("AD") in his.unseen) == (None, True)
    assert "Seat 0: K♣, Seat 1: ?" in pictures.svg(his)
    for end in (after(state, "5C; 6C; 7C"), state.apply("resign", seat=4)):
        assert end.view(0).adjutant == 1
        assert end.view(0).events[: len(his.events)] == his.events
        assert napoleon.Turned(1, Card("AD")) in end.view(0).events


@pytest.mark.parametrize(
    ("stop", "called", "is_over"),
    [
        ("announced", "2S", True),
        ("public", "2S", False),
        ("public", "KC", True),
        ("never", "KC", False),
    ],
)
def test_play_may_stop_once_the_result_is_certain(stop, called, is_over):
    start = dealt(JP.replace(stop_when_decided=stop), "2C", "KC 2S", "AC", "QC", "TC")
    state = after(start, f"bid 18H; passes; call {called}; discard blind; 2C; KC; AC; QC; TC")
    assert (state.is_over, state.decided) == (is_over, False)
    assert not is_over or (state.result.points, state.view(None).adjutant) == (0, 1)


@pytest.mark.parametrize(
    ("actions", "seat", "winners", "points"),
    [
        ("bid 12H", 0, (), None),
        ("bid 12H; passes", 3, (), None),
        ("bid 12H; passes", 0, (1, 2, 3, 4), 0),
        ("bid 12H; passes; call AD", 1, (2, 3, 4), 0),
        ("bid 12H; passes; call AD", 2, (0, 1), 20),
        ("bid 12H; passes; call AD; discard KS 2C", 2, (0, 1), 19),
    ],
)
def test_resigning(actions, seat, winners, points):
    rules = COMMON.replace(min_bid=12, discarded_points="allies", discards_shown="none")
    state = after(dealt(rules, "KS 2C", "AD"), actions)
    assert "resign" not in state.legal_actions(seat=seat)
    result = state.apply("resign", seat=seat).result
    assert (result.winners, result.points, result.resigned) == (winners, points, seat)
    assert grounds(state.view(None).judge("resign")) == "illegal turn"


def test_a_table_of_scores():
    def scores(rules, **deal):
        return list(rules.settle(**deal).scores.values())

    assert scores(TABLE, bid=12, points=20) == [2, 1, -1]
    assert scores(TABLE, bid=12, points=3, alone=True) == [-5, 2]
    rich = TABLE.replace(scores_all_points=[9, 8, 7, 6, 5], double_from_bid=15)
    assert [scores(rich, bid=bid, points=20) for bid in (14, 15)] == [[9, 8, 7], [18, 16, 14]]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"scoring": "table", "scores_won": "1 2 3 4 5"}, "scores_lost"),
        ({"scores_won": [1, 2, 3]}, "scores_won"),
        ({"misdeal": -1}, "misdeal"),
        ({"double_from_bid": 0}, "double_from_bid"),
        ({"bans": [Ban("same", print), Ban("same", repr)]}, "bans"),
        ({"ranking": [Power("kari_jack", print), "kari_jack"]}, "ranking"),
    ],
)
def test_what_cannot_be_played_is_refused_by_name(options, named):
    with pytest.raises(RulesError, match=named) as refusal:
        JP.replace(**options)
    assert named in refusal.value.options


def test_an_own_rule_keeps_a_name_that_is_now_built_in():
    own = [Power("kari_jack", lambda trick: trick.cards[0]), Scoring("table", lambda _: 7)]
    rules = JP.with_power(own[0]).replace(scoring=own[1])
    for each in (rules, trickrules.loads(trickrules.dumps(rules), extensions=own)):
        assert each.resolve_trick("2C AC", trump="H").rule == "napoleon.custom.kari_jack"
        assert each.settle(bid=12, points=3).scores["ally"] == 7


def test_legal_actions_know_their_text():
    actions = JP.deal(1).legal_actions()
    assert [it in actions for it in ("pass", "bid ♥13", "bid 9H", "what", 3)] == [
        True,
        True,
        False,
        False,
        False,
    ]
    exchange = after(dealt(TW, "2C 3C 4C 5C"), "bid 9; passes; trump H").legal_actions()
    assert all(it in exchange for it in ("trump S", "discard 5C 4C 3C 2C"))


@pytest.mark.parametrize(
    ("rules", "bid", "earlier", "is_reading"),
    [
        (JP, "10H", "", False),
        (JP, "9H", "", True),
        (JP, "12", "", False),
        (JP, "13H", "pass 11C pass pass pass", True),
        (JP, "13H", "11C", False),
        (BRIDGE, "9C", "", False),
        (BRIDGE, "8C", "", False),
        (TW, "8", "", True),
    ],
)
def test_only_what_the_accounts_leave_open_is_a_reading(rules, bid, earlier, is_reading):
    assert rules.judge_bid(bid, after=earlier).is_reading == is_reading


@settings(max_examples=40)
@given(games(testing.napoleon_rules(), length=1000))
def test_decided_never_turns_out_wrong(game):
    result = game[-1].result
    assert game[-1].decided == result.won
    for state in game if result.resigned is None else ():
        assert state.decided in (None, result.won)


def test_a_view_is_decided_only_when_its_seat_can_tell():
    start = dealt(JP, "2C", "AC 2S", "KC", "QC", "TC")
    state = after(start, "bid 18H; passes; call 2D; discard blind; 2C; AC; KC; QC; TC")
    assert (state.is_alone, state.decided) == (True, False)
    assert [state.view(seat).decided for seat in (0, 1, 2)] == [False, False, None]


@settings(max_examples=25)
@given(games(testing.napoleon_rules()))
def test_the_default_action_is_legal_and_harmless(game):
    for state in (state for state in game if not state.is_over):
        action = state.default_action()
        assert state.judge(action).verdict == "legal"
        assert action == state.view(state.to_act).default_action()
        assert (napoleon.Pass() in state.legal_actions()) == (action == napoleon.Pass())
        assert not getattr(action, "order", None)
        assert state.phase == "trump" or not isinstance(action, napoleon.NameTrump)
    with pytest.raises(TrickrulesError, match="no legal action"):
        game[0].view(None).default_action()


def test_the_default_action_keeps_the_good_cards():
    start = dealt(JP, "AS JH JD 2H TC 3C 4D 9H 8H KH", blind="5C 6S")
    state = after(start, "bid 12H; passes")
    assert str(state.default_action()) == "call AH"
    assert str(state.apply("call AH").default_action()) == "discard 3C 4D"


def check_stored(seed):
    rng = Random(seed)
    rules = crowded_rules(rng)
    game = played_out(rules, seed, 200)
    for state in (game[-1], rng.choice(game)):
        view = state.view(rng.choice([None, *range(rules.players)]))
        assert trickrules.loads(trickrules.dumps(view), extensions=BANS) == view
        assert pickle.loads(pickle.dumps(view)) == view
        sample = view.sample(rng)
        assert sample.replay(*sample.replay_args()).view(view.seat) == view
        # As a record that knows only some of the cards.
        _, deal, actions = state.replay_args()
        chance = rng.choice([0, 0.5])
        needed = "AS" if rules.all_pass == "mighty" else None  # it may decide who is Napoleon
        *hands, blind = (
            [it for it in cards if rng.random() < chance or str(it) == needed]
            for cards in (*deal.hands, deal.rest)
        )
        start = fitting_start(rules, hands, blind, state.first, actions)
        assert state.replay(rules, start.dealt, actions).is_over >= state.is_over


@settings(max_examples=60)
@given(SEEDS)
@example(430)  # a banned free card, from a hand that took an open blind
@example(11803)  # everyone passes, and the holder of A♠ is Napoleon
def test_views_and_partial_records_come_back_under_any_rules(seed):
    check_stored(seed)


@pytest.mark.parametrize(
    ("thing", "lang", "words"),
    [
        (JOKER.resolve_trick("AH JH BJ 4H 7H", trump="H"), "ja", "ジョーカーが勝ちます。"),
        (TW.resolve_trick("AH JH BJ 4H 7H", trump="H"), "ja", "大ジョーカーが勝ちます。"),
        (after(dealt(JOKER), "bid 12H; passes; call BJ").events[-2], "ja", "Aがジョーカーを"),
        (JP.resolve_trick("5C AS", trump="H"), "en", "So far A♠ is ahead"),
        (
            TW.judge_play("KS", hand="KS 7D", trump="S", number=1),
            "zh-Hant",
            "首攻不能洗王（王牌是黑桃）",
        ),
        (TW.settle(bid=12, taken=14, changed_trump=True), "zh-Hant", "喊12張，改王加2張，合約14張"),
    ],
)
def test_the_players_words(thing, lang, words):
    assert thing.explain(lang, names=[*"ABCDE"]).startswith(words)
    assert trickrules.loads(trickrules.dumps(thing)).explain(lang) == thing.explain(lang)
