"""Train a linear policy by REINFORCE, in seat 0 against random taps, and see if it beats them.

Usage: python examples/train_agent.py [DEALS]
"""

import sys

import numpy as np

from trickrules import napoleon, rl

deals = int(sys.argv[1]) if len(sys.argv) > 1 else 400
env = rl.env(napoleon.JAPANESE)
size = env.observation_space("player_0")["observation"].shape[0]
untrained = np.zeros((env.action_space("player_0").n, size))  # picks any open tap alike
rng = np.random.default_rng(1)


def play(weights, seed):
    """Seat 0's score in one deal, and how its weights could make the same taps likelier."""
    env.reset(seed=seed)
    gradient = np.zeros_like(weights)
    while not env.terminations["player_0"]:
        seen, *_ = env.last()
        taps = np.flatnonzero(seen["action_mask"])
        if env.agent_selection != "player_0":
            env.step(rng.choice(taps))
            continue
        likings = weights[taps] @ seen["observation"]
        chances = np.exp(likings - likings.max())
        chances /= chances.sum()
        tap = rng.choice(taps, p=chances)
        gradient[taps] += np.outer((taps == tap) - chances, seen["observation"])
        env.step(tap)
    return env.rewards["player_0"], gradient


weights, usual = untrained.copy(), 0.5
for seed in range(deals):
    score, gradient = play(weights, seed)
    weights += 0.1 * (score - usual) * gradient
    usual += 0.05 * (score - usual)

fresh = range(deals, 2 * deals)
before, after = ([play(each, seed)[0] for seed in fresh] for each in (untrained, weights))
gains = np.subtract(after, before)
margin = 1.96 * gains.std(ddof=1) / np.sqrt(deals)
print(
    f"Random taps win {np.mean(before):.0%} of {deals} new deals, the agent {np.mean(after):.0%}."
)
print(f"The gain is {100 * gains.mean():+.0f} ± {100 * margin:.0f} points, with 95% confidence.")
