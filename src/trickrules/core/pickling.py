"""Making pickles name public paths, so that they keep opening when the code moves."""

from collections.abc import Mapping
from typing import Any

import attrs


def publish(package: Mapping[str, Any]) -> None:
    """Make a package the home of each class that it exports. Pass it the package's `globals()`."""
    for name in package["__all__"]:
        kind = package[name]
        if isinstance(kind, type) and not issubclass(kind, Exception):
            kind.__module__ = package["__name__"]
            if getattr(getattr(kind, "__setstate__", None), "__module__", "").startswith("attr"):
                kind.__setstate__ = restore_fields  # type: ignore[attr-defined]


def restore_fields(self: Any, stored: Mapping[str, Any]) -> None:
    """Fill in an unpickled object. A field that is newer than the pickle gets its default."""
    values = {name.lstrip("_"): value for name, value in stored.items()}
    for field in attrs.fields(type(self)):
        value = values.get(field.alias, field.default)
        if callable(field.converter) and type(value) is tuple:  # 0.2.0 had no `CardTuple`
            value = field.converter(value)
        object.__setattr__(self, field.name, value)
    if hasattr(type(self), "_attrs_cached_hash"):
        object.__setattr__(self, "_attrs_cached_hash", None)


def become(blank: object, other: object) -> None:
    """Fill an object that pickle has just made with the contents of one that was built properly."""
    for kind in type(other).__mro__:
        for slot in vars(kind).get("__slots__", ()):
            if slot != "__weakref__":
                object.__setattr__(blank, slot, getattr(other, slot))
