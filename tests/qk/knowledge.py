"""What the rules show a seat, for the secrecy suite."""

from trickrules import qk


def twin(state, seat, rng):
    start = state.at(0)
    owners = [owner for owner, hand in enumerate(start.hands) for _ in hand]
    owners += [
        event.seat for event in state.events if isinstance(event, qk.Drew) for _ in event.cards
    ]
    cards = [card for row in (*start.hands, start.deck) for card in row]
    unseen = [at for at in range(len(cards)) if at >= len(owners) or owners[at] != seat]
    if len(unseen) < 2:
        return None
    one, other = rng.sample(unseen, 2)
    cards[one], cards[other] = cards[other], cards[one]
    dealt = iter(cards)
    game = state.rules.start(
        [[next(dealt) for _ in hand] for hand in start.hands], dealt, first=state.first
    )
    for _, action in state.actions:
        game = game.apply(action)
    return game


def check_claims(view, state):
    for known, hand in zip(view.known_cards, state.hands, strict=True):
        assert all(known.count(card) <= hand.count(card) for card in known)
    assert all(seen in (None, card) for seen, card in zip(view.deck, state.deck, strict=True))
