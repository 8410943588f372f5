"""Play any of the games in a terminal, against bots.

    python examples/terminal_game.py napoleon-tw --lang zh-Hant

Type an action such as `bid 13H` or `QK`, `?` for some legal ones, or Enter to let a bot choose.
The program knows no rule, and shows nothing but your view.
"""

import argparse
import itertools
from random import Random

import trickrules
from trickrules import bots

YOU = 0


def your_move(view, rng, lang):
    """Ask until the answer is an action that the rules accept. In QK, that includes a foul."""
    while True:
        print("Your hand:", *view.hand)
        answer = input(f"{view.phase}> ").strip()
        if not answer:
            return bots.heuristic(view, rng)
        try:
            if answer == "?":
                print(*itertools.islice(view.legal_actions(), 20), sep=", ")
            elif (ruling := view.judge(answer)).verdict == "illegal":
                print(ruling.explain(lang))
            else:
                return answer
        except trickrules.TrickrulesError as error:
            print(error)


def play(rules, opponent, seed, lang):
    state, rng, told = rules.deal(seed), Random(seed), 0
    while True:
        events = state.view(YOU).events
        for event in events[told:]:
            print(event.explain(lang))
        told = len(events)
        if state.is_over:
            return
        view = state.view(state.to_act)
        state = state.apply(your_move(view, rng, lang) if view.seat == YOU else opponent(view, rng))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=f"Play as seat {YOU}, against bots.")
    parser.add_argument("preset", choices=trickrules.PRESETS)
    parser.add_argument("--against", choices=["heuristic", "random"], default="heuristic")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--lang", choices=["en", "ja", "zh-Hant"], default="en")
    given = parser.parse_args()
    try:
        play(trickrules.preset(given.preset), getattr(bots, given.against), given.seed, given.lang)
    except (EOFError, KeyboardInterrupt):
        print("\nLeft the table.")
