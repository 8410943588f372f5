"""Options and their values by the labels that players see, in any language."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from trickrules.core.errors import RulesError
from trickrules.core.i18n import LANGUAGES, Translator, say
from trickrules.core.option_types import NamedRule, Numbers, OptionType, Several
from trickrules.core.parse_words import folded, spellings
from trickrules.core.text import half_width, keyword, quoted

if TYPE_CHECKING:
    from trickrules.core.options import Settings

_MOST_LISTED = 20
_Meanings = dict[str, list[Any]]


def option_named(settings: Settings[Any], label: str) -> str:
    """Turn an option's name or label into its name. A remark in brackets may be left out."""
    if keyword(label) in settings.types:
        return keyword(label)
    return str(_meant(_option_labels(settings.game, *settings.types), label))


@functools.cache
def _option_labels(game: str, *names: str) -> _Meanings:
    return _meanings((label, name) for name in names for label in option_words(game, name))


def option_words(game: str, name: str) -> list[str]:
    """List what players call an option, in every language."""
    labels = (Translator(lang)(f"{game}.option.{name}.label") for lang in LANGUAGES)
    return [*labels, *spellings(game, f"option.{name}")]


def value_named(settings: Settings[Any], name: str, value: object, own: list[NamedRule]) -> object:
    """Return the value that labels, or the names of the user's own rules, stand for.

    A name comes before a label. Anything else is left for the option to read.
    """
    kind = settings.types[name]
    named = {keyword(rule.name): rule for rule in own if kind.takes(rule)}
    by_name = _with_own_rules(kind, value, named)
    is_list = isinstance(kind, Several) and isinstance(value, list | tuple)
    texts: Any = by_name if is_list else [value]
    if not any(type(text) is str for text in texts) or kind.accepts(by_name):
        return by_name

    meanings = _meanings(member_words(settings, name)) | {folded(it): [named[it]] for it in named}
    if isinstance(kind, Several | Numbers) and folded(str(value)) in _empty(settings, name):
        return ()
    if is_list:
        meant: object = [_meant(meanings, text) for text in texts]
    elif isinstance(kind, Several | Numbers):
        meant = _members(meanings, str(value))
    else:
        meant = _meant(meanings, value)
    is_in_words = not all(half_width(str(text)).isascii() for text in texts)
    if is_in_words and 1 < len(kind.offered()) <= _MOST_LISTED and not kind.accepts(meant):
        raise _no_such_label(settings, name, value)
    return meant


def _with_own_rules(kind: OptionType, value: object, named: dict[str, NamedRule]) -> object:
    if named and isinstance(kind, Several) and isinstance(value, str | list | tuple):
        return [_with_own_rules(kind.member, member, named) for member in kind.split(value)]
    return named.get(keyword(value), value) if named and isinstance(value, str) else value


def _empty(settings: Settings[Any], name: str) -> set[str]:
    """Return the words for an empty list."""
    keys = ("core.none", f"{settings.game}.option.{name}.values.none")
    return {folded(tr(key)) for tr in map(Translator, LANGUAGES) for key in keys if tr.has(key)}


def _members(meanings: _Meanings, text: str) -> object:
    # A label may have a space or a comma of its own, so the longest is tried first.
    known = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    members = re.findall(f"({known})(?:[,・>]|$)|([^,・>]+)", folded(text))
    if not any(label for label, _ in members):
        return text
    return [_meant(meanings, label or other) for label, other in members]


def _no_such_label(settings: Settings[Any], name: str, value: object) -> RulesError:
    labels = {}
    for tr in map(Translator, LANGUAGES):
        shown = (settings.member_label(name, it, tr) for it in settings.types[name].offered())
        labels[f"labels.{tr.lang}"] = labels["labels"] = tr.listing(shown)
    option = say(f"{settings.game}.option.{name}.label")
    cause = say("core.error.no_label", option=option, value=quoted(value), **labels)
    return RulesError(cause, options=[name])


def member_words(settings: Settings[Any], name: str) -> Iterable[tuple[str, Any]]:
    """Yield what players call each value of an option, in every language, with that value."""
    kind = settings.types[name]
    for member in [*kind.offered(), *filter(kind.takes, settings.named_rules())]:
        for lang in LANGUAGES:
            yield settings.member_label(name, member, Translator(lang)), member
        if isinstance(member, bool):
            yield from ((it, member) for it in spellings("core", "yes" if member else "no"))
        else:
            word = f"unset.{name}" if member is None else str(member)
            yield from ((it, member) for it in spellings(settings.game, word))


def _meanings(labels: Iterable[tuple[str, Any]]) -> _Meanings:
    whole: _Meanings = {}
    short: _Meanings = {}
    for label, meaning in labels:
        for table, text in ((whole, folded(label)), (short, folded(label).partition("(")[0])):
            if text and meaning not in table.setdefault(text, []):
                table[text].append(meaning)
    return short | whole


def _meant(meanings: _Meanings, text: object) -> object:
    """Return what a label means. Anything else comes back as it is."""
    if not isinstance(text, str) or (label := folded(text)) not in meanings:
        return text
    if len(meanings[label]) > 1:
        names = ", ".join(map(str, meanings[label]))
        raise RulesError(say("core.error.several_meanings", text=quoted(label), names=names))
    return meanings[label][0]
