"""The steps and invariants that every game's state machine shares."""

import pickle
from collections import Counter
from random import Random

import pytest
from hypothesis import event
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from secrecy import check_claims, check_no_path, check_samples, count_unleaked

import trickrules
from trickrules import IllegalActionError, napoleon, qk, testing
from trickrules.testing.strategies import moves

STORES = {
    "json": lambda thing: trickrules.loads(trickrules.dumps(thing)),
    "pickle": lambda thing: pickle.loads(pickle.dumps(thing)),
}


def all_cards(state):
    """Count the cards in every place where one can be."""
    if isinstance(state, qk.State):
        elsewhere = [state.deck, *(play.cards for play in state.pile)]
    else:
        is_taken = any(isinstance(it, napoleon.BlindTaken) for it in state.events)
        tricks = [trick.cards for trick in (*state.tricks, state.trick) if trick]
        elsewhere = [state.discards if is_taken else state.blind, *tricks]
    return Counter(card for cards in (*state.hands, *elsewhere) for card in cards)


class GameMachine(RuleBasedStateMachine):
    """One game, played before the engine and the second referee at once.

    A subclass calls `begin` with a deal. It also supplies `new_referee`, `tell_referee`,
    `compare_verdict` and `compare_position`, and an invariant for its game's scores.
    """

    def begin(self, start):
        self.history = [start]
        self.referee = self.new_referee(start)

    @property
    def state(self):
        return self.history[-1]

    def take(self, action, seat=None):
        before = self.state
        self.compare_verdict(action, seat)
        self.history.append(before.apply(action, seat=seat))
        assert self.state.actions[:-1] == before.actions
        assert self.state.actions[-1][1] == action
        self.tell_referee(action, seat)
        # A step may hold many moves, so the cheap invariants are checked after each.
        self.the_referees_agree()
        self.cards_are_conserved()

    @precondition(lambda self: not self.state.is_over)
    @rule(data=st.data(), count=st.sampled_from([1, 5, 15, 40]))
    def play(self, data, count):
        for _ in range(count):
            if not self.state.is_over:
                seat, action = data.draw(moves(self.state))
                self.take(action, seat)

    @rule(data=st.data())
    def try_any_action(self, data):
        state = self.state
        action = data.draw(testing.actions(state))
        seat = data.draw(st.none() | st.integers(0, state.rules.players - 1))
        ruling = state.judge(action, seat=seat)
        event(f"an action tried was {ruling.verdict}")
        if ruling.verdict != "illegal":
            return self.take(action, seat)
        self.compare_verdict(action, seat)
        with pytest.raises(IllegalActionError) as refusal:
            state.apply(action, seat=seat)
        assert refusal.value.ruling == ruling
        return None

    @precondition(lambda self: len(self.history) > 1)
    @rule()
    def undo(self):
        undone = self.history.pop().at(-1)
        assert (undone, hash(undone)) == (self.state, hash(self.state))
        self.go_on_with(undone)
        self.referee = self.new_referee(self.history[0])
        for seat, action in undone.actions:
            self.tell_referee(action, None if str(action) == "stop" else seat)

    @rule(store=st.sampled_from([*STORES, "toml"]))
    def save_and_load(self, store):
        if store == "toml":
            return self.go_on_with(
                trickrules.read_record(trickrules.write_record(self.state)).state
            )
        for view in map(self.state.view, [None, *range(self.state.rules.players)]):
            assert STORES[store](view) == view
        return self.go_on_with(STORES[store](self.state))

    def go_on_with(self, copy):
        """Replace the state by an equal one, which all later steps then use."""
        state = self.state
        assert (copy, copy.position, copy.events) == (state, state.position, state.events)
        self.history[-1] = copy

    @invariant()
    def cards_are_conserved(self):
        state = self.state
        assert all_cards(state) == Counter(state.rules.pack)
        assert state.hand_sizes == tuple(map(len, state.hands))
        assert all(list(hand) == sorted(hand) for hand in state.hands)

    @invariant()
    def the_referees_agree(self):
        self.compare_position()
        state = self.state
        has_action = next(iter(state.legal_actions()), None) is not None
        assert has_action == (not state.is_over) == (state.result is None)

    checked = None

    @invariant()
    def views_hide_what_they_must(self):
        if self.state != self.checked:  # this is slow, and many steps change nothing
            self.checked, rng = self.state, Random(self.state.action_count)
            check_claims(self.state)
            check_no_path(self.state, rng)
            check_samples([self.state], rng)
            count_unleaked([self.state], rng)

    def teardown(self):
        for state in getattr(self, "history", [])[-1:]:
            event(f"the last phase was {state.phase}")
