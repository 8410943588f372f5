"""Comparisons of the engine with the second referee."""

from qk import plain_referee as plain

from trickrules import qk


def texts(things):
    return [str(thing) for thing in things]


def compare_verdict(state, table, text):
    rules, (verdict, reason) = state.rules, table.judge(text)
    action = rules.parse_action(text)
    assert state.judge(action).verdict == verdict, text
    assert state.view(table.to_act).judge(action).verdict == verdict, text
    assert (action in state.legal_actions()) == (verdict == "legal"), text
    if table.phase == "turn" and isinstance(action, qk.Play) and reason != "undeclared":
        ruling = rules.judge_play(
            text,
            field=table.field(),
            hand="".join(table.hands[table.to_act]),
            revolution=table.revolution,
            locked=table.locked,
            deck_size=len(table.deck),
        )
        assert ruling.verdict == verdict, text
        if verdict == "foul":
            cost = 0 if reason == "forfeit" else plain.penalty(rules, text)
            assert (ruling.penalty, ruling.shortfall) == (cost, max(0, cost - len(table.deck)))


def compare_position(state, table):
    assert (state.phase, state.to_act) == (table.phase, table.to_act)
    assert [sorted(texts(hand)) for hand in state.hands] == [sorted(h) for h in table.hands]
    assert (state.revolution, list(state.lost)) == (table.revolution, table.lost)
    if table.phase == "over":
        winner = table.places[0]
        assert (list(state.result.places), state.result.winners) == (table.places, (winner,))
        scores = [*state.rules.place_scores, *[0] * len(table.hands)]
        assert [state.result.scores[seat] for seat in table.places] == scores[: len(table.hands)]
        return
    assert (texts(state.deck), texts(state.pile)) == (table.deck, table.pile)
    assert (str(state.field), state.locked) == (str(table.field()), table.locked)
    assert state.discard_count == table.discard_count()
    if table.phase == "turn":
        assert state.has_drawn == table.has_drawn
