"""The bot for QK: `planner` chooses a move, and `odds` guesses whether a play will be beaten."""
