"""The deck as it really lies. The deal decides every shuffle."""

from trickrules.core.dealing import Deal, shuffled
from trickrules.qk.cards import Row
from trickrules.qk.options import Options, Sweep


def after_sweep(rules: Options, deal: Deal, deck: Row, batch: Row, sweeps: int) -> Row:
    """The deck once a batch has gone under it. `sweeps` is how many went before."""
    if rules.sweep is Sweep.IN_ORDER:
        return deck + batch
    kept, cards = (deck, batch) if rules.sweep is Sweep.SHUFFLED else ((), deck + batch)
    if sweeps < len(deal.shuffles) and sorted(deal.shuffles[sweeps]) == sorted(cards):
        return kept + deal.shuffles[sweeps]
    return kept + tuple(shuffled(cards, f"{deal.key}:{sweeps}"))
