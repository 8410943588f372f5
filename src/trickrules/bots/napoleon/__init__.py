"""The bots for Napoleon."""
