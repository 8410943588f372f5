"""What the Play tab is sent."""

import json
from random import Random

import pytest
from secrecy import twin_of

import trickrules
from trickrules.referee.jobs import respond


def table(state, **request):
    level = "regular" if state.rules.game == "qk" else "heuristic"
    request |= {"job": "play", "lang": "en", "game": trickrules.dumps(state), "level": level}
    reply = json.loads(respond(json.dumps(request)))
    assert "error" not in reply
    return reply


@pytest.mark.parametrize("name", ["napoleon-jp-joker", "napoleon-tw", "qk"])
def test_nothing_that_is_shown_depends_on_a_card_that_the_player_has_not_seen(name):
    state, rng, compared = trickrules.preset(name).deal(5, first=1), Random(0), 0
    while not state.is_over:
        twin = twin_of(state, 0, rng)
        for step in ["", "hint"] if state.to_act == 0 else [""]:
            real, other = (table(it, step=step) | {"game": None} for it in (state, twin or state))
            assert real == other
        compared += twin not in (None, state)
        state = state.apply(trickrules.bots.heuristic(state.view(state.to_act), rng))
    assert compared > 3
    assert trickrules.read_record(table(state)["record"]).state == state


def test_laying_a_number_does_not_tell_whether_it_is_prime():
    state = trickrules.preset("qk").start(["2379K", "456"])
    prime, composite = (table(state, taps=list(cards)) for cards in ("23", "27"))
    assert (prime["others"], prime["note"]) == (composite["others"], "")
    assert "done" in dict(prime["others"])
