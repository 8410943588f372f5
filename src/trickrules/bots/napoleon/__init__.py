"""Bots for Napoleon.

- `strength` asks the engine which cards beat which;
- `contracts` bids, calls and discards, and `cardplay` plays the tricks;
- `heuristic` hands each phase to one of them, and `monte_carlo` looks ahead with it;
- `practice` plays a rule set and, by `fitting`, gains the `experience` that `learner` bids from;
- `expert` is a learner that solves its endings.
"""
