"""No error on the page shows a name that only a program or a file uses."""

import re

import pytest
from referee.test_jobs import JP, QK, TW, call

from trickrules.core.i18n import LANGUAGES

TRICK = {"trump": "C", "cards": "5C AS QH"}
FOLLOW = {"trump": "C", "trick": "5C", "hand": "9C 5H", "play": "5H"}
SCORE = {"bid": "13", "taken": "13"}
NOT_CARDS = ["？", "5C 5C", "BJ", "2C 3C 4C 6C 7C 8C", "1", "2C 3D 4C 6D 7C 8D 2D 3C 4D 6C 7D 8C"]
NOT_COUNTS = ["？", "0", "-1", "1.5", "99", "9" * 30]
NOT_PLAYS = ["？", "7=", "7=2^", "=7", "7==7", "7*7", "5X|X=14", "5|X=7", "5X|X=", "XXX", "77777"]
SLIPS = [
    ("trick", TRICK, {"cards": NOT_CARDS, "number": NOT_COUNTS, "called": NOT_CARDS}),
    ("trick", TRICK, {"asked": ["S"], "order": ["summon", "demand"], "trump": ["N"]}),
    ("follow", FOLLOW, {"trick": NOT_CARDS, "hand": NOT_CARDS, "play": NOT_CARDS}),
    ("follow", FOLLOW, {"played": NOT_CARDS, "order": ["summon", "demand"], "asked": ["S"]}),
    ("bid", {"bid": "13H"}, {"bid": [*NOT_COUNTS, "AS"]}),
    ("bid", {"bid": "pass"}, {"after": ["？", "13H 12H", "13 12", "3", "pass " * 7]}),
    ("score", SCORE, {"bid": NOT_COUNTS, "taken": NOT_COUNTS, "discards": NOT_COUNTS}),
    ("score", SCORE, {"changed_trump": ["yes"]}),
    ("judge", {"play": "7"}, {"play": NOT_PLAYS, "field": [*NOT_PLAYS, "4", "X3", "57"]}),
    ("judge", {"play": "7"}, {"hand": NOT_PLAYS, "deck_size": NOT_COUNTS, "locked": ["yes"]}),
]
CLASHES = [
    (JP, {"all_pass": "forced"}),
    (JP, {"all_pass": "mighty", "forced_bid": "30H"}),
    (TW, {"all_pass": "forced", "forced_bid": "12H"}),
    (JP, {"forced_bid": "？"}),
    (JP, {"scoring": "table"}),
    (JP, {"scores_won": "1 2"}),
    (JP, {"scores_won": "？"}),
    (JP, {"min_bid": "21"}),
    (JP, {"max_bid": "5"}),
    (JP, {"point_ranks": ""}),
    (JP, {"hand_size": "20"}),
    (JP, {"hand_size": "2"}),
    (JP, {"suit_order": "C"}),
    (TW, {"discards_shown": "none"}),
    (QK, {"players": "20"}),
    (QK, {"hand_limit": "3"}),
    (QK, {"cut_number": "1729"}),
    (QK, {"place_scores": ""}),
    (QK, {"place_scores": "？"}),
    *(
        (rules, {name: text})
        for rules, name in [(JP, "players"), (JP, "max_bid"), (QK, "cut_number")]
        for text in ["", *NOT_COUNTS]
    ),
]


def errors(lang):
    """Yield each error with the rules that it was made under."""
    for question, facts, slips in SLIPS:
        for rules in [QK] if question == "judge" else [JP, TW]:
            for name, texts in slips.items():
                for text in texts:
                    reply = call(
                        "ask", lang, rules=rules, question=question, facts=facts | {name: text}
                    )
                    yield rules, reply.get("error")
    for rules, changes in CLASHES:
        yield rules, call("rules", lang, rules=rules, changes=changes).get("error")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_errors_are_in_the_players_words(lang):
    found = [(rules, error) for rules, error in errors(lang) if error]
    assert len(found) > 150
    internal = r"^[a-z]|\w_\w|unset|[a-z]=|--|\b(None|True|False|taken is|bid \d+[CDHS])\b"
    if lang != "en":
        internal += "|\\b[a-z]{3}"
    wrong = set()
    for rules, error in found:
        other_game = "[♠♥♦♣]|\\b(AS|QH|10D)\\b" if rules is QK else r"X=|\^|\bQK\b"
        if re.search(f"{internal}|{other_game}", error, re.ASCII):
            wrong.add(error)
    assert wrong == set()
