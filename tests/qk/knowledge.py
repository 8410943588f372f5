"""What the rules show a seat, for the secrecy suite."""

from collections import Counter

from trickrules import qk


def batches(news):
    """The sweeps among one action's events."""
    for event in news:
        if isinstance(event, qk.Played) and event.play.factors:
            yield event.play.factor_cards
        elif isinstance(event, qk.FieldCleared | qk.Discarded):
            yield event.cards


def traced(state):
    """The game with a number on each card, given afresh whenever it goes under the deck.

    Returns each number's card, who got it, and the numbers as the deal and each shuffle left them.
    """
    now, sweep = state.at(0), state.rules.sweep
    cards = [card for row in (*now.hands, now.deck) for card in row]
    owners = dict(enumerate(owner for owner, hand in enumerate(now.hands) for _ in hand))
    orders, deck = [list(range(len(cards)))], list(range(len(owners), len(cards)))
    for (seat, action), news in zip(state.actions, list(state.events_by_action())[1:], strict=True):
        now = now.apply(action, seat=seat)
        for event in news:
            if isinstance(event, qk.Drew):
                owners |= {deck.pop(0): event.seat for _ in event.cards}
        swept = list(batches(news))
        for done, batch in enumerate(swept, start=1):
            start = 0 if sweep == "shuffled_with_deck" else len(deck)
            deck += range(len(cards), len(cards) + len(batch))
            cards += batch
            if sweep == "shuffled" or done == len(swept):
                left = deck[start:]
                for at in range(start, len(deck)):
                    deck[at] = next(number for number in left if cards[number] == now.deck[at])
                    left.remove(deck[at])
            if sweep != "in_order":
                orders.append(deck[start:])
    return cards, owners, orders


def twin(state, seat, rng):
    """Two cards that the seat has not seen change places, and later shuffles have another key."""
    cards, owners, orders = traced(state)
    shown = range(state.rules.players) if state.rules.open_hands else [seat]
    since = rng.choice([0, rng.randrange(len(orders))])
    unseen = [number for number in orders[since] if owners.get(number, -1) not in shown]
    if len(unseen) < 2:
        return None
    one, other = rng.sample(unseen, 2)
    swap = {one: other, other: one}
    rows = [
        [cards[swap.get(number, number) if at >= since else number] for number in order]
        for at, order in enumerate(orders)
    ]
    dealt = iter(rows[0])
    hands = [[next(dealt) for _ in hand] for hand in state.at(0).hands]
    game = state.rules.start(hands, dealt, first=state.first, shuffles=rows[1:], key="another")
    for by, action in state.actions:
        game = game.apply(action, seat=by)
    return game


def check_claims(view, state):
    for known, hand in zip(view.known_cards, state.hands, strict=True):
        assert Counter(known) <= Counter(hand)
    assert all(seen in (None, card) for seen, card in zip(view.deck, state.deck, strict=True))
    elsewhere = Counter(card for row in (state.deck, *state.hands) for card in row)
    assert Counter(view.unseen) + Counter(filter(None, (*view.deck, *view.hand))) <= elsewhere
    if state.rules.open_hands:
        assert view.known_cards == state.hands
