"""A deal of Napoleon under any rules, as a state machine."""

from hypothesis import settings
from hypothesis.stateful import initialize, invariant
from napoleon import second_opinion
from properties.game_machine import GameMachine

from trickrules import testing
from trickrules.testing.strategies import deals


class NapoleonMachine(GameMachine):
    new_referee = staticmethod(second_opinion.table_for)

    # The second referee lists every discard, which takes too long with a larger blind.
    @initialize(start=deals(testing.napoleon_rules().filter(lambda rules: rules.blind_size <= 4)))
    def deal(self, start):
        self.begin(start)

    def tell_referee(self, action, seat):
        self.referee.do(
            second_opinion.text_of(action), self.referee.to_act if seat is None else seat
        )

    def compare_verdict(self, action, seat):
        text, referee = second_opinion.text_of(action), self.referee
        is_legal = referee.phase != "over" and (text == "resign" or text in referee.legal(seat))
        assert self.state.judge(action, seat=seat).verdict == ("legal" if is_legal else "illegal")
        if text != "resign" and referee.phase != "over":
            second_opinion.compare_verdicts(self.state, referee, [action])

    def compare_position(self):
        second_opinion.compare_position(self.state, self.referee)

    @invariant()
    def scores_add_up(self):
        state, rules, result = self.state, self.state.rules, self.state.result
        if result and rules.scoring not in ("win_loss", "table"):
            assert sum(result.scores) == 0
        if result and result.napoleon is not None:
            assert (result.adjutant, result.contract) == (state.adjutant, state.contract)
        if len(state.tricks) == rules.cards_per_hand:
            discarded = sum(card.rank in rules.point_ranks for card in state.discards)
            assert sum(trick.points for trick in state.tricks) + discarded == rules.total_points
            to_nobody = 0 if rules.discarded_points in ("napoleon", "first_trick") else discarded
            assert sum(state.points) + to_nobody == rules.total_points


TestNapoleon = NapoleonMachine.TestCase
TestNapoleon.settings = settings(max_examples=16, stateful_step_count=15)
