"""Finding plays.

A search finds numbers first, in order, and only then the cards that spell each of them:

- `query` checks what was asked, and `steps` limits the work;
- `stock` holds cards, `numbers` walks through what they spell, and `sieve` prunes that for primes;
- `spelling` turns a number back into rows of cards;
- `composites` works from both sides: `factoring` splits a number and `towers` lays out its factors,
  while `products` multiplies what the cards can make;
- `finder` puts all kinds of play in one order;
- `splits` divides a hand into `parts` that can be played, or that `lists` finds from known numbers;
- `fouls` finds plays that fail on purpose.
"""

from trickrules.qk.search.finder import fouls, plays
from trickrules.qk.search.query import KINDS, Filters
from trickrules.qk.search.splits import ways_out

__all__ = ["KINDS", "Filters", "fouls", "plays", "ways_out"]
