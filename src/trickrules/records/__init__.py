"""Storing and sending: JSON, TOML and 数譜. `trickrules` itself exports the public parts."""

__all__: list[str] = []
