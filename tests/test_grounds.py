"""The options that an answer names are true: each is checked by asking again under other rules."""

from random import Random

import pytest
from varied import single_changes, varied_rules

from trickrules import TrickrulesError, napoleon, qk, what_would_change
from trickrules.disputes.asking import ask

METHODS = {"trick": "resolve_trick", "bid": "judge_bid", "score": "settle"}
LIVELY = "AS QH KH JH JD JS JC 2C 3C 2H 3H 5H AC 9D BJ LJ".split()  # noqa: SIM905


def napoleon_question(rules, rng):
    pack = list(map(str, rules.pack))
    cards = [card for card in LIVELY if card in pack] + rng.sample(pack, 8)
    cards = list(dict.fromkeys(rng.sample(cards, len(cards))))
    table = {
        "trump": rng.choice("CHS"),
        "number": rng.choice([1, 2, rules.cards_per_hand]),
        "called": rng.choice(cards[:8]),
    }
    asked = {"asked": rng.choice("CH")} if cards[0] in ("BJ", "LJ", table["called"]) else {}

    def bid():
        return f"{rules.min_bid + rng.randint(-1, 2)}{rng.choice([*rules.bid_suits, ''])}"

    return rng.choice(
        [
            ("trick", {"cards": cards[: rng.choice([3, rules.players])], **table, **asked}),
            (
                "follow",
                {"play": cards[2], "hand": cards[2:7], "trick": cards[:2], **table, **asked},
            ),
            (
                "follow",
                {
                    "play": cards[0] + rng.choice(["", "", " summon", " demand"]),
                    "hand": cards[:4],
                    **table,
                },
            ),
            (
                "bid",
                {
                    "bid": rng.choice([bid(), bid(), "pass"]),
                    "after": [rng.choice([bid(), "pass"]) for _ in range(rng.choice([0, 1, 2, 6]))],
                },
            ),
            (
                "score",
                {
                    "bid": rules.min_bid + rng.randint(0, 3),
                    "taken": rng.choice(
                        [rules.total_points, *range(rules.min_bid, rules.min_bid + 5)]
                    ),
                    "discards": cards[: rng.randint(0, 2)],
                    "won_first_trick": rng.random() < 0.5,
                    "changed_trump": rng.random() < 0.3,
                    "alone": rng.random() < 0.3,
                },
            ),
        ]
    )


def qk_question(rules, rng):
    plays = "7 9 K X XX 57 23 4A 9A A729 QK X|X=7 5X|X=3 6=2*3 8=2^3 57=3*A9 8=2*4 7=7 6=2*2 A5"
    play = rng.choice(plays.split())
    return "judge", {
        "play": rules.parse_action(play),
        "field": rules.parse_action(rng.choice(["5", "A9", "57", "A729"]))
        if rng.random() < 0.3
        else None,
        "hand": [*rules.parse_action(play).all_cards, *"46"[: rng.randint(0, 2)]],
        "locked": rng.random() < 0.2,
        "deck_size": rng.choice([None, 1]),
    }


def ask_under(rules, question, told):
    return getattr(rules, METHODS.get(question, "judge_play"))(**told)


def answered(rules, question, told):
    try:
        return ask_under(rules, question, told)
    except TrickrulesError:
        return None


def under(rules, name, value, question, told):
    try:
        return answered(rules.replace(**{name: value}), question, told)
    except TrickrulesError:
        return None


def result(answer):
    return next(getattr(answer, it) for it in ("verdict", "winner", "won") if hasattr(answer, it))


def telling(answer):
    return answer.rule, answer.why, getattr(answer, "penalty", None)


def changes_something(rules, name, question, told):
    """Whether another value of the option changes the result, the rule or a figure."""
    standing, kind = answered(rules, question, told), rules.settings.types[name]
    others = single_changes(rules, name)
    if name == "joker_summons":
        others += [(it,) for it in kind.offered()]
    if kind.control()[0] == "set":
        others += [()]
    if kind.control()[0] == "numbers":
        others += [[number] * length for length in kind.lengths[:3] for number in (7, 8)]
    answers = (under(rules, name, value, question, told) for value in others)
    if name == "pass_is_final" and under(rules, name, others[0], question, told) is None:
        return True  # the auction would have ended already
    return any(
        it is not None and (result(it), telling(it)) != (result(standing), telling(standing))
        for it in answers
    )


def questions(game, seed, count):
    rng = Random(seed)
    while count:
        rules = varied_rules(game, rng, changes=rng.choice([0, 3, 10]))
        question, told = (qk_question if game is qk else napoleon_question)(rules, rng)
        if answered(rules, question, told) is not None:
            count -= 1
            yield rules, question, told


@pytest.mark.parametrize("game", [napoleon, qk])
def test_each_option_that_a_ruling_names_would_change_it(game):
    for rules, question, told in questions(game, 1, 150):
        for name in answered(rules, question, told).options:
            assert changes_something(rules, name, question, told), (name, rules, told)


@pytest.mark.parametrize(("game", "count"), [(napoleon, 6), (qk, 12)])
def test_an_answer_lists_the_options_that_would_turn_it_and_no_idle_one(game, count):
    for rules, question, told in questions(game, 2, count):
        if (reply := ask(question, rules, told)).needs:
            continue
        if reply.decision != (standing := answered(rules, question, told)):
            continue  # it needed a suit, and every suit gave the same
        listed = set(reply.options)
        for change in what_would_change(lambda it: ask_under(it, question, told), rules):  # noqa: B023
            assert "“" not in change.explain(), "it is worded as a setting, and not as a rule"
        for option in rules.options():
            values = [getattr(preset, option.name) for preset in game.PRESETS.values()]
            if option.kind in ("flag", "choice"):
                values += [value for value, _ in option.choices]
            answers = (
                under(rules, option.name, it, question, told) for it in set(values) - {option.value}
            )
            if any(it is not None and result(it) != result(standing) for it in answers):
                assert option.name in listed, (option.name, rules, told)
            elif option.name in listed:
                assert changes_something(rules, option.name, question, told), (option, rules, told)
