"""`ClubPlayer` against itself, beside real tournament games: `python benchmarks/club.py`."""

import argparse
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random

import trickrules
from trickrules import qk
from trickrules.bots.qk.club import ClubPlayer

RULES = qk.PRESETS["qk-online"]
GAMES = Path(__file__).resolve().parents[2] / "shared" / "data" / "qk-games"

# What is counted, out of what, and the band that the bot should be in.
ROWS = [
    ("First player wins", "first", "games", "68% ± 6"),
    ("Fouls, of turns", "foul", "turns", "21% ± 4"),
    ("Composites, of legal plays", "qk.composite", "legal", "7% ± 3"),
    ("Seven cards or more, of legal plays", "long", "legal", "21% ± 8"),
    ("Games with a hand of 20 or more", "large", "games", "53% ± 12"),
    ("Revolutions, of legal plays", "qk.revolution", "legal", "some"),
    ("Cuts, of legal plays", "qk.cut", "legal", ""),
    ("Passes, of turns", "pass", "turns", ""),
]


def played(seed: int) -> qk.State:
    state, rng, bot = RULES.deal(seed), Random(seed), ClubPlayer()
    while not state.is_over:
        state = state.apply(bot(state.view(state.to_act), rng))
    return state


def habits(games: Iterable[qk.State]) -> Counter[str]:
    seen: Counter[str] = Counter()
    for game in games:
        state, largest = game.at(0), 0
        for _, action in game.actions:
            seen["turns"] += not isinstance(action, qk.Draw)
            seen["pass"] += isinstance(action, qk.Pass)
            if isinstance(action, qk.Play):
                ruling = state.judge(action)
                seen[ruling.verdict] += 1
                if ruling.verdict == "legal":
                    seen.update([ruling.rule, *["long"] * (len(action.cards) >= 7)])
            state = state.apply(action)
            largest = max(largest, *state.hand_sizes)
        seen.update(games=1, first=int(game.result.winners == (0,)), large=int(largest >= 20))
    return seen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--records", type=Path, default=GAMES, help="a folder of real games")
    given = parser.parse_args()
    columns = {"ClubPlayer": habits(map(played, range(given.seed, given.seed + given.games)))}
    if given.records.is_dir():
        paths = sorted(given.records.iterdir())
        columns["Real games"] = habits(
            trickrules.read_record(it.read_bytes()).state for it in paths
        )
    print(f"{'':40}", *(f"{name:>11}" for name in columns), "  Band")
    for label, part, of, band in ROWS:
        print(f"{label:40}", *(f"{it[part] / it[of]:11.1%}" for it in columns.values()), " ", band)
    print(
        f"{'Turns a game':40}", *(f"{it['turns'] / it['games']:11.1f}" for it in columns.values())
    )


if __name__ == "__main__":
    main()
