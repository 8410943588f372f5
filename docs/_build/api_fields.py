"""Shows the fields of attrs classes in the API reference. Griffe knows only dataclasses."""

from __future__ import annotations

import inspect
import re
import typing

import attrs
import griffe

import trickrules
from trickrules import bots, napoleon, qk

_PUBLIC = {
    f"{kind.__module__}.{kind.__name__}": kind
    for package in (trickrules, napoleon, qk, bots)
    for kind in (getattr(package, name) for name in package.__all__)
    if isinstance(kind, type) and attrs.has(kind)
}
_ATTRIBUTES = re.compile(r"\n\nAttributes:((?:\n    .*)+)")


class Fields(griffe.Extension):
    def on_class_instance(self, *, cls: griffe.Class, **_: object) -> None:
        kind = _PUBLIC.get(cls.path)
        # The options have a page of their own.
        if kind and cls.docstring and not issubclass(kind, trickrules.GameRules):
            cls.docstring.value = _with_fields(kind)


def _with_fields(kind: type) -> str:
    """The docstring, with the attributes that it or a base describes, or else with a signature."""
    docs = [inspect.cleandoc(base.__doc__ or "") for base in kind.__mro__]
    if described := "".join(found for doc in docs for found in _ATTRIBUTES.findall(doc)):
        return f"{_ATTRIBUTES.sub('', docs[0])}\n\nAttributes:{described}"
    types = typing.get_type_hints(kind)
    fields = ", ".join(
        f"{field.name}: {_short(types[field.name])}{_default(field)}"
        for field in attrs.fields(kind)
        if not field.name.startswith("_")
    )
    return f"{docs[0]}\n\n```python\n{kind.__name__}({fields})\n```" if fields else docs[0]


def _short(annotation: object) -> str:
    return re.sub(r"\b(\w+\.)+\b", "", inspect.formatannotation(annotation))


def _default(field: attrs.Attribute) -> str:
    return "" if field.default is attrs.NOTHING else f" = {field.default!r}"
