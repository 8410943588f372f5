"""The engine against a second referee, at every step of random deals."""

from collections import Counter
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from napoleon import plain_referee as plain
from setups import random_rules, some

from trickrules import napoleon
from trickrules.testing import napoleon_rules
from trickrules.testing.games import any_action

POWERS = list(map(str, napoleon.BuiltInPower))
LIVELY = ["AS", "QH", "KH", "JS", "JC", "JH", "JD", "3C", "3S", "3H", "5S", "2S", "2C", "2H"]
LIVELY += ["AC", "AD", "AH"]
EVERY_CARD = list(map(str, napoleon.TAIWANESE.pack))


def must_ruff(trick):
    suits = (trick.asked, trick.trump)
    return [card for card in EVERY_CARD if trick.asked and card[1] not in suits]


def whim(trick):
    """Half of the pack, chosen by all that a ban is told."""
    told = [*trick.cards, *trick.seats, trick.to_act, trick.trump, trick.asked, trick.number]
    rng = Random(" ".join(texts([*told, trick.called, trick.napoleon])))
    return rng.sample(EVERY_CARD, len(EVERY_CARD) // 2)


BANS = [napoleon.Ban("must_ruff", must_ruff), napoleon.Ban("whim", whim)]


def texts(things):
    return [str(thing) for thing in things]


def text_of(action):
    if isinstance(action, napoleon.Discard):
        return "discard " + " ".join(sorted(texts(action.cards)))
    return str(action)


def crowded(rng):
    """A small pack in which the special cards keep meeting."""
    players, jokers, size = rng.choice([4, 4, 5, 6, 7]), rng.randint(0, 2), rng.randint(1, 5)
    cards = texts(napoleon.JAPANESE.pack)
    favoured = LIVELY if rng.random() < 0.7 else [card for card in cards if card[1] == "S"]
    cards.sort(key=lambda card: rng.random() - 0.8 * (card in favoured))
    suits = some(rng, "CDHSN", rng.choice([0, 0.7, 1]))
    return {
        "players": players,
        "jokers": jokers,
        "removed_cards": cards[players * size + rng.randint(0, 3) - jokers :],
        "hand_size": rng.choice([size, size, None]),
        "point_ranks": rng.choice(["AKQJT", "AKQJ", "A", "AKQJT98765432"]),
        "max_bid": rng.choice([None, None, 3, 9]),
        "bid_suits": suits,
        "forced_bid": str(rng.randint(1, 3)) + rng.choice(suits or [""]),
        "joker_summons": rng.choices(["3C", "3S", "trump 3", "trump 5"], k=rng.choice([1, 2, 2])),
        "first_trick_off": some(rng, [*POWERS, "trump"], 0.2),
        "last_trick_off": some(rng, [*POWERS, "trump"], 0.2),
        "bans": some(rng, BANS, 0.15),
        "misdeal": rng.choice([None, None, 0, 1]),
        "stop_when_decided": rng.choice(["never", "never", "announced", "public"]),
    }


def crowded_rules(rng):
    return random_rules(napoleon.JAPANESE, rng, crowded)


def pick(rng, legal, passiveness):
    """A legal action, with more passes, low bids, orders and called jokers than chance gives."""
    if "pass" in legal:
        return "pass" if rng.random() < passiveness else rng.choice(legal[:8] + legal[-1:])
    words = ("summon", "demand", "trump", "call BJ", "call LJ", "call 3")
    rare = [action for action in legal if any(word in action for word in words)]
    return rng.choice(rare if rare and rng.random() < 0.4 else legal)


def table_talk(table):
    """What the questions without a game need to know about the trick in progress."""
    return {"trump": table.trump, "called": table.called, "number": len(table.tricks) + 1}


def compare_position(state, table):
    assert (state.phase, state.to_act) == (table.phase, table.to_act)
    assert [sorted(texts(hand)) for hand in state.hands] == [sorted(h) for h in table.hands]
    assert (state.napoleon, state.contract) == (table.napoleon, table.contract)
    assert (str(state.trump), str(state.called)) == (str(table.trump), str(table.called))
    assert sorted(texts(state.discards or ())) == sorted(table.discards)
    assert [(trick.winner, texts(trick.cards), str(trick.card)) for trick in state.tricks] == [
        (trick["winner"], trick["cards"], trick["best"]) for trick in table.tricks
    ]
    if table.phase == "play":
        assert (state.adjutant, state.is_alone) == (table.adjutant, table.adjutant is None)
    for view in map(state.view, [None, *table.seats]) if table.phase == "play" else ():
        assert view.adjutant in (None, table.adjutant)
        assert view.is_alone in (None, table.adjutant is None)
        seen = [
            it if it not in table.face_down or by == view.seat else "None" for by, it in table.trick
        ]
        assert texts(view.trick.cards if view.trick else []) == seen
    for seat in table.seats if table.phase == "auction" else ():
        assert texts(state.legal_actions(seat=seat)) == table.legal(seat)
        assert texts(state.view(seat).legal_actions()) == table.legal(seat)
        for word in ["pass", "misdeal", *table.legal()[1:2]]:
            assert (state.judge(word, seat=seat).verdict == "legal") == (word in table.legal(seat))


def compare_verdicts(state, table, legal, rng):
    """Returns how many actions were judged."""
    rules = state.rules
    assert sorted(map(text_of, state.legal_actions())) == sorted(legal)
    tries = [any_action(state, rng) for _ in range(3)] + [rules.parse_action(rng.choice(legal))]
    for action in tries:
        verdict = "legal" if text_of(action) in legal else "illegal"
        assert state.judge(action).verdict == verdict, action
        assert state.view(table.to_act).judge(action).verdict == verdict, action
        is_word = isinstance(action, napoleon.Bid | napoleon.Pass)
        if table.phase == "auction" and is_word and rules.bid_order == "turns":
            so_far = [earlier for _, earlier in state.actions]
            assert rules.judge_bid(action, after=so_far).verdict == verdict, action
        # A question has places, not seats, so a ban that looks at seats may answer otherwise.
        if (
            table.phase == "play"
            and isinstance(action, napoleon.Play)
            and BANS[1] not in rules.bans
        ):
            lead = state.actions[-len(table.trick)][1] if table.trick else None
            ruling = rules.judge_play(
                action,
                hand=table.hands[table.to_act],
                trick=[card for _, card in table.trick],
                asked=lead and lead.suit,
                order=lead and lead.order,
                played=[card for trick in table.tricks for card in trick["cards"]],
                by_napoleon=(table.trick[0][0] if lead else table.to_act) == table.napoleon,
                **table_talk(table),
            )
            assert ruling.verdict == verdict, action
            compare_reading(ruling, table, str(action.card))
    return len(tries)


def compare_reading(ruling, table, card):
    """That mighty and the left jack keep their printed suits is marked just where it decides."""
    rules, hand = table.rules, table.hands[table.to_act]
    # The opening bans have readings of their own.
    is_opening = not table.tricks and (rules.opening_lead_bans or rules.opening_follow_bans)
    if ruling.rule == "napoleon.follow_suit" and not (ruling.options or is_opening) and table.asked:
        printed = plain.follows(rules, hand, table.trump, table.called, table.asked, table.wanted)
        otherwise = plain.follows_by_power(rules, hand, table.trump, table.called, table.asked)
        assert ruling.is_reading == ((card in printed) != (card in otherwise)), (card, hand)


def compare_part_of_a_trick(state, table):
    cards, talk = [card for _, card in table.trick], table_talk(table)
    best, _ = plain.best_card(state.rules, cards, asked=table.asked, **talk)
    lead = state.actions[-len(cards)][1]
    assert (str(state.trick.card), state.trick.asked) == (best, table.asked)
    assert state.rules.resolve_trick(cards, asked=lead.suit, **talk).winner == cards.index(best)


def compare_result(state, table):
    result, side = state.result, [table.napoleon, table.adjutant]
    assert (list(result.winners), list(result.scores)) == (table.winners, table.scores)
    assert (result.points, result.resigned) == (table.points, table.resigned)
    if table.points is None:
        assert result.napoleon is None
        return
    assert (result.napoleon, result.adjutant) == (table.napoleon, table.adjutant)
    if any(table.hands):
        return
    ours = [card for trick in table.tricks if trick["winner"] in side for card in trick["cards"]]
    facts = {
        "bid": "".join(map(str, table.bid)),
        "changed_trump": table.changed_trump,
        "discards": table.discards,
        "alone": table.adjutant is None,
    }
    taken = plain.count_points(state.rules, ours)
    for settlement in [
        state.rules.settle(points=table.points, **facts),
        state.rules.settle(taken=taken, won_first_trick=table.tricks[0]["winner"] in side, **facts),
    ]:
        assert (settlement.contract, settlement.points) == (table.contract, table.points)
        assert settlement.won == (table.napoleon in table.winners)
        assert settlement.scores["napoleon"] == table.scores[table.napoleon]


def corners(table, legal):
    """Names for the rare things about this decision, so that we know they were reached."""
    rules, hand = table.rules, table.hands[table.to_act]
    if table.trick and table.wanted in hand:
        yield "demand answered" if table.wanted == table.called else "summon answered"
    opening = table.phase == "play" and not table.gone
    if opening and "spades" in rules.opening_lead_bans and "play AS" in legal:
        yield "bans lifted"
    if table.phase == "exchange" and rules.discarded_points == "forbidden":
        yield "forbidden discards"
    if opening:
        yield "called joker" if table.called in plain.JOKERS else "called card"
        yield "blind" if table.blind else "no blind"
    if table.face_down:
        yield "face down"
    if table.trick and table.asked is None:
        yield "no suit yet"
    if table.blind_is_open:
        yield "open blind"


def compare_deal(rules, seed):
    """Plays one deal before both referees, and returns a count of what came up in it."""
    rng, seen = Random(seed), Counter()
    state = rules.deal(seed, first=rng.randrange(rules.players))
    table = plain.Table(rules, list(map(texts, state.hands)), texts(state.blind), state.first)
    assert {len(hand) for hand in table.hands} == {plain.hand_size(rules)}
    assert sorted(texts(rules.pack)) == sorted(plain.pack(rules))
    passiveness = rng.choice([0.5, 0.7, 0.9])
    while legal := table.legal():
        seen.update(["decisions", *corners(table, legal)])
        seen["verdicts"] += compare_verdicts(state, table, legal, rng)
        seat = rng.choice(table.seats)
        if rng.random() < 0.01:
            action = "resign"
        else:
            seat = seat if rng.random() < 0.4 and table.legal(seat) else table.to_act
            action = pick(rng, table.legal(seat), passiveness)
        seen.update([action] * (action in ("resign", "misdeal")))
        seen["out of turn"] += seat != table.to_act and action != "resign"
        state = state.apply(action, seat=seat)
        table.do(action, seat)
        compare_position(state, table)
        if table.trick and table.phase == "play":
            compare_part_of_a_trick(state, table)
    compare_result(state, table)
    seen.update(trick["why"] for trick in table.tricks)
    seen["all points"] += table.points == rules.total_points
    seen["stopped"] += bool(table.tricks and any(table.hands) and table.resigned is None)
    seen["passed out"] += table.napoleon is None
    return seen


@settings(max_examples=25)
@given(napoleon_rules().filter(lambda rules: rules.blind_size <= 4), st.integers(0, 2**32))
def test_the_referees_agree_on_full_packs(rules, seed):
    compare_deal(rules, seed)


def test_the_referees_agree_in_the_rare_corners():
    wanted = {"demand answered", "summon answered", "bans lifted", "forbidden discards", *POWERS}
    wanted |= {"called joker", "no blind", "open blind", "all points", "passed out", "suitless"}
    wanted |= {"face down", "no suit yet", "resign", "misdeal", "out of turn", "stopped"}
    seen = Counter()
    for seed in range(1000):
        seen += compare_deal(crowded_rules(Random(seed)), seed)
        if seed >= 150 and wanted <= set(seen):
            break
    assert wanted <= set(seen)
