import copy
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import any_action, played_out
from setups import JP, ONLINE, QK, TW, after, dealt

import trickrules
from trickrules import RecordError, dumps, loads, napoleon, qk, testing

SEEDS = st.integers(0, 2**32)
PLAYING = after(
    dealt(JP, "9D", "TD", "AD", "KD", "8D"),
    "bid 12S; passes; call AD; discard blind; 9D; TD; AD; KD; 8D",
)


def everything(state, rng):
    action = any_action(state, rng)
    views = map(state.view, (*range(state.rules.players), None))
    return [state, *views, action, state.judge(action), *filter(None, [state.result])]


@settings(max_examples=40)
@given(testing.any_rules(), SEEDS)
def test_everything_loads_as_it_was_dumped(rules, seed):
    game, rng = played_out(rules, seed, 90), Random(seed)
    last = game[-1]
    things = [rules, *last.view(0).events, *getattr(last, "tricks", ())]
    for thing in things + everything(rng.choice(game), rng) + everything(last, rng):
        assert loads(dumps(thing)) == thing


@pytest.mark.parametrize("name", ["napoleon-tw-bridge", "qk"])
def test_views_load_at_every_point(name):
    for state in played_out(trickrules.preset(name), 1, 70):
        for seat in {state.to_act, 1, None}:
            view = state.view(seat)
            assert loads(dumps(view, lang="ja")) == view


@given(testing.states(max_actions=60), SEEDS)
def test_a_loaded_view_still_judges_lists_and_samples(state, seed):
    view = loads(dumps(state.view(state.to_act)))
    action = any_action(state, Random(seed))
    assert view.judge(action) == state.judge(action)
    assert (action in view.legal_actions()) == (action in state.legal_actions())
    assert view.sample(Random(seed)).view(state.to_act) == view


def test_a_client_needs_no_rule():
    data = json.loads(dumps(PLAYING.apply(PLAYING.legal_actions()[0]).view(3)))
    assert data["playable_cards"] == [action["card"] for action in data["legal_actions"]] != []
    assert (data["adjutant"], data["role"], data["tricks"][0]["winner"]) == (2, "ally", 2)
    exchange = json.loads(dumps(after(TW.deal(1), "bid 12; passes; trump S").view(0)))
    assert (exchange["legal_actions"], exchange["exchange"]["choose"]) == (None, 4)
    assert exchange["exchange"]["choose_from"] == exchange["hand"]
    assert loads('{"format": 1, "type": "napoleon.action", "text": "♥Q"}') == napoleon.Play("QH")


def test_explanations_are_added_when_asked_for():
    data = json.loads(dumps(PLAYING.tricks[0], lang="en", names=["a", "b", "Chika", "d", "e"]))
    assert "Chika takes the trick" in data["explanation"]


def test_each_dump_keeps_its_own_language_and_names_among_threads():
    view = PLAYING.view(0)

    def check(table):
        lang, names = ["en", "ja", "zh-Hant", None][table % 4], [f"{table}{n}" for n in "abcde"]
        events = json.loads(dumps(view, lang=lang, names=names))["events"]
        wanted = [lang and event.explain(lang, names=names) for event in view.events]
        assert [event.get("explanation") for event in events] == wanted

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(check, range(400)))


def test_numbers_that_can_pass_2_to_the_53_are_strings():
    ruling = QK.judge_play("KKKKQQQQJJ")
    assert json.loads(dumps(ruling))["play"]["number"] == "13131313121212121111"
    rich = JP.replace(scoring=napoleon.Scoring("rich", lambda outcome: -(2**60))).settle(
        bid=13, points=13
    )
    assert json.loads(dumps(rich))["scores"][2] == ["ally", str(-(2**60))]
    assert loads(dumps(rich)) == rich


def test_own_rules_are_stored_by_name():
    power = napoleon.Power("last_word", lambda trick: trick.cards[-1])
    state = played_out(JP.with_power(power).replace(first_trick_off=[power]), 1, 100)[-1]
    assert loads(dumps(state), extensions=[power]).result == state.result
    with pytest.raises(RecordError, match=r"last_word.*extensions="):
        loads(dumps(state))


def edited(thing, path, value):
    data = target = json.loads(dumps(thing))
    for key in path[:-1]:
        target = target[key]
    if value is ...:
        del target[path[-1]]
    else:
        target[path[-1]] = value
    return json.dumps(data)


