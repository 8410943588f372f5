"""A game of QK under any rules, as a state machine."""

from hypothesis import settings
from hypothesis.stateful import initialize, invariant
from properties.game_machine import GameMachine
from qk import plain_referee, second_opinion
from qk.second_opinion import texts

from trickrules import testing
from trickrules.testing.strategies import deals

KEY = "decides the shuffles"


class QKMachine(GameMachine):
    @initialize(dealt=deals(testing.qk_rules()))
    def deal(self, dealt):
        self.begin(dealt.rules.start(dealt.hands, dealt.deck, first=dealt.first, key=KEY))

    def new_referee(self, start):
        hands = list(map(texts, start.hands))
        return plain_referee.Table(start.rules, hands, texts(start.deck), start.first, KEY)

    def tell_referee(self, action, seat):
        self.referee.do(str(action), seat)

    def compare_verdict(self, action, seat):
        text = str(action)
        assert self.state.judge(action, seat=seat).verdict == self.referee.judge(text, seat)[0]
        if text not in ("resign", "stop") and not self.state.is_over:
            second_opinion.compare_verdict(self.state, self.referee, text)

    def compare_position(self):
        second_opinion.compare_position(self.state, self.referee)

    @invariant()
    def scores_add_up(self):
        rules, result = self.state.rules, self.state.result
        if result:
            assert sorted(result.places) == list(range(rules.players))
            assert sum(result.scores) == sum(rules.place_scores[: rules.players])


TestQK = QKMachine.TestCase
TestQK.settings = settings(max_examples=15, stateful_step_count=15)
