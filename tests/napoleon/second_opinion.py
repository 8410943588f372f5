"""Comparisons of the engine with the second referee."""

from random import Random

from napoleon import plain_referee as plain

from trickrules import napoleon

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


def table_talk(table):
    """What the questions without a game need to know about the trick in progress."""
    return {"trump": table.trump, "called": table.called, "number": len(table.tricks) + 1}


def table_for(start):
    return plain.Table(start.rules, list(map(texts, start.hands)), texts(start.blind), start.first)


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
    if table.trick and table.phase == "play":
        compare_part_of_a_trick(state, table)
    if table.phase == "over":
        compare_result(state, table)


def compare_verdicts(state, table, tries):
    rules, legal = state.rules, table.legal()
    assert sorted(map(text_of, state.legal_actions())) == sorted(legal)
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
