"""Finding plays. A search finds numbers first, in order, and then the cards that spell them.

- `query` checks what was asked and limits the work.
- `stock` packs a set of cards into one integer.
- `numbers` walks through the numbers that cards spell, and turns a number back into cards.
- `composites` finds plays with factor cards.
- `finder` puts all kinds of play in one order, and finds deliberate fouls.
- `splits` divides a hand into parts that can be played.
"""

from trickrules.qk.search.finder import fouls, plays
from trickrules.qk.search.query import Filters, Search
from trickrules.qk.search.splits import ways_out

__all__ = ["Filters", "Search", "fouls", "plays", "ways_out"]
