"""Measure how long a tap takes, and how many bytes an update has.

Run `python benchmarks/apps.py`. B is the unit of `qk_search.py`.
"""

import contextlib
import statistics
import time
from random import Random

from qk_search import as_ratio, baseline, percentile, timed

import trickrules
from trickrules import bots, dumps, qk


def thirty_cards(rules, rng):
    """Return a view with 30 cards, both jokers included, that must lead or beat 1 to 12 cards."""
    plain, size = rules.pack[:-2], rng.choice([0, 0, 0, 0, *range(1, 13)])
    while True:
        cards = rng.sample(plain, len(plain))
        field = qk.Play(cards[:size]) if size else None
        with contextlib.suppress(trickrules.RulesError):  # most rows cannot lie on the field
            hands = [[*cards[12:40], *rules.pack[-2:]], cards[40:]]
            return rules.start(hands, field=field, revolution=rng.random() < 0.25).view(0)


def tap_times(rules, rng):
    for _ in range(200):
        draft = thirty_cards(rules, rng).draft()
        while taps := [tap for tap in draft.taps if tap not in ("draw", "pass")]:
            tap, began = rng.choice(taps), time.process_time()
            draft = draft.add(tap)
            len(draft.taps)  # they are worked out when asked for
            yield time.process_time() - began


def sizes(rules, lang, rng):
    """Yield the bytes of each seat's whole view and of its update, after each action."""
    for seed in range(5):
        match = trickrules.Match(rules).next_deal(seed)
        while not match.state.is_over and match.action_count < 200:
            match = match.apply(bots.heuristic(match.state.view(match.state.to_act), rng))
            for view in map(match.view, range(rules.players)):
                yield [
                    len(dumps(view, lang=lang, since=since).encode())
                    for since in (None, view.action_count - 1)
                ]


def main():
    rng = Random(1)
    for name in ("qk", "qk-semiprime"):
        times = list(tap_times(trickrules.preset(name), rng))
        unit = timed(baseline, 3)
        usual, rare = statistics.median(times) / unit, percentile(times, 99) / unit
        print(f"{name}: B = {unit * 1000:.0f} ms, a tap {as_ratio(usual)}, 99th {as_ratio(rare)}")
    for name in ("napoleon-jp", "napoleon-tw", "qk"):
        for lang in (None, "ja"):
            both = zip(*sizes(trickrules.preset(name), lang, rng), strict=True)
            whole, update = map(statistics.median, both)
            print(f"{name}, lang={lang}: match view {whole:,.0f} bytes, update {update:,.0f} bytes")


if __name__ == "__main__":
    main()
