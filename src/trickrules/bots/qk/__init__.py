"""The bots that play QK."""
