"""In QK, how much is going first worth with 7 cards, and with 11?

Usage: python examples/going_first.py [GAMES]
"""

import sys

from trickrules import lab, qk

games = int(sys.argv[1]) if len(sys.argv) > 1 else 200

# The answer may depend on which primes the players know, so ask a panel. Seat 0 always goes first.
panel = lab.panel(qk.STANDARD.replace(hand_size=7), qk.STANDARD, games=games, seed=1)

for bot, comparison in panel.comparisons.items():
    print(f"Between two of {bot}, the first wins")
    print(f"  with  7 cards: {comparison.a.summary['wins_seat_0']}")
    print(f"  with 11 cards: {comparison.b.summary['wins_seat_0']}")
    print(f"  from 7 to 11:  {comparison.differences['wins_seat_0']}")

CONCLUSIONS = {
    "agreed": "Every bot's change has the same sign.",
    "disputed": "The sign depends on the bot, so this says nothing of the rule.",
    "unconfirmed": "Only some bots show a change, so do not take it for an effect of the rule.",
    "none": "No bot shows a change in these games.",
}
print(CONCLUSIONS[panel.verdicts["wins_seat_0"]])
