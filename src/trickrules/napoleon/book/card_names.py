"""Which card a name such as マイティ or 正J stands for."""

from collections.abc import Sequence

from trickrules.napoleon.book import trumps
from trickrules.napoleon.cards import BIG_JOKER, LITTLE_JOKER, SUITS, Card, Naming, Suit
from trickrules.napoleon.options import Options


def naming(rules: Options, trump: Suit | None = None, called: Card | None = None) -> Naming:
    """While the trump is open, a name stands for every card that some trump would make it."""

    def cards(name: str) -> Sequence[Card]:
        if name == "joker":
            return (BIG_JOKER, LITTLE_JOKER)[: rules.jokers or 1]
        named = (_under(rules, suit, called)[name] for suit in ([trump] if trump else SUITS))
        return sorted({card for card in named if card})

    return cards


def _under(rules: Options, trump: Suit, called: Card | None) -> dict[str, Card | None]:
    right, left = trumps.jacks(trump)
    mighty = trumps.mighty(rules, trump)
    return {"mighty": mighty, "right_jack": right, "left_jack": left, "called": called}
