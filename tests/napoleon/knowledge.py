"""What the rules show a seat, for the secrecy suite."""

from trickrules import napoleon


def seen_cards(state, seat):
    """The Napoleon cards that the rules show a seat, worked out without asking for a view."""
    rules, start = state.rules, state.at(0)
    seen = set() if seat is None else set(start.hands[seat])
    is_taken = state.phase == "exchange" or state.discards
    passes = next(
        (n for n, (_, each) in enumerate(state.actions) if str(each) != "pass"), len(state.actions)
    )
    is_open = rules.all_pass == "open_blind" and passes >= rules.players * rules.all_pass_rounds
    if is_open or (is_taken and (rules.blind_shown or seat == state.napoleon)):
        seen.update(state.blind)
    is_all_shown = rules.discards_shown == "all" or state.is_over
    for card in state.discards:
        if is_all_shown or (rules.discards_shown == "points" and card.rank in rules.point_ranks):
            seen.add(card)
    return seen | {each.card for _, each in state.actions if isinstance(each, napoleon.Play)}


def twin(state, seat, rng):
    unseen = sorted(set(state.rules.pack) - seen_cards(state, seat))
    if len(unseen) < 2:
        return None
    # The called card is the secret that matters most, so it moves half the time.
    one, other = rng.sample(unseen, 2)
    one = state.called if state.called in unseen and rng.random() < 0.5 else one

    def swap(cards):
        return [{one: other, other: one}.get(card, card) for card in cards]

    other_deal = state.rules.start(map(swap, state.at(0).hands), first=state.first)
    for _, action in state.actions:
        other_deal = other_deal.apply(
            napoleon.Discard(swap(action.cards)) if isinstance(action, napoleon.Discard) else action
        )
    return other_deal if seen_cards(other_deal, seat) == seen_cards(state, seat) else None


def check_claims(view, state):
    assert view.adjutant in (None, state.adjutant)
    assert view.is_alone in (None, state.is_alone)
    assert view.blind in ((), state.blind)
    assert set(view.discards) <= set(state.discards)
