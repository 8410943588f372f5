"""Awkward input below the limits: ten times the size may cost at most 15 times as much.

Run it with no arguments, or with words from the names of the cases. Times are CPU time.
"""

import contextlib
import gc
import json
import sys
import time
import tracemalloc
from itertools import count

import trickrules
from trickrules import TrickrulesError, qk
from trickrules.pictures import replay_page

LIMIT = 15
ROUNDS = 3
ENDLESS = qk.STANDARD.replace(stalemate=False, short_deck="forgive", packs=4, penalty="one")
HANDS = "A:(A2457QK)\nB:(3469TJX)\n"
DEAL = "Napoleon: Aki 13♠\nCall: mighty\nDiscards: ♦3 ♣3\n1. ♠9 ♠7 ♠A ♠4 ♠2\n2. ♣4 ♣5 ♣6 ♣A ♣7\n"
_fresh = count()


def accents(n):
    return "a" + "\u0301" * n + "\u0316" * n


def long_fouls(fouls):
    """A game of fouls of 60 cards, each a new number so that no cache has it."""
    state = ENDLESS.start(["23456789" * 8] * 2)
    for _ in range(fouls):
        cards = sorted(state.hands[state.to_act])[:59]
        turn = next(_fresh)
        cards.insert(turn % 58, cards.pop())
        cards.insert(turn // 58 % 58, cards.pop())
        play = "".join(str(card) for card in cards if card is not qk.Card.JOKER) + "9"
        state = state.apply(play if state.judge(play).verdict == "foul" else "pass")
    return state


def repeated_why(times):
    state = long_fouls(1)
    data = json.loads(trickrules.dumps(state.at(0).judge(state.actions[0][1])))
    return json.dumps(data | {"why": data["why"] * times})


def unknown_hands(passes, last):
    actions = '"pass",\n' * passes + f'"{last}"'
    return f'actions = [\n{actions}]\n[rules]\npreset = "qk"\nstalemate = false\n'


def read(text):
    return trickrules.read_records(text)


# What to do, how to make its input from a size, and the smaller size.
CASES = {
    "accents in a record": (read, lambda n: f'rules = "qk"\nfirst = {accents(n)}', 40_000),
    "accents in judge": (qk.STANDARD.deal(1).judge, accents, 40_000),
    "accents in loads": (
        trickrules.loads,
        lambda n: json.dumps({"format": 1, "type": "qk.rules", "rules": {"primes": accents(n)}}),
        40_000,
    ),
    "a ruling with its why repeated, refused": (trickrules.loads, repeated_why, 30),
    "the page of long fouls": (replay_page, long_fouls, 10),
    "unknown hands, sound": (read, lambda n: unknown_hands(n, "pass"), 8_700),
    "unknown hands, a bad last move": (read, lambda n: unknown_hands(n, "22222"), 8_700),
    "lines of # in a 数譜": (read, lambda n: "#\n" * n + HANDS, 9_900),
    "lines of # up to 10 MB": (read, lambda n: "#\n" * n + HANDS, 490_000),
    "lines of # in TOML up to 10 MB": (read, lambda n: "#\n" * n + 'rules = "qk"', 490_000),
    "prose": (read, lambda n: HANDS + "3手目、AはQK(1213)を出して親を取る。\n" * n, 2_000),
    "games": (read, lambda n: (HANDS + "A:57\nA:QK\nB:%\nA:24A#\n") * n, 100),
    "moves with notes": (
        read,
        lambda n: HANDS + "A:57\nA:QK\nB:%\nA:24A#\n" + "B:XJ なら勝ち\n" * n,
        1_000,
    ),
    "sheets": (read, lambda n: "Rules: napoleon-jp\n" + DEAL * n, 50),
    "sheets with no rules": (read, lambda n: DEAL * n, 20),
    "prose above a sheet": (read, lambda n: "えみは強気の宣言で、副官を探す。\n" * n + DEAL, 1_000),
    "prose in a sheet": (read, lambda n: DEAL + "Ben leads the ♠A, and all follow.\n" * n, 1_000),
    "bids in a sheet, refused": (read, lambda n: "Aki: pass\n" * n + DEAL, 1_000),
    "tricks in a sheet, refused": (read, lambda n: DEAL + "♠9 ♠7 ♠A ♠4 ♠2\n" * n, 1_000),
    "decimal digits, given up": (
        read,
        lambda n: "A:(A2457QK)\n" + "A:D,%\nB:1012131110,P\n" * n + "A:9999999",
        20,
    ),
}


def attempt(work, given):
    try:
        work(given)
    except TrickrulesError as error:
        str(error)  # this is when other rules are tried


def seconds(work, make, size):
    times = []
    for _ in range(ROUNDS):
        given = make(size)
        gc.collect()
        start = time.process_time()
        attempt(work, given)
        times.append(time.process_time() - start)
    return min(times)


def megabytes(work, given):
    tracemalloc.start()
    with contextlib.suppress(TrickrulesError):
        work(given)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


if __name__ == "__main__":
    for name, (work, make, size) in CASES.items():
        if all(word in name for word in sys.argv[1:]):
            small, large = seconds(work, make, size), seconds(work, make, 10 * size)
            verdict = "ok" if large <= LIMIT * small else "MISSED"
            memory = f", {megabytes(work, make(10 * size)):.0f} MB" if "10 MB" in name else ""
            print(
                f"{name}: {small:.3f} s, then {large:.3f} s{memory}: {large / small:.1f} {verdict}",
                flush=True,
            )
