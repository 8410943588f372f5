"""No argument to a public function ends in a bare KeyError, IndexError or the like."""

from collections.abc import Iterator
from random import Random

import pytest
from setups import JP, QK, TW, after

import trickrules
from trickrules import TrickrulesError, napoleon, qk

JUNK = [
    *(None, True, -1, 0, 99, 10**400, 1.5, "", " ", "ZZ", "N", "AS", "X", "\ud800", b"AS"),
    *(10**5000, -(10**5000), [10**5000]),
    *((), [None], [[]], ["ZZ"], [1, 2], {}, {"a": 1}, object(), print),
    *(napoleon.Card("BJ"), qk.Card.JOKER, napoleon.Pass(), qk.Pass(), JP, QK.deal(1)),
]
PLAYING = after(TW.deal(1), "bid 12; passes; trump S; discard blind; call AS")
TABLE = {"trump": "H", "number": 2, "called": "3C", "asked": None, "order": None}
FIELD = {"field": "23", "revolution": False, "locked": False}


def asking(rules):
    return rules.resolve_trick("5C", trump="H")


CALLS = [
    (trickrules.preset, {"name": "qk"}),
    (trickrules.dumps, {"thing": PLAYING.view(0), "lang": "en", "names": None}),
    (trickrules.loads, {"text": trickrules.dumps(JP), "extensions": ()}),
    (trickrules.load_rules, {"path": "nothing.toml", "extensions": ()}),
    (trickrules.read_record, {"text": "A:(2)\nB:(3)", "rules": None, "extensions": ()}),
    (
        trickrules.write_record,
        {"state": QK.deal(1), "format": "sufu", "names": None, "comments": ()},
    ),
    (trickrules.where_rules_differ, {"question": asking, "rule_sets": [JP]}),
    (trickrules.what_would_change, {"question": lambda rules: 1, "rules": QK}),
    (JP.replace, JP.settings.plain()),
    (QK.replace, QK.settings.plain()),
    (JP.diff, {"other": TW}),
    (JP.describe, {"lang": "ja"}),
    (JP.with_power, {"power": "joker", "above": "mighty"}),
    (JP.without_power, {"power": "joker"}),
    (TW.resolve_trick, {"cards": "5C 6C", "napoleon": 0, **TABLE}),
    (
        TW.judge_play,
        {"play": "9D", "hand": "9D", "trick": "KC", "played": "BJ", "by_napoleon": True, **TABLE},
    ),
    (TW.judge_bid, {"bid": 12, "after": "pass"}),
    (
        TW.settle,
        {
            "bid": 10,
            "points": 12,
            "changed_trump": True,
            "discards": "KS",
            "alone": True,
            "taken": None,
            "won_first_trick": None,
        },
    ),
    (QK.judge_play, {"play": "57", "hand": "57", "deck_size": 3, **FIELD}),
    (
        QK.plays,
        {
            "hand": "2357",
            "size": 2,
            "kinds": None,
            "prefix": "5",
            "at_least": 1,
            "at_most": 99,
            "weakest_first": False,
            "limit": 999,
            **FIELD,
        },
    ),
    (
        QK.ways_out,
        {"hand": "2357", "kinds": None, "max_plays": 2, "max_size": 2, "limit": 999, **FIELD},
    ),
    (napoleon.Card, {"rank": "A", "suit": "S"}),
    (napoleon.Bid, {"count": 12, "suit": "S"}),
    (napoleon.Play, {"card": "BJ", "suit": "S", "order": None}),
    (napoleon.Discard, {"cards": "2C"}),
    (napoleon.Power, {"name": "mine", "function": print}),
    (qk.Card, {"value": 3}),
    (qk.Play, {"cards": "6", "factors": [["2"], ["X"]], "jokers": [3]}),
    (PLAYING.judge("pass").explain, {"lang": "en", "names": None}),
    (PLAYING.judge("pass", seat=3).explain, {"lang": "en", "names": None}),
    (PLAYING.judge("pass").link, {"lang": "en", "base": ""}),
]
for state in (PLAYING, QK.deal(1)):
    rules, view = state.rules, state.view(state.to_act)
    CALLS += [
        (rules.deal, {"seed": 1, "first": 0}),
        (rules.start, {"hands": state.at(0).hands, "rest": None, "first": 0}),
        (rules.parse_action, {"text": "pass"}),
        (state.judge, {"action": "pass", "seat": None}),
        (state.apply, {"action": state.random_action(Random(1)), "seat": None}),
        (state.at, {"n": 0}),
        (state.view, {"seat": 0}),
        (state.random_action, {"rng": Random(1)}),
        (view.judge, {"action": "pass"}),
        (view.sample, {"rng": Random(1)}),
    ]


@pytest.mark.parametrize(
    ("function", "arguments"), CALLS, ids=[call.__qualname__ for call, _ in CALLS]
)
def test_junk_gets_an_answer_or_a_clear_error(function, arguments):
    errors = []
    for name in arguments:
        for junk in JUNK:
            try:
                answer = function(**arguments | {name: junk})
                if isinstance(answer, Iterator):
                    list(answer)
            except TrickrulesError as error:
                errors.append(str(error))
    assert errors
    assert all(10 < len(error) < 600 for error in errors)
