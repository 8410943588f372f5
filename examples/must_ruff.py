"""A ban of your own, and what it does to the game: whoever cannot follow suit must play a trump.

A ban names the cards that may not be played, without seeing the hand. If it would leave a player
no card, it is skipped: so one who has neither the suit nor a trump may still play anything.

Usage: python examples/must_ruff.py [GAMES]
"""

import sys

from trickrules import lab, napoleon
from trickrules.napoleon import Ban, Card, TrickSoFar


def must_ruff(trick: TrickSoFar) -> list[Card]:
    if trick.asked is None:  # nothing has been led
        return []
    return [card for card in napoleon.JAPANESE.pack if card.suit not in (trick.asked, trick.trump)]


LABEL = {"en": "must ruff", "ja": "マストラフ", "zh-Hant": "缺門必須切牌"}
RUFFING = napoleon.JAPANESE.replace(bans=[Ban("must_ruff", must_ruff, label=LABEL)])

if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    print(RUFFING.judge_play("9D", hand="9D 4H", trick="KC", trump="H").explain(), end="\n\n")
    print(lab.compare(napoleon.JAPANESE, RUFFING, games=games, seed=1, jobs=2, same_contract=True))
