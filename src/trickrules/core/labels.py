"""Options and their values by the labels that players see, in any language."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from trickrules.core.errors import RulesError, TrickrulesError
from trickrules.core.i18n import LANGUAGES, Translator, say
from trickrules.core.option_types import Numbers, Several
from trickrules.core.parse_words import folded, spellings
from trickrules.core.text import half_width, quoted

if TYPE_CHECKING:
    from trickrules.core.options import GameOptions

_MOST_LISTED = 16
_Meanings = dict[str, list[Any]]


def option_named(rules: GameOptions, label: str) -> str:
    """The option with this label. A remark in brackets may be left out."""
    if folded(label) not in (meanings := _option_labels(rules._game, *rules._kinds())):
        raise rules._no_such_option(label)
    return str(_only(meanings, folded(label)))


@functools.cache
def _option_labels(game: str, *names: str) -> _Meanings:
    voices = list(map(Translator, LANGUAGES))
    return _meanings((it(f"{game}.option.{name}.label"), name) for name in names for it in voices)


def value_named(rules: GameOptions, name: str, value: object) -> object:
    """The value that some labels stand for. Anything else is left for the option's kind to read."""
    kind = rules._kinds()[name]
    texts: Any = value if isinstance(kind, Several) and isinstance(value, list | tuple) else [value]
    if not any(type(text) is str for text in texts) or _is_read(rules, name, value):
        return value
    meanings = _meanings(_labels(rules, name))
    if isinstance(kind, Several) and isinstance(value, list | tuple):
        meant: object = [_meant(meanings, text) for text in texts]
    elif isinstance(kind, Several | Numbers):
        meant = _members(meanings, str(value))
    else:
        meant = _meant(meanings, value)
    is_in_words = not all(half_width(str(text)).isascii() for text in texts)
    if is_in_words and 1 < len(kind.offered()) <= _MOST_LISTED and not _is_read(rules, name, meant):
        raise _no_such_label(rules, name, value)
    return meant


def _members(meanings: _Meanings, text: str) -> object:
    if folded(text) in (folded(Translator(lang)("core.none")) for lang in LANGUAGES):
        return ()
    # A label may have a comma of its own, so the longest is tried first.
    known = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    members = re.findall(f"({known})(?:[,・>]|$)|([^,・>]+)", folded(text))
    if not any(label for label, _ in members):
        return text
    return [_only(meanings, label) if label else other for label, other in members]


def _no_such_label(rules: GameOptions, name: str, value: object) -> RulesError:
    labels = {}
    for voice in map(Translator, LANGUAGES):
        shown = (rules._shown_member(name, it, voice) for it in rules._kinds()[name].offered())
        labels[f"labels.{voice.lang}"] = labels["labels"] = voice.listing(shown)
    option = say(f"{rules._game}.option.{name}.label")
    cause = say("core.error.no_label", option=option, value=quoted(value), **labels)
    return RulesError(cause, options=[name])


def _is_read(rules: GameOptions, name: str, value: object) -> bool:
    try:
        rules._kinds()[name].read(value)
    except TrickrulesError:
        return False
    return True


def _labels(rules: GameOptions, name: str) -> Iterable[tuple[str, Any]]:
    kind = rules._kinds()[name]
    for member in [*kind.offered(), *filter(kind.takes, rules._own_rules())]:
        for lang in LANGUAGES:
            yield rules._shown_member(name, member, Translator(lang)), member
        if isinstance(member, bool):
            yield from ((it, member) for it in spellings("core", "yes" if member else "no"))
        elif isinstance(member, str):
            yield from ((it, member) for it in spellings(rules._game, member))


def _meanings(labels: Iterable[tuple[str, Any]]) -> _Meanings:
    whole: _Meanings = {}
    short: _Meanings = {}
    for label, meaning in labels:
        for table, text in ((whole, folded(label)), (short, folded(label).partition("(")[0])):
            if text and meaning not in table.setdefault(text, []):
                table[text].append(meaning)
    return short | whole


def _meant(meanings: _Meanings, text: object) -> object:
    is_label = isinstance(text, str) and folded(text) in meanings
    return _only(meanings, folded(str(text))) if is_label else text


def _only(meanings: _Meanings, label: str) -> Any:
    if len(meanings[label]) > 1:
        names = ", ".join(map(str, meanings[label]))
        raise RulesError(say("core.error.several_meanings", text=quoted(label), names=names))
    return meanings[label][0]