@pytest.mark.parametrize(
    ("thing", "path", "value", "place", "cause"),
    [
        (PLAYING, ["format"], 2, "$.format", "newer release"),
        (PLAYING, ["format"], True, "$.format", "whole number"),
        (PLAYING, ["type"], "napoleon.stat", "$.type", "napoleon.state"),
        (PLAYING, ["rules", "min_bid"], "10", "$.rules.min_bid", "Expected 10"),
        (PLAYING, ["first"], ..., "$.first", "'first' is missing"),
        (PLAYING, ["rules", "scoring"], "os.system", "$.rules", "scoring cannot be"),
        (PLAYING, ["first"], "0", "$.first", "Expected 0"),
        (PLAYING, ["first"], 9, "$.first", "0 to 4"),
        (PLAYING, ["hands", 0, 0], "AD", "$.hands", "AD appears 2 times"),
        (PLAYING, ["hands"], ..., "$.hands", "missing"),
        (PLAYING, ["rest"], [], "$.rest", "missing"),
        (PLAYING, ["actions", 8], "play AS", "$.actions[8]", "lacks"),
        (PLAYING, ["actions", 0], "bid " + " " * 1000 + "12S", "$.actions[0]", "1,000 characters"),
        (PLAYING, ["actions"], ["pass"] * 100_001, "$.actions", "100,000"),
        (PLAYING, ["seed"], 7, "$", "'seed' does not belong"),
        (PLAYING.view(1), ["points", 1], 9, "$.points[1]", "Expected 0"),
        (PLAYING.view(1), ["is_alone"], 0, "$.is_alone", "Expected False"),
        (PLAYING.view(1), ["hand", 0], "AS", "$.hand[0]", "Expected"),
        (PLAYING.view(1), ["events", 5, "event"], "cheated", "$.events[5]", "no event"),
        (PLAYING.view(1), ["events", 1, "cards", 0], None, "$.hand[0]", "Expected"),
        (PLAYING.view(1), ["events", 6], ..., "$.events", ""),
        (QK.deal(1).view(0), ["events", 0, "cards"], ["2"] * 11, "$.events", "too many"),
        (QK.judge_play("57"), ["why", 0, "key"], "../../secrets.x", "$", "not a rule of qk"),
        (QK.judge_play("57"), ["rule"], "qk.invented", "$", "unknown"),
        (QK.judge_play("57"), ["verdict"], "fine", "$.verdict", "wrong kind"),
        (qk.Play("57"), ["number"], "58", "$.number", "Expected '57'"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("$") else "",
)
def test_tampering_is_refused_with_its_path(thing, path, value, place, cause):
    with pytest.raises(RecordError) as refusal:
        loads(edited(thing, path, value))
    assert refusal.value.path == place
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (dumps(PLAYING)[:-9], "not whole JSON"),
        ("", "not whole JSON"),
        ("[]", "Expected an object"),
        ("[" * 200_000, "too deeply"),
        ('{"format": NaN}', "not a JSON number"),
        ('{"format": 1, "format": 1}', "twice"),
        ('{"format": ' + "9" * 5000 + "}", "too many digits"),
        (" " * 10_000_001, "10 MB"),
        (None, "Expected text"),
    ],
    ids=range(9),
)
def test_what_is_no_stored_thing(text, cause):
    with pytest.raises(RecordError, match=cause):
        loads(text)


def paths_in(data, path=()):
    children = (
        data.items()
        if isinstance(data, dict)
        else enumerate(data)
        if isinstance(data, list)
        else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from paths_in(child, (*path, key))


JUNK = [
    ...,
    None,
    True,
    -1,
    0,
    1,
    3,
    10**30,
    1.5,
    "",
    "AS",
    "X",
    "pass",
    "x" * 2000,
    [],
    [None],
    [[]],
    {},
    {"text": 1},
]


@settings(max_examples=40)
@given(testing.states(max_actions=70), SEEDS)
def test_mutated_json_gives_a_thing_or_a_record_error(state, seed):
    rng, refused = Random(seed), 0
    things = [*everything(state, rng), *state.events[-3:]]
    for thing in rng.choices(things, k=30):
        path = rng.choice(list(paths_in(json.loads(dumps(thing)))))
        try:
            loaded = loads(edited(thing, path, rng.choice(JUNK)))
        except RecordError:
            refused += 1
        else:
            assert loads(dumps(loaded)) == loaded
            assert not hasattr(loaded, "explain") or loaded.explain("ja")
    assert refused


def test_a_game_far_longer_than_the_recursion_limit():
    start = ONLINE.start(["X2", "3"])
    state = ONLINE.start(["X2", [*start.deck, 3]])
    for _ in range(5_000):
        state = state.apply("X").apply("draw")
    for thing in (state, state.view(0)):
        twin = loads(dumps(thing))
        assert (twin, hash(twin), repr(twin)) == (thing, hash(thing), repr(thing))
        assert (
            pickle.loads(pickle.dumps(thing)) == copy.deepcopy(thing) == copy.copy(thing) == thing
        )
