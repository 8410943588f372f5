"""Options and their values by the labels that players see, in any language."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from trickrules.core.errors import RulesError, TrickrulesError
from trickrules.core.kinds import Numbers, Several
from trickrules.core.messages import say
from trickrules.core.text import quoted
from trickrules.core.typed import folded, spellings
from trickrules.core.voice import LANGUAGES, Voice

if TYPE_CHECKING:
    from trickrules.core.options import GameOptions

_Meanings = dict[str, list[Any]]


def option_named(rules: GameOptions, label: str) -> str:
    """The option with this label. A remark in brackets may be left out."""
    labels = (
        (Voice(lang)(f"{rules._game}.option.{name}.label"), name)
        for name in rules._kinds()
        for lang in LANGUAGES
    )
    if folded(label) not in (meanings := _meanings(labels)):
        raise rules._no_such_option(label)
    return str(_only(meanings, folded(label)))


def value_named(rules: GameOptions, name: str, value: object) -> object:
    """The value that some labels stand for. Anything else is left for the option's kind to read."""
    kind = rules._kinds()[name]
    is_list = isinstance(kind, Several) and isinstance(value, list | tuple)
    texts: Any = value if is_list else [value]
    if not any(type(text) is str for text in texts) or _is_read(rules, name, value):
        return value
    meanings = _meanings(_labels(rules, name))
    if is_list:
        return [_meant(meanings, text) for text in texts]
    text = folded(str(value))
    is_none = text in (folded(Voice(lang)("core.none")) for lang in LANGUAGES)
    if is_none and isinstance(kind, Several | Numbers):
        return ()
    if not isinstance(kind, Several):
        return _meant(meanings, value)
    # A label may have a comma of its own, so the longest is tried first.
    known = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    members = re.findall(f"({known})(?:[,・>]|$)|([^,・>]+)", text)
    if not any(label for label, _ in members):
        return value
    return [_only(meanings, label) if label else other for label, other in members]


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
            yield rules._shown_member(name, member, Voice(lang)), member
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
