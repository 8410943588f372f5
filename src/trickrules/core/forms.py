"""Options as people meet them: in a form, and on the sheet that a table agrees on."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from attrs import frozen

from trickrules.core.i18n import Translator
from trickrules.core.option_types import Control

if TYPE_CHECKING:
    from trickrules.core.options import GameOptions

Value = bool | int | str | tuple[bool | int | str, ...] | None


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


def described(rules: GameOptions, name: str, tr: Translator) -> Option:
    kind, default, *_ = rules.settings.declared[name]
    control, minimum, maximum = kind.control()
    own = [rule for rule in rules.settings.own_rules() if kind.takes(rule)]

    def plain(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(plain, value))
        return None if value is None else kind.plain_member(value)

    offered = dict.fromkeys([*kind.offered(), *own])
    return Option(
        name=name,
        label=tr(f"{rules.game}.option.{name}.label"),
        help=tr(f"{rules.game}.option.{name}.help"),
        kind=control,
        choices=tuple(
            (plain(each), rules.settings.member_label(name, each, tr)) for each in offered
        ),
        minimum=minimum,
        maximum=maximum,
        value=plain(getattr(rules, name)),
        text=rules.settings.effect_label(name, tr),
        default=plain(default),
        is_reading=name in rules.settings.readings,
        is_idle=rules.settings.is_unused(name),
    )


def sheet(rules: GameOptions, tr: Translator) -> str:
    preset, changed = rules.settings.nearest_preset
    options = [option for option in rules.options(tr.lang) if not option.is_idle]
    marks = [" *" if it.name in changed else " †" if it.is_reading else "" for it in options]
    lines = [f"{tr(f'{rules.game}.preset.{preset}.title')} ({preset})", ""]
    for option, mark in zip(options, marks, strict=True):
        lines.append(tr("core.sheet.line", label=option.label, value=option.text) + mark)
    notes = [tr("core.sheet.changed", preset=preset)] if " *" in marks else []
    notes += [tr("core.sheet.reading")] if " †" in marks else []
    return "\n".join([*lines, "", *notes]).rstrip()
