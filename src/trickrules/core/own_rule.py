"""The base of a user's own power, scoring or prime filter."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from attrs import field, frozen

from trickrules.core.errors import RulesError, TrickrulesError
from trickrules.core.text import keyword, quoted
from trickrules.core.voice import language

Labels = tuple[tuple[str, str], ...]


def _labels(label: str | Mapping[str, str] | Labels | None) -> Labels:
    try:
        texts = {"en": label} if isinstance(label, str) else {} if label is None else dict(label)
        if all(isinstance(text, str) and text.strip() for text in texts.values()):
            return tuple(sorted({language(lang): text for lang, text in texts.items()}.items()))
    except (TypeError, ValueError) as error:
        if isinstance(error, TrickrulesError):
            raise RulesError(error._message()) from None
    raise RulesError(f"A label must be a text, or a text for each language, not {quoted(label)}.")


@frozen
class OwnRule:
    """A named function. It is equal by name, and stored by name.

    `label=` is what players read in place of the name: a text, or one for each language, as in
    `{"en": "Lucky seven", "ja": "ラッキー7"}`. A language that is left out gets the English one.
    """

    name: str
    function: Callable[..., Any] = field(eq=False, repr=False)
    label: Labels = field(default=(), converter=_labels, kw_only=True, eq=False, repr=False)

    _built_in: ClassVar[tuple[str, ...]] = ()

    def __attrs_post_init__(self) -> None:
        kind = type(self).__name__
        if not isinstance(self.name, str) or not self.name.isidentifier():
            raise RulesError(
                f"A {kind}'s name is made of letters, digits and _, not {quoted(self.name)}."
            )
        if keyword(self.name) in (*self._built_in, "unset", "none"):
            raise RulesError(f"The name {self.name!r} is built in. Give your {kind} another.")
        if not callable(self.function):
            raise RulesError(f"{kind} {self.name!r} needs a function, not {quoted(self.function)}.")

    def __str__(self) -> str:
        return self.name

    def _label_in(self, lang: str) -> str:
        texts = dict(self.label)
        return texts.get(lang) or texts.get("en") or self.name

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            # An earlier release's pickle has no label.
            return () if name == "label" else object.__getattribute__(self, name)


def labelled(fact: str, value: object) -> dict[str, str]:
    """A fact of a message that may be a user's own rule. His labels are stored beside its name."""
    labels = value.label if isinstance(value, OwnRule) else ()
    return {fact: str(value), **{f"{fact}.{lang}": text for lang, text in labels}}
