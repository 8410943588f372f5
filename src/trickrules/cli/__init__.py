"""The `trickrules` command: it reads arguments, calls the library, and prints."""

__all__: list[str] = []
