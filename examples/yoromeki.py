"""Does yoromeki help the allies?

Usage: python examples/yoromeki.py [GAMES]
"""

import sys

from trickrules import lab, napoleon

games = int(sys.argv[1]) if len(sys.argv) > 1 else 500
rules = napoleon.JAPANESE

comparison = lab.compare(
    rules.without_power("yoromeki"), rules, games=games, seed=1, same_contract=True
)
print(comparison)

made = comparison.differences["made"]
print(f"\nWith yoromeki, the share of contracts made changes by {made}.")
if made.excludes_zero and made.value is not None:
    print("It helps the allies." if made.value < 0 else "It helps Napoleon.")
else:
    print("These games cannot tell whom it helps. Play more.")
