"""One-off questions, and asking them under many rules. `trickrules` exports the public parts."""

__all__: list[str] = []
