"""What the rules show a seat, for the secrecy suite."""

from trickrules import napoleon

ACE = napoleon.Card("AS")


def face_down(state):
    """The cards that lie face down, by seat."""
    trick = state.trick
    if state.is_over or not (trick and state.rules.off_suit_face_down):
        return {}
    suitless = state.called if "called" in state.rules.free_cards else None
    demanded = state.called if trick.order == "demand" else None
    found = {}
    is_open = state.at(1 - len(trick.cards) or len(state.actions)).trick.asked is None
    for seat, card in zip(trick.seats[1:], trick.cards[1:], strict=True):
        if not is_open and card.suit not in (None, trick.asked) and card is not demanded:
            found[seat] = card
        is_open &= card.suit is None or card is suitless
    return found


def seen_cards(state, seat):
    """The Napoleon cards that the rules show a seat, worked out without asking for a view."""
    rules, start, result = state.rules, state.at(0), state.result
    seen = set() if seat is None else set(start.hands[seat])
    has_resigned = result and result.resigned is not None
    is_taken = state.discards or (state.at(-1) if has_resigned else state).phase == "exchange"
    passes = next(
        (n for n, (_, each) in enumerate(state.actions) if str(each) != "pass"), len(state.actions)
    )
    all_passed = passes >= rules.players * rules.all_pass_rounds
    is_open = rules.all_pass == "open_blind" and all_passed
    if rules.all_pass == "mighty" and all_passed:
        seen.update({ACE} & set(rules.pack))
    if is_open or rules.blind_open or (is_taken and (rules.blind_shown or seat == state.napoleon)):
        seen.update(state.blind)
    played = {each.card for _, each in state.actions if isinstance(each, napoleon.Play)}
    is_played_out = len(played) == rules.players * rules.cards_per_hand
    is_all_shown = rules.discards_shown == "all" or is_played_out
    if result and result.won is not None and not has_resigned and rules.discards_shown == "none":
        is_all_shown |= rules.discarded_points in ("napoleon", "first_trick")  # at a stop
    shows_points = rules.discards_shown == "points" or (has_resigned and result.won is not None)
    for card in state.discards:
        if is_all_shown or (shows_points and card.rank in rules.point_ranks):
            seen.add(card)
    if result and result.rule == "napoleon.misdeal":
        seen.update(start.hands[state.actions[-1][0]])
    return seen | played - set(face_down(state).values())


def shown(state, seat):
    """All that the rules let a seat learn. The end of a deal shows the sides."""
    is_announced = state.rules.stop_when_decided == "announced"
    has_sides = state.result and state.result.won is not None
    return seen_cards(state, seat), is_announced and state.is_over, has_sides and state.adjutant


def twin(state, seat, rng):
    unseen = sorted(set(state.rules.pack) - seen_cards(state, seat))
    if len(unseen) < 2:
        return None
    # The called card and a face-down one are the secrets that matter most, so they move often.
    one, other = rng.sample(unseen, 2)
    secrets = [card for card in (state.called, *face_down(state).values()) if card in unseen]
    one = rng.choice(secrets) if secrets and rng.random() < 0.6 else one

    def swap(cards):
        return [{one: other, other: one}.get(card, card) for card in cards]

    def swapped(action):
        if isinstance(action, napoleon.Discard):
            return napoleon.Discard(swap(action.cards))
        is_moved = isinstance(action, napoleon.Play) and action.card in (one, other)
        return napoleon.Play(*swap([action.card])) if is_moved else action

    other_deal = state.rules.start(map(swap, state.at(0).hands), first=state.first)
    for by, action in state.actions:
        other_deal = other_deal.apply(swapped(action), seat=by)
    return other_deal if shown(other_deal, seat) == shown(state, seat) else None


def check_claims(view, state):
    assert view.adjutant in (None, state.adjutant)
    assert view.is_alone in (None, state.is_alone)
    assert view.blind in ((), state.blind)
    assert set(view.discards) <= set(state.discards)
    assert view.decided in (None, state.decided)
    seen = seen_cards(state, view.seat)
    # Once Napoleon has discarded, a card that he was seen to have may be in either of two places.
    was_his = {*view.blind, ACE} if state.discards else set()
    never_seen = set(state.rules.pack) - seen
    assert never_seen <= set(view.unseen) <= never_seen | was_his
