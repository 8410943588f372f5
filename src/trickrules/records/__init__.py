"""Storing and sending games: JSON, TOML, sheets and 数譜. `trickrules` exports the public parts."""

__all__: list[str] = []
