"""Several deals as one match. `trickrules` itself exports the public parts."""

__all__: list[str] = []
