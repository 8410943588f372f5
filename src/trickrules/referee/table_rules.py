"""A table's rules as the page holds them: a preset, and each change as text."""

from __future__ import annotations

from trickrules.catalog import AnyRules, named
from trickrules.core.forms import Option, Value
from trickrules.core.i18n import Translator
from trickrules.core.option_types import UNSET
from trickrules.records.toml.house_rules import read_rules, rules_table
from trickrules.referee import ask
from trickrules.referee.fields import Data, Texts, field, keypads

_LISTS = ("set", "list")


def read(texts: Texts) -> AnyRules:
    rules = named(texts.get("preset"))
    controls = {name: kind.control()[0] for name, kind in rules.settings.types.items()}

    def value(name: str, text: str) -> object:
        if controls.get(name) in _LISTS:  # a member, such as `trump 3`, may have a space
            return text.split(",") if text else []
        return text if text.strip() or controls.get(name) == "numbers" else UNSET

    return rules.settings.replaced({it: value(it, texts[it]) for it in texts if it != "preset"})


def written(rules: AnyRules) -> dict[str, str]:
    preset, changed = rules.settings.nearest_preset
    values = {option.name: option.value for option in rules.options()} if changed else {}
    return {"preset": preset} | {name: _text(values[name]) for name in changed}


def forms(rules: AnyRules, tr: Translator) -> Data:
    return {
        "keypads": keypads(rules, tr),
        "questions": ask.forms(rules, tr),
    }


def described(tr: Translator, *, rules: AnyRules) -> Data:
    import tomli_w

    _, changed = rules.settings.nearest_preset
    # A list with nothing to choose from takes only rules that a programmer has written.
    options = (it for it in rules.options(tr.lang) if it.choices or it.kind not in _LISTS)
    return {
        "rules": written(rules),
        "forms": forms(rules, tr),
        "options": [_option(it, it.name in changed) for it in options],
        "sheet": rules.describe(tr.lang),
        "toml": tomli_w.dumps(rules_table(rules)),
    }


def opened(tr: Translator, *, text: str) -> Data:
    return described(tr, rules=read_rules(text))


def _option(option: Option, is_changed: bool) -> Data:
    control = field(
        option.name,
        option.label,
        option.kind,
        choices=[(_text(value), label) for value, label in option.choices],
        hint=option.help,
        minimum=option.minimum,
        maximum=option.maximum,
        is_idle=option.is_idle,
    )
    return control | {
        "value": _text(option.value),
        "text": option.text,
        "is_changed": is_changed,
        "is_reading": option.is_reading,
    }


def _text(value: Value) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
