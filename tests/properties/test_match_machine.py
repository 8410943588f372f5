"""A match of either game as a state machine, checked against a plain list of its deals."""

import pytest
from hypothesis import event, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from properties.game_machine import STORES
from secrecy import reachable

import trickrules
from trickrules import IllegalActionError, Match, RulesError, qk, testing
from trickrules.testing.strategies import moves

MATCH_STORES = STORES | {"toml": lambda match: trickrules.read_match(trickrules.write_match(match))}
LIMITS = st.fixed_dictionaries(
    {},
    optional={
        "deals": st.integers(1, 6),
        "first_to": st.integers(1, 3),
        "target": st.integers(1, 9),
    },
)


class MatchMachine(RuleBasedStateMachine):
    """`history` holds the match after each step, and with it the deals that it should have.

    A deal there is a pair: its state, or `None` if it was entered, and its result, or `None`
    while it is under way.
    """

    @initialize(data=st.data(), rules=testing.any_rules(), limits=LIMITS, has_names=st.booleans())
    def agree(self, data, rules, limits, has_names):
        self.rules, self.limits, self.seats = rules, limits, range(rules.players)
        self.is_qk = isinstance(rules, qk.Rules)
        openers = ["winner", "loser"] if self.is_qk else ["napoleon", "adjutant"]
        self.opener = data.draw(st.sampled_from(["left", "same", *openers]))
        self.first = data.draw(st.sampled_from(self.seats))
        names = [f"P{seat}" for seat in self.seats] if has_names else None
        match = Match(rules, opener=self.opener, first=self.first, names=names, **limits)
        self.history = [(match, [])]

    @property
    def match(self):
        return self.history[-1][0]

    @property
    def deals(self):
        return self.history[-1][1]

    @property
    def results(self):
        return [result for _, result in self.deals if result]

    @property
    def is_under_way(self):
        return len(self.results) < len(self.deals)

    @property
    def totals(self):
        return [sum(result.scores[seat] for result in self.results) for seat in self.seats]

    @property
    def wins(self):
        return [sum(seat in result.winners for result in self.results) for seat in self.seats]

    @property
    def is_over(self):
        reached = {
            "deals": sum(bool(result.winners) for result in self.results),
            "first_to": max(self.wins),
            "target": max(self.totals),
        }
        return any(reached[name] >= limit for name, limit in self.limits.items())

    @property
    def may_deal(self):
        return not (self.is_over or self.is_under_way)

    @property
    def next_first(self):
        first = self.first
        for result in filter(lambda result: result.winners, self.results):
            if self.opener == "left":
                first = (first + 1) % self.rules.players
            elif self.opener in ("winner", "loser"):
                first = result.places[0 if self.opener == "winner" else -1]
            elif self.opener != "same":
                is_adjutant = self.opener == "adjutant" and result.adjutant is not None
                first = result.adjutant if is_adjutant else result.napoleon
        return first

    @precondition(lambda self: self.may_deal)
    @rule(seed=st.integers(0, 99))
    def next_deal(self, seed):
        start = self.rules.deal(seed, first=self.next_first)
        self.history.append((self.match.next_deal(seed), [*self.deals, (start, None)]))

    @precondition(lambda self: self.may_deal and self.is_qk)
    @rule(data=st.data())
    def enter_places(self, data):
        places = data.draw(st.permutations(self.seats))
        result = self.enter(places=places)
        scores = [*self.rules.place_scores, *[0] * len(places)][: len(places)]
        assert (list(result.places), [result.scores[seat] for seat in places]) == (places, scores)

    @precondition(lambda self: self.may_deal and not self.is_qk)
    @rule(data=st.data(), is_void=st.sampled_from([False, False, False, True]))
    def enter_contract(self, data, is_void):
        if is_void:
            result = self.enter(void=True)
            assert (result.winners, set(result.scores)) == ((), {0})
            return
        napoleon, adjutant, ally, *_ = data.draw(st.permutations(self.seats))
        facts = {
            "bid": self.rules.min_bid,
            "points": data.draw(st.integers(0, self.rules.total_points)),
        }
        result = self.enter(napoleon=napoleon, adjutant=adjutant, **facts)
        scores = self.rules.settle(**facts).scores
        for role, seat in {"napoleon": napoleon, "adjutant": adjutant, "ally": ally}.items():
            assert result.scores[seat] == scores[role]

    def enter(self, **facts):
        match = self.match.enter(**facts)
        self.history.append((match, [*self.deals, (None, match.results[-1])]))
        return match.results[-1]

    def take(self, action, seat):
        state = self.deals[-1][0].apply(action, seat=seat)
        deals = [*self.deals[:-1], (state, state.result)]
        self.history.append((self.match.apply(action, seat=seat), deals))

    @precondition(lambda self: self.is_under_way)
    @rule(data=st.data(), count=st.sampled_from([1, 10, 80]))
    def play(self, data, count):
        for _ in range(count):
            if self.is_under_way:
                seat, action = data.draw(moves(self.match.state))
                self.take(action, seat)

    @precondition(lambda self: self.is_under_way)
    @rule(data=st.data())
    def try_any_action(self, data):
        state = self.match.state
        action = data.draw(testing.actions(state) | st.just("resign"))
        seat = data.draw(st.none() | st.sampled_from(self.seats))
        if state.judge(action, seat=seat).verdict != "illegal":
            self.take(action, seat)
        else:
            with pytest.raises(IllegalActionError):
                self.match.apply(action, seat=seat)

    @precondition(lambda self: not self.may_deal)
    @rule()
    def try_to_deal_too_soon_or_too_late(self):
        facts = {"places": self.seats} if self.is_qk else {"void": True}
        for step in (self.match.next_deal, lambda: self.match.enter(**facts)):
            with pytest.raises(RulesError, match="under way" if self.is_under_way else "is over"):
                step()

    @precondition(lambda self: len(self.history) > 1)
    @rule()
    def undo(self):
        self.go_on_with(self.history.pop()[0].undo())

    @rule(store=st.sampled_from(list(MATCH_STORES)), data=st.data())
    def save_and_load(self, store, data):
        self.go_on_with(MATCH_STORES[store](self.match))
        view = self.match.view(data.draw(st.sampled_from([None, *self.seats])))
        assert all(stored(view) == view for stored in STORES.values())

    def go_on_with(self, copy):
        """Replace the match by an equal one, which all later steps then use."""
        assert (copy, hash(copy)) == (self.match, hash(self.match))
        self.history[-1] = (copy, self.deals)

    @invariant()
    def it_has_the_deals_that_were_played(self):
        assert list(self.match.states) == [state for state, _ in self.deals]
        assert self.match.action_count == len(self.history) - 1

    @invariant()
    def scores_add_up(self):
        for seen in (self.match, self.match.view(None)):
            assert list(seen.results) == self.results
            assert (list(seen.totals), list(seen.wins)) == (self.totals, self.wins)
            assert (seen.is_over, bool(seen.winners)) == (self.is_over, self.is_over)
            assert seen.next_first == (self.next_first if self.may_deal else None)

    @invariant()
    def a_view_shows_only_that_seats_view_of_the_latest_deal(self):
        state = self.deals[-1][0] if self.deals else None
        for seat in (None, *self.seats):
            view = self.match.view(seat)
            assert view.deal == (state and state.view(seat))
            assert not any(isinstance(it, trickrules.GameState | Match) for it in reachable(view))

    def teardown(self):
        if hasattr(self, "history"):
            event(f"the match {'ended' if self.is_over else 'went on'}")
            event(f"deals played to their end: {sum(all(deal) for deal in self.deals)}")


TestMatch = MatchMachine.TestCase
TestMatch.settings = settings(max_examples=50, stateful_step_count=20)
