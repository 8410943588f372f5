"""What a table does for a seat that runs out of time. It looks at that seat's cards alone."""

from collections.abc import Sequence

from trickrules.napoleon.actions import PASS, Action, Call, Discard, NameTrump, Play
from trickrules.napoleon.book import powers
from trickrules.napoleon.book.special_cards import special_cards
from trickrules.napoleon.cards import PRINTED, RANKS, Card, CardSet, Suit
from trickrules.napoleon.engine.exchanges import Exchanges
from trickrules.napoleon.engine.table import Table


def default_action(table: Table, own: CardSet, choices: Sequence[Action]) -> Action:
    """A pass; the longest suit; the best card that he lacks; or else the cheapest cards."""
    rules, setup = table.rules, table.setup
    if table.napoleon is None:
        return PASS
    if setup.trump is None:
        namings = (it for it in choices if isinstance(it, NameTrump))
        return max(namings, key=lambda it: (own & PRINTED[it.suit]).bit_count())

    special = special_cards(rules, setup.trump, setup.called)
    claims = [claim for _, _, claim in powers.rows(special, Suit.SPADES, frozenset())]
    # Cards that win without company, weakest first.
    strong = [
        claim.card for claim in reversed(claims) if not claim.beside and claim.power != "same_two"
    ]

    def worth(card: Card) -> tuple[int, bool, bool, int]:
        power = strong.index(card) if card in strong else -1
        is_point = bool(card._bit & rules._point_mask)
        return power, card.suit is setup.trump, is_point, RANKS.find(card.rank or "2")

    if isinstance(choices, Exchanges):
        return Discard((*choices.must, *sorted(choices.may, key=worth)[: choices.choose]))
    if calls := [it for it in choices if isinstance(it, Call)]:
        return max(calls, key=lambda it: (not it.card._bit & own, worth(it.card)))
    plays = (it for it in choices if isinstance(it, Play) and not it.order)
    return min(plays, key=lambda it: worth(it.card))
