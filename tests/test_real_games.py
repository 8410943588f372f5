"""Games that were played, and refereed, elsewhere."""

import pytest
from setups import JOKER

import trickrules
from trickrules import RecordError


def test_refereed_napoleon_deals(refereed_deals):
    assert len(refereed_deals) == 200
    for deal in refereed_deals:
        state = JOKER.replace(**deal["options"]).start(
            deal["hands"], deal["blind"], first=deal["first"]
        )
        playable = []
        for action in deal["actions"]:
            if state.phase == "play":
                playable.append(set(map(str, state.playable_cards)))
            state = state.apply(action)
        assert playable == [set(cards.split()) for cards in deal["playable"]]
        assert {name: getattr(state.result, name) for name in deal["result"]} == deal["result"]


def marked_winner(path):
    [line] = [line for line in path.read_text(encoding="utf-8").splitlines() if "#" in line]
    return line.partition(":")[0][-1]


def test_tournament_games_replay_to_the_marked_winner(data_dir):
    paths = sorted((data_dir / "qk-games").iterdir())
    assert len(paths) == 548
    for path in paths:
        record = trickrules.read_record(path.read_bytes())
        assert record.names[record.state.result.winners[0]] == marked_winner(path)
        assert (record.state.rules, record.filled_in) == (trickrules.preset("qk-online"), False)


@pytest.mark.parametrize("form", ["toml", "sufu"])
def test_tournament_games_survive_writing_and_reading(tournament_games, form):
    for name, state in tournament_games:
        assert trickrules.read_record(trickrules.write_record(state, format=form)).state == state, (
            name
        )


@pytest.mark.parametrize(
    ("name", "cause"), [("kongo1_167", "it is a foul"), ("kongo1_215", "still has")]
)
def test_records_that_contradict_themselves(data_dir, name, cause):
    data = (data_dir / "qk-bad-games" / f"{name}.txt").read_bytes()
    with pytest.raises(RecordError, match=cause) as refusal:
        trickrules.read_record(data)
    assert (refusal.value.line, refusal.value.breaks_rules) == (len(data.splitlines()), True)


@pytest.mark.parametrize(
    ("name", "moves", "winners"),
    [
        ("commentary", "57 QK pass 24A", (0,)),
        ("both_hands_in_mid_game", "57 QK pass 24A", (0,)),
        ("unnamed_hand", "QK pass 57 24A", (0,)),
        ("hand_in_mid_game", "57 QK", None),
        ("decimal", "47 TK pass", None),
        ("decimal_foul", "pass 9643TJK", None),
        ("disconnect", "QK resign", (0,)),
        ("leave", "QK draw resign", (0,)),
    ],
)
def test_games_as_posted(data_dir, name, moves, winners):
    state = trickrules.read_record((data_dir / "qk-as-posted" / f"{name}.txt").read_bytes()).state
    assert " ".join(str(action) for _, action in state.actions) == moves
    assert (state.result and state.result.winners) == winners


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("qk-as-posted/two_games.txt", "line 8: A second game"),
        ("qk-as-posted/penalty_one.txt", "line 3: .* with penalty = one.$"),
        ("qk-as-posted/starts_in_revolution.txt", "line 3: .* with start_in_revolution = true.$"),
        ("qk-as-posted/single_factor_foul.txt", "line 3: .* with trivial_factors = foul.$"),
        ("qk-as-posted/six_passes.txt", "line 9: .* with stalemate = false.$"),
        ("mistyped/minbid.toml", "line 1: This is not TOML"),
        ("mistyped/ranking.toml", "line 1: This is not TOML"),
        ("mistyped/actions.toml", "line 1: This is not TOML"),
        ("mistyped/first_move.txt", "line 3: Cannot read"),
        ("mistyped/square_hands.txt", "line 3: The hand lacks 3"),
        ("mistyped/under_rules.toml", r"line 4: actions stands below \[rules\]"),
    ],
)
def test_posts_that_are_refused(data_dir, name, said):
    with pytest.raises(RecordError, match=said) as refusal:
        trickrules.read_record((data_dir / name).read_bytes())
    assert str(refusal.value).count("would replay") == ("with" in said)


def test_blog_games(data_dir):
    paths = sorted((data_dir / "qk-blog-games").iterdir())
    assert len(paths) == 7
    for path in paths:
        if path.name == "hnp2_prelim_g3.txt":
            with pytest.raises(RecordError, match=r"line 3: .*カマトト"):
                trickrules.read_record(path.read_bytes())
        else:
            record = trickrules.read_record(path.read_bytes())
            assert record.names[record.state.result.winners[0]] == marked_winner(path)
            assert record.filled_in == path.name.startswith(("sekka", "mathprime"))
