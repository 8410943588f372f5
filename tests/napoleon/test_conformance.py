"""What holds of every game of this kind, under any options."""

from random import Random

from hypothesis import given
from random_games import SEEDS, any_action, games

from trickrules import napoleon, testing


@given(games(testing.napoleon_rules(), length=1000))
def test_napoleon_ends_with_every_point_accounted_for(game):
    last, rules, result = game[-1], game[-1].rules, game[-1].result
    assert last.is_over
    assert rules.scoring in ("win_loss", "table") or sum(result.scores) == 0
    if result.napoleon is not None:
        assert (result.adjutant, result.contract) == (last.adjutant, last.contract)
    if len(last.tricks) == rules.cards_per_hand:
        discarded = sum(card.rank in rules.point_ranks for card in last.discards)
        assert sum(trick.points for trick in last.tricks) + discarded == rules.total_points
        to_nobody = 0 if rules.discarded_points in ("napoleon", "first_trick") else discarded
        assert sum(last.points) + to_nobody == rules.total_points


@given(games(testing.napoleon_rules()), SEEDS)
def test_napoleon_questions_give_the_games_answers(game, seed):
    rng, last, rules = Random(seed), game[-1], game[-1].rules
    table = {"trump": last.trump, "called": last.called}
    for state in game:
        action, trick = any_action(state, rng), state.trick
        is_word = isinstance(action, napoleon.Bid | napoleon.Pass)
        if state.phase == "auction" and is_word and rules.bid_order == "turns":
            assert rules.judge_bid(
                action, after=[each for _, each in state.actions]
            ) == state.judge(action)
        elif (
            state.phase == "play"
            and isinstance(action, napoleon.Play)
            and action.card in rules.pack
        ):
            lead = (
                {"trick": trick.cards, "asked": trick.asked, "order": trick.order} if trick else {}
            )
            assert state.judge(action) == rules.judge_play(
                action,
                hand=state.hands[state.to_act],
                number=len(state.tricks) + 1,
                played=[card for done in state.tricks for card in done.cards],
                by_napoleon=(trick.seats[0] if trick else state.to_act) == state.napoleon,
                **table,
                **lead,
            )
    for trick in last.tricks:
        asked = rules.resolve_trick(
            trick.cards, number=trick.number, asked=trick.asked, order=trick.order, **table
        )
        assert (trick.seats[asked.winner], asked.rule, asked.options) == (
            trick.winner,
            trick.rule,
            trick.options,
        )
    if last.result and len(last.tricks) == rules.cards_per_hand:
        changed = any(
            isinstance(event, napoleon.TrumpNamed) and event.is_change for event in last.events
        )
        settled = rules.settle(
            bid=last.bid,
            points=last.result.points,
            changed_trump=changed,
            discards=last.discards,
            alone=last.is_alone,
        )
        assert (settled.won, settled.scores["napoleon"]) == (
            last.result.won,
            last.result.scores[last.napoleon],
        )
