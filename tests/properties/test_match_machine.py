"""A match of either game as a state machine, checked against a plain recount of its evening."""

import json
from typing import Any, NamedTuple

import pytest
from apps.things import merged
from hypothesis import event, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from properties.game_machine import STORES
from secrecy import reachable

import trickrules
from trickrules import IllegalActionError, Match, RulesError, dumps, qk, testing
from trickrules.testing.strategies import moves

MATCH_STORES = STORES | {"toml": lambda match: trickrules.read_match(trickrules.write_match(match))}
LIMITS = st.fixed_dictionaries(
    {},
    optional={
        "deals": st.none() | st.integers(1, 6),
        "first_to": st.none() | st.integers(1, 3),
        "target": st.none() | st.integers(1, 9),
    },
)


class Deal(NamedTuple):
    """A deal as a scorer would write it down. `scores` and `winners` count people."""

    rules: Any
    seated: list
    state: Any = None
    facts: Any = None
    scores: Any = None
    winners: Any = ()


class Evening(NamedTuple):
    """What the match should hold. `lines` has a `Deal`, or a change as `(kind, *arguments)`."""

    match: Match
    rules: Any
    limits: dict
    names: list
    present: list
    lines: tuple = ()


def played(deal, state):
    if not state.is_over:
        return deal._replace(state=state)
    scores = dict(zip(deal.seated, state.result.scores, strict=True))
    winners = [deal.seated[seat] for seat in state.result.winners]
    return deal._replace(state=state, scores=scores, winners=winners)


def between_deals(machine):
    return not machine.is_under_way


