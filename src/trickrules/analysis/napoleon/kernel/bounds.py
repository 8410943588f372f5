"""The tricks that a side is sure of at the start of a trick, which often settle a question.

Whatever relies on the rank of a card adds that card to the frame's `CARE`.
"""

from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.bits import count, top
from trickrules.analysis.napoleon.kernel.layout import Ints


def intact(table: Ints, deal: Ints, left: int, fragile: int) -> int:
    """Return those of these cards that are still special."""
    cards = fragile
    while cards:
        card = top(cards)
        cards ^= 1 << card
        prey = left & table[at.PREY + card] & ~deal[at.HANDS + deal[at.OWNER + card]]
        fitting = left & table[at.FITTING + card] if prey else 0
        for hand in range(at.HANDS, at.HANDS + table[at.PLAYERS]):
            if not deal[hand] & fitting:
                fragile ^= 1 << card
                break
    return fragile


def most_lost(table: Ints, deal: Ints, here: Ints, ours: int, bearable: int) -> int:
    """Bound the points that the other side can take, or give up if it is more than is bearable."""
    left, leader = here[at.LEFT], deal[at.HANDS + here[at.SEAT]] & here[at.LEFT]
    live = left & (here[at.INTACT] | ~table[at.FRAGILE])
    may_cash = leader & ours and table[at.UNRULY] >= 0 and not live & table[at.UNRULY]
    high = ours & table[at.HIGH + here[at.NUMBER]]
    if not (high or may_cash):
        return at.CARDS

    at_stake, cards = left & table[at.POINTS], high & table[at.POINTS] & ~table[at.RANKED]
    while cards:
        if not live & ~ours & table[at.BEATERS + here[at.NUMBER] * at.CARDS + top(cards)]:
            at_stake ^= 1 << top(cards)
        cards ^= 1 << top(cards)
    # Each trick that is lost costs at most one point from each hand.
    hands = range(at.HANDS, at.HANDS + table[at.PLAYERS])
    wanted, lost = count(leader), 0
    while wanted:
        more = lost
        for hand in hands:
            more += count(deal[hand] & at_stake) > count(leader) - wanted
        if more > bearable:
            break
        wanted, lost = wanted - 1, more

    for hand in hands:
        leads, held = deal[hand] & leader, deal[hand] & high
        if (held and count(held) >= wanted) or (may_cash and held | leads):
            sure = sure_tricks(table, here, held, left & ~ours, wanted)
            if sure >= wanted or (may_cash and can_cash(table, deal, here, leads, wanted - sure)):
                return lost
            here[at.CARE] = 0
    return at.CARDS


def sure_tricks(table: Ints, here: Ints, cards: int, theirs: int, wanted: int) -> int:
    """Count the tricks that one hand's trumps and powers must win. A rival can beat only one."""
    beaters, ranked = at.BEATERS + here[at.NUMBER] * at.CARDS, table[at.RANKED]
    powers = theirs & (here[at.INTACT] | ~table[at.FRAGILE])
    held = rivals = sure = 0
    while cards and sure < wanted:
        card = top(cards & ~ranked if cards & ~ranked else cards)
        cards ^= 1 << card
        outranked = 0
        if ranked >> card & 1:
            rivals |= theirs & ranked & table[at.ABOVE + card]
            outranked = theirs & ranked & table[at.SUIT + card] & ~table[at.ABOVE + card]
        rivals |= powers & table[beaters + card]
        held += 1
        if held - count(rivals) > sure:
            sure += 1
            here[at.CARE] |= table[at.ABOVE + card] if outranked else 0
    return sure


def can_cash(table: Ints, deal: Ints, here: Ints, draws_trumps: int, wanted: int) -> bool:
    """Say whether the leader, and then a friend, can lead so many winners that are not trumps."""
    left, trumps = here[at.LEFT], table[at.TRUMP_SUIT]
    leader = deal[at.HANDS + here[at.SEAT]] & left
    ours = left & (deal[at.SIDE] if leader & deal[at.SIDE] else ~deal[at.SIDE])
    drawn = ruffers = cashed = friend = 0
    if draws_trumps and trumps & left & ~ours:
        drawn = cash(table, deal, here, leader & trumps, 0, at.CARDS)
    for hand in range(at.HANDS, at.HANDS + table[at.PLAYERS]):
        if count(deal[hand] & left & trumps) > drawn:
            if not deal[hand] & ours:
                ruffers |= deal[hand]
            elif count(deal[hand] & left & ~trumps) < wanted:
                return False  # this hand would have to ruff a winner
    for suit in range(at.MEMBERS, at.MEMBERS + 4):
        cards = table[suit] & left & ~trumps
        if cards & leader:
            cashed += cash(table, deal, here, cards & leader, ruffers, wanted - cashed)
    for suit in range(at.MEMBERS, at.MEMBERS + 4):
        cards = table[suit] & left & ~trumps
        if cashed < wanted and cards & leader and (ours & ~leader) >> top(cards) & 1:
            owner = deal[at.HANDS + deal[at.OWNER + top(cards)]]
            if not friend and cash(table, deal, here, cards & owner, ruffers, 1):
                friend = owner & left & ~trumps
    for suit in range(at.MEMBERS, at.MEMBERS + 4):
        cashed += cash(table, deal, here, table[suit] & friend, ruffers, wanted - cashed)
    return cashed >= wanted


def cash(table: Ints, deal: Ints, here: Ints, cards: int, ruffers: int, most: int) -> int:
    """Count the tricks in a row that one hand can win by leading its cards of one suit."""
    others = here[at.LEFT] & table[at.SUIT + top(cards)] & ~cards if cards else 0
    if others >= cards or not most:
        return 0
    longest = rounds = 0
    for hand in range(at.HANDS, at.HANDS + table[at.PLAYERS]):
        longest = max(longest, count(deal[hand] & others))
        if deal[hand] & ruffers:
            most = min(most, count(deal[hand] & others))
    while cards and rounds < most and (cards > others or rounds >= longest):
        if rounds < longest:
            here[at.CARE] |= table[at.ABOVE + top(cards)]
        cards ^= 1 << top(cards)
        rounds += 1
    return rounds
