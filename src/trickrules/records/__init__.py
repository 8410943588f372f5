"""Storing and sending: JSON, TOML and 数譜. The public parts are exported by `trickrules` itself."""

__all__: list[str] = []
