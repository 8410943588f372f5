"""Options as people meet them: in a form, and on the sheet that a table agrees on."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

from attrs import frozen

from trickrules.core.i18n import Translator
from trickrules.core.labels import member_words, option_words
from trickrules.core.option_types import Control

if TYPE_CHECKING:
    from trickrules.core.options import GameOptions

Value = bool | int | str | tuple[bool | int | str, ...] | None

_COMMON = {
    "napoleon": "players jokers min_bid discarded_points ranking all_points scoring",
    "qk": "players hand_size composites cut_number revolution_number penalty short_deck",
}
_SWITCHES = {"ranking": ("yoromeki", "same_two", "right_jack", "left_jack", "called")}


@frozen(kw_only=True)
class Option:
    """One option of some rules, in one language. Every value is plain data that `replace` takes.

    Attributes:
        name: What `replace` and files call it.
        label: Its name for players.
        help: What it means, in a sentence or two.
        kind: The control for it: a `flag`, a `count`, one `choice`, a `text`, a `set` of choices,
            a `list` of choices whose order matters, or a list of whole `numbers`.
        choices: `(value, label)` pairs. Those of a `set` or `list` are its possible members.
            Where an option may be unset, the first has the value `None`.
        minimum: The least `count`, or `None` for another kind.
        maximum: The greatest `count`, or `None` for another kind.
        value: Its value under these rules.
        text: What that value comes to, in words.
        default: Its value in the game's first preset, and in a stored game that leaves it out.
        is_reading: Whether the value is our own reading of a point that the sources leave open.
        is_idle: Whether it has nothing to act on as things stand, like a free joker in a pack
            without one. A sheet leaves it out, and a form might dim it.
        group: The heading under which a form shows it, such as "The auction".
        is_common: Whether tables often differ in it, so that a form might show it first.
        keywords: What players might search for it by, in every language.
        switches: The members of a list that tables often switch on or off, such as same two.
            Each is `(member, label, keywords)`.
    """

    name: str
    label: str
    help: str
    kind: Control
    choices: tuple[tuple[Value, str], ...]
    minimum: int | None
    maximum: int | None
    value: Value
    text: str
    default: Value
    is_reading: bool
    is_idle: bool
    group: str = ""
    is_common: bool = False
    keywords: tuple[str, ...] = ()
    switches: tuple[tuple[str, str, tuple[str, ...]], ...] = ()


def described(rules: GameOptions, name: str, tr: Translator) -> Option:
    settings, game = rules.settings, rules.game
    kind, default, *_ = settings.declared[name]
    control, minimum, maximum = kind.control()

    def plain(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(plain, value))
        return None if value is None else kind.plain(value)

    # A user's own rule takes the place of a ready-made one of the same name.
    offered = {str(it): it for it in [*kind.offered(), *filter(kind.takes, settings.named_rules())]}
    words = _value_words(next(iter(settings.presets.values())), name)
    switches = _SWITCHES.get(name, ())
    return Option(
        name=name,
        label=tr(f"{game}.option.{name}.label"),
        help=tr(f"{game}.option.{name}.help"),
        kind=control,
        choices=tuple((plain(it), settings.member_label(name, it, tr)) for it in offered.values()),
        minimum=minimum,
        maximum=maximum,
        value=plain(getattr(rules, name)),
        text=settings.effect_label(name, tr),
        default=plain(default),
        is_reading=name in settings.readings,
        is_idle=settings.is_unused(name),
        group=_group(rules, name, tr),
        is_common=name in _COMMON[game].split(),
        keywords=tuple(dict.fromkeys([name, *option_words(game, name), *sum(words.values(), ())])),
        switches=tuple((it, settings.member_label(name, it, tr), words[it]) for it in switches),
    )


def _group(rules: GameOptions, name: str, tr: Translator) -> str:
    """The catalogues give each heading under the name of the first option that it covers."""
    names = list(rules.settings.types)
    keys = (f"{rules.game}.group.{it}" for it in names[names.index(name) :: -1])
    return tr(next(filter(tr.has, keys)))


@functools.cache
def _value_words(preset: Any, name: str) -> dict[str, tuple[str, ...]]:
    """Return the words for each value that has a name. Nobody searches for "yes", or a card."""
    words: dict[str, tuple[str, ...]] = {}
    for word, member in member_words(preset.settings, name):
        if str(member).islower():
            words[str(member)] = (*words.get(str(member), ()), word)
    return words


def sheet(rules: GameOptions, tr: Translator) -> str:
    preset, changed = rules.settings.nearest_preset
    options = [option for option in rules.options(tr.lang) if not option.is_idle]
    marks = [" *" if it.name in changed else " †" if it.is_reading else "" for it in options]
    title = tr(f"{rules.game}.preset.{preset}.title")
    lines = [title, ""]
    for option, mark in zip(options, marks, strict=True):
        # To fit on one page, the sheet leaves out a list that is empty as a matter of course.
        if mark or option.value != () or option.text != tr("core.none"):
            lines.append(tr("core.sheet.line", label=option.label, value=option.text) + mark)
    notes = [tr("core.sheet.changed", preset=title)] if " *" in marks else []
    notes += [tr("core.sheet.reading")] if " †" in marks else []
    return "\n".join([*lines, "", *notes]).rstrip()
