"""In QK, how much is going first worth with 7 cards, and with 11?

Usage: python examples/going_first.py [GAMES]
"""

import sys

from trickrules import bots, lab, qk

games = int(sys.argv[1]) if len(sys.argv) > 1 else 60

# The answer depends on how long a prime the players know. Seat 0 always goes first.
for cards in (3, 4):
    player = bots.Planner(max_size=cards)
    sweep = lab.sweep(qk.STANDARD, "hand_size", [7, 11], games=games, seed=1, bots=player)

    print(f"Between players who know primes of up to {cards} cards, the first wins")
    for size, run in zip(sweep.values, sweep.simulations, strict=True):
        print(f"  with {size:>2} cards: {run.summary['wins_seat_0']}")
    print(f"  from 7 to 11:  {sweep.comparisons[0].differences['wins_seat_0']}")
