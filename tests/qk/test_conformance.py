"""What holds of every game of this kind, under any options."""

from random import Random

from hypothesis import given
from random_games import SEEDS, any_action, games

from trickrules import qk, testing


@given(games(testing.qk_rules(), length=60), SEEDS)
def test_qk_questions_give_the_games_answers(game, seed):
    rng = Random(seed)
    for state in game:
        action = any_action(state, rng)
        if state.phase == "turn" and isinstance(action, qk.Play):
            table = {
                name: getattr(state, name)
                for name in ("field", "revolution", "locked", "deck_size")
            }
            assert state.rules.judge_play(
                action, hand=state.hands[state.to_act], **table
            ) == state.judge(action)
