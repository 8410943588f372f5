"""What every game is built on. Its public parts are exported by `trickrules` itself."""

__all__: list[str] = []
