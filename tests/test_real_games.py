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
