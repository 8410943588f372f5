"""The Python behind the referee page. It changes with the page, so none of it is public."""

__all__: list[str] = []