class MatchMachine(RuleBasedStateMachine):
    """`past` has the evening after each step. A correction rewrites history, and so empties it."""

    @initialize(data=st.data(), rules=testing.any_rules(), limits=LIMITS, more=st.integers(0, 2))
    def agree(self, data, rules, limits, more):
        self.is_qk = isinstance(rules, qk.Rules)
        openers = ["winner", "loser"] if self.is_qk else ["napoleon", "adjutant"]
        self.opener = data.draw(st.sampled_from(["left", "same", *openers]))
        people = list(range(rules.players + more))
        self.first, names = data.draw(st.sampled_from(people)), [f"P{it}" for it in people]
        match = Match(rules, opener=self.opener, first=self.first, names=names, **limits)
        self.past = [Evening(match, rules, limits, names, people)]
        self.enter(data, data.draw(st.integers(0, 4)))

    @property
    def now(self):
        return self.past[-1]

    @property
    def match(self):
        return self.now.match

    @property
    def deals(self):
        return [line for line in self.now.lines if isinstance(line, Deal)]

    @property
    def is_under_way(self):
        return any(deal.scores is None for deal in self.deals)

    @property
    def totals(self):
        totals = [0] * len(self.now.names)
        for line in self.now.lines:
            scores = (line.scores or {}).items() if isinstance(line, Deal) else ()
            for person, score in [line[1:]] if line[0] == "adjust" else scores:
                totals[person] += score
        return totals

    @property
    def wins(self):
        return [sum(it in deal.winners for deal in self.deals) for it in range(len(self.now.names))]

    @property
    def is_over(self):
        played = sum(bool(deal.winners) for deal in self.deals)
        reached = {"deals": played, "first_to": max(self.wins), "target": max(self.totals)}
        return not self.is_under_way and any(
            limit and reached[name] >= limit for name, limit in self.now.limits.items()
        )

    @property
    def may_deal(self):
        has_players = len(self.now.present) >= self.now.rules.players
        return has_players and not (self.is_over or self.is_under_way)

    def opener_among(self, seated):
        """Walk through the deals, passing the turn to open on to whoever is playing."""
        due = self.first
        for deal in [*self.deals, Deal(None, seated)]:
            opener = min(deal.seated, key=lambda person: (person < due, person))
            opener = due = deal.seated[deal.state.first] if deal.state else opener
            if deal.winners and self.opener == "left":
                due += 1
            elif deal.winners and self.opener != "same":
                due = self.chosen_in(deal)
        return opener

    def chosen_in(self, deal):
        facts, result = deal.facts, deal.state and deal.state.result
        if self.is_qk:
            places = facts["places"] if facts else [deal.seated[seat] for seat in result.places]
            return places[0 if self.opener == "winner" else -1]
        if facts:
            return facts[self.opener]
        is_adjutant = self.opener == "adjutant" and result.adjutant is not None
        return deal.seated[result.adjutant if is_adjutant else result.napoleon]

    def step(self, match, line, **changed):
        lines = self.now.lines[: -1 if self.is_under_way else None]
        self.past.append(self.now._replace(match=match, lines=(*lines, line), **changed))
        # A client that gets only updates keeps up, and can also follow an undo.
        before, after = (json.loads(self.sent(it.match)) for it in self.past[-2:])
        since = self.past[-2].match.action_count
        assert merged(before, json.loads(self.sent(match, since))) == after
        assert merged(after, json.loads(self.sent(self.past[-2].match, since))) == before

    def sent(self, match, since=None):
        return dumps(match.view(0), lang="en", since=since)

    def someone(self, data, person):
        return data.draw(st.sampled_from([person, self.now.names[person]]))

    def seating(self, data):
        """Who plays next, and the argument that says so, if any does."""
        if data.draw(st.booleans()):
            return list(self.match.next_seated), {}
        people, seats = data.draw(st.permutations(self.now.present)), self.now.rules.players
        out = [self.someone(data, person) for person in people[seats:]]
        return sorted(people[:seats]), {"sitting_out": out}

    def any_result(self, data, rules, seated):
        """A deal with facts for `enter`, and the scores that the rules give for them."""
        order, deal = data.draw(st.permutations(seated)), Deal(rules, seated)
        if self.is_qk:
            scores = dict(zip(order, [*rules.place_scores, *[0] * len(order)], strict=False))
            return deal._replace(facts={"places": tuple(order)}, scores=scores, winners=order[:1])
        if data.draw(st.integers(0, 3)) == 3:
            return deal._replace(facts={"void": True}, scores={})
        asked = {"bid": str(rules.min_bid), "points": data.draw(st.integers(0, rules.total_points))}
        settled, roles = (
            rules.settle(**asked),
            dict(zip(order, ["napoleon", "adjutant"], strict=False)),
        )
        return deal._replace(
            facts={role: person for person, role in roles.items()} | asked,
            scores={person: settled.scores[roles.get(person, "ally")] for person in order},
            winners=order[:2] if settled.won else order[2:],
        )

    @precondition(lambda self: self.may_deal)
    @rule(data=st.data(), seed=st.integers(0, 99), is_cut_short=st.booleans())
    def next_deal(self, data, seed, is_cut_short):
        rules, (seated, out) = self.now.rules, self.seating(data)
        start = rules.deal(seed, first=seated.index(self.opener_among(seated)))
        self.step(self.match.next_deal(seed, **out), Deal(rules, seated, start))
        if is_cut_short:
            self.play(data, 12, then_resigns=True)

    @precondition(lambda self: self.may_deal)
    @rule(data=st.data(), count=st.integers(1, 3))
    def enter(self, data, count):
        for _ in range(count):
            if self.may_deal:
                seated, out = self.seating(data)
                deal = self.any_result(data, self.now.rules, seated)
                self.step(self.match.enter(**deal.facts, **out), deal)

    def take(self, action, seat, *, is_checked=True):
        deal = self.deals[-1]
        line = played(deal, deal.state.apply(action, seat=seat))
        match = self.match.apply(action, seat=None if seat is None else deal.seated[seat])
        if is_checked or line.scores:
            self.step(match, line)
        else:
            self.past.append(self.now._replace(match=match, lines=(*self.now.lines[:-1], line)))

    @precondition(lambda self: self.is_under_way)
    @rule(data=st.data(), count=st.sampled_from([1, 10, 80]), then_resigns=st.booleans())
    def play(self, data, count, then_resigns):
        for _ in range(count):
            if self.is_under_way:
                seat, action = data.draw(moves(self.match.state))
                self.take(action, seat, is_checked=count == 1)
        while then_resigns and self.is_under_way:
            self.take("resign", None)

    @precondition(lambda self: self.is_under_way)
    @rule(data=st.data())
    def try_any_action(self, data):
        state, seated = self.match.state, self.deals[-1].seated
        action = data.draw(testing.actions(state) | st.just("resign"))
        person = data.draw(st.sampled_from(self.now.present))
        if person not in seated:
            with pytest.raises(RulesError, match="not playing"):
                self.match.apply(action, seat=person)
        elif state.judge(action, seat=seated.index(person)).verdict != "illegal":
            self.take(action, seated.index(person))
        else:
            with pytest.raises(IllegalActionError):
                self.match.apply(action, seat=person)

    @precondition(between_deals)
    @rule(data=st.data(), kind=st.sampled_from(["join", "leave", "rename", "adjust"]))
    def change_a_person(self, data, kind):
        match, names, present = self.match, list(self.now.names), self.now.present
        person, new = (
            data.draw(st.integers(0, len(names) - 1)),
            f"名{match.action_count}.{len(self.past)}",
        )
        given = self.someone(data, person)
        if kind == "adjust":
            points = data.draw(st.integers(-9, 9) | st.just(0.5))
            self.step(match.adjust(given, points, note='a "note"'), (kind, person, points))
        elif new in names:
            with pytest.raises(RulesError, match="both be called"):
                match.rename(names.index(new) - 1 if names.index(new) else 1, new)
        elif kind == "rename":
            names[person] = new
            self.step(match.rename(given, new), (kind,), names=names)
        elif person not in present:
            self.step(match.join(names[person]), (kind,), present=sorted([*present, person]))
        elif kind == "leave":
            self.step(match.leave(given), (kind,), present=[it for it in present if it != person])
        else:
            self.step(match.join(new), (kind,), names=[*names, new], present=[*present, len(names)])

    @precondition(between_deals)
    @rule(data=st.data(), limits=LIMITS, has_rules=st.booleans())
    def replace(self, data, limits, has_rules):
        rules = self.now.rules
        if has_rules:
            rules = data.draw(testing.qk_rules() if self.is_qk else testing.napoleon_rules())
        match = self.match.replace(rules=rules, **limits)
        is_same = all(self.now.limits.get(name) == limit for name, limit in limits.items())
        if is_same and rules == self.now.rules:
            assert match == self.match
        else:
            self.step(match, ("replace",), rules=rules, limits=self.now.limits | limits)

    @precondition(lambda self: self.deals and not self.is_under_way)
    @rule(data=st.data(), removes=st.booleans())
    def correct_or_remove(self, data, removes):
        lines, index = list(self.now.lines), data.draw(st.integers(0, len(self.deals) - 1))
        line = [at for at, it in enumerate(lines) if isinstance(it, Deal)][index]
        if removes:
            match = self.match.remove(index)
            del lines[line]
        else:
            lines[line] = self.any_result(data, lines[line].rules, lines[line].seated)
            match = self.match.correct(index, **lines[line].facts)
        self.past = [self.now._replace(match=match, lines=tuple(lines))]

    @precondition(lambda self: not self.may_deal)
    @rule()
    def try_what_may_not_be_done_now(self):
        match, facts = self.match, {"places": [0]} if self.is_qk else {"void": True}
        steps = [match.next_deal, lambda: match.enter(**facts)]
        cause = "is over" if self.is_over else "are present"
        if self.is_under_way:
            steps += [lambda: match.join("Z"), lambda: match.leave(0), lambda: match.remove(0)]
            steps += [lambda: match.replace(deals=99), lambda: match.adjust(0, 1)]
            cause = "under way"
        for step in steps:
            with pytest.raises(RulesError, match=cause):
                step()

    @precondition(lambda self: len(self.past) > 1)
    @rule(data=st.data())
    def go_back(self, data):
        match, count = self.match, data.draw(st.integers(1, len(self.past) - 1))
        del self.past[-count:]
        self.go_on_with(match.undo() if count == 1 else match.at(match.action_count - count))

    @rule(store=st.sampled_from(list(MATCH_STORES)), data=st.data())
    def go_on_from_storage(self, store, data):
        self.go_on_with(MATCH_STORES[store](self.match))
        view = self.match.view(data.draw(st.sampled_from([None, *range(len(self.now.names))])))
        assert all(stored(view) == view for stored in STORES.values())

    def go_on_with(self, copy):
        """Replace the match by an equal one, which all later steps then use."""
        assert (copy, hash(copy)) == (self.match, hash(self.match))
        self.past[-1] = self.now._replace(match=copy)

    @invariant()
    def saving_and_loading_change_nothing(self):
        assert all(stored(self.match) == self.match for stored in MATCH_STORES.values())

    @invariant()
    def it_has_the_deals_that_were_played(self):
        match, deals = self.match, self.deals
        assert list(match.states) == [deal.state for deal in deals]
        assert list(map(list, match.seatings)) == [deal.seated for deal in deals]
        for entry, deal in zip(match.entries, deals, strict=True):
            assert deal.facts == (
                entry and {it: entry[it] for it in entry.keys() - {"sitting_out"}}
            )
        actions = sum(deal.state.action_count for deal in deals if deal.state)
        assert match.action_count == len(self.now.lines) + actions

    @invariant()
    def the_totals_equal_a_plain_recount(self):
        for seen in (self.match, self.match.view(None)):
            assert (list(seen.totals), list(seen.wins)) == (self.totals, self.wins)
            assert (list(seen.names), list(seen.present)) == (self.now.names, self.now.present)
            assert (seen.is_over, bool(seen.winners)) == (self.is_over, self.is_over)
            opener = self.opener_among(seen.next_seated) if self.may_deal else None
            assert (seen.rules, seen.next_first) == (self.now.rules, opener)
        [totals] = [it for it in self.match.score_sheet().splitlines() if it.startswith("Total")]
        assert list(map(float, totals.split()[1:])) == self.totals

    @invariant()
    def a_view_shows_only_that_persons_view_of_the_latest_deal(self):
        deal = self.deals[-1] if self.deals else Deal(None, [])
        for person in (None, *range(len(self.now.names))):
            view = self.match.view(person)
            seat = deal.seated.index(person) if person in deal.seated else None
            assert view.deal == (deal.state and deal.state.view(seat))
            assert view.to_act == (deal.seated[deal.state.to_act] if self.is_under_way else None)
            assert not any(isinstance(it, trickrules.GameState | Match) for it in reachable(view))

    def teardown(self):
        if hasattr(self, "past"):
            event(f"a deal stands after a correction: {'stands' in dumps(self.match)}")
            ended = sum(bool(deal.state and deal.scores) for deal in self.deals)
            event(f"deals played to their end: {ended}")


TestMatch = MatchMachine.TestCase
TestMatch.settings = settings(max_examples=25, stateful_step_count=15)
