"""TOML for people: house rules, and the records of games and matches."""
