"""Rules as the page holds them: the preset that the player chose, and each change as text."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from trickrules import napoleon
from trickrules.catalog import AnyRules, find, named
from trickrules.core.errors import RulesError
from trickrules.core.forms import Option, Value
from trickrules.core.i18n import Translator, say
from trickrules.core.option_types import UNSET
from trickrules.records.toml.document import Document
from trickrules.records.toml.house_rules import read_rules, rules_table
from trickrules.referee import ask
from trickrules.referee.fields import Data, Fields, Texts, field, form_text, keypads

_LISTS = ("set", "list")
_UNMARKED = {"is_changed": False, "is_reading": False, "is_open": False}
_SWITCH = "power:"  # begins the name of a row that puts one power in `ranking` or takes it out


def read(texts: Texts) -> AnyRules:
    preset = texts.get("preset", "")
    changes = {name: text for name, text in texts.items() if name != "preset"}
    return _based_on(preset, _replaced(named(preset), changes))


def written(rules: AnyRules) -> dict[str, str]:
    preset, changed = rules.settings.nearest_preset
    values = {option.name: option.value for option in rules.options()} if changed else {}
    texts = {"preset": preset} | {name: form_text(values[name]) for name in changed}
    if cards := rules_table(rules).get("power_cards"):
        texts["power_cards"] = json.dumps(cards, ensure_ascii=False, separators=(",", ":"))
    return texts


def forms(rules: AnyRules, tr: Translator) -> Data:
    return {"keypads": keypads(rules, tr), "questions": ask.forms(rules, tr)}


def described(tr: Translator, *, rules: AnyRules, changes: Texts | None = None) -> Data:
    """Describe some rules for the page, after any changes that were made in the editor."""
    import tomli_w

    if changes:
        rules = _based_on(rules.settings.nearest_preset[0], _edited(rules, changes))
    rows = list(_rows(rules, tr))
    return {
        "rules": written(rules),
        "forms": forms(rules, tr),
        "options": sorted(rows, key=lambda row: row["group"] != tr("referee.editor.common")),
        "sheet": rules.describe(tr.lang),
        "toml": tomli_w.dumps(rules_table(rules)),
    }


def opened(tr: Translator, *, text: str) -> Data:
    rules, document = read_rules(text), Document(text)
    return described(tr, rules=_based_on(document.with_plain_keys(document.data)["preset"], rules))


def _based_on(preset: str, rules: AnyRules) -> AnyRules:
    """Name the rules after the preset that the player chose, even if another is now nearer."""
    rules = rules.settings.replaced({})  # a copy, since presets are shared
    rules.settings.book  # noqa: B018 (the rule book stays that of the nearest preset)
    rules.settings.nearest_preset = str(find(preset)), tuple(named(preset).diff(rules))  # type: ignore[arg-type]
    return rules


def _replaced(rules: AnyRules, texts: Texts) -> AnyRules:
    controls = {name: kind.control()[0] for name, kind in rules.settings.types.items()}

    def value(name: str, text: str) -> object:
        if name == "power_cards":
            try:
                return json.loads(text)
            except (ValueError, RecursionError):
                raise RulesError(say("referee.error.power_cards")) from None
        if controls.get(name) in _LISTS:  # a member, such as `trump 3`, may have a space
            return text.split(",") if text else []
        return text if text.strip() or controls.get(name) == "numbers" else UNSET

    return rules.settings.replaced({name: value(name, text) for name, text in texts.items()})


def _edited(rules: AnyRules, changes: Texts) -> AnyRules:
    edited = _replaced(rules, {it: changes[it] for it in changes if it in rules.settings.types})
    if not isinstance(rules, napoleon.Rules) or not isinstance(edited, napoleon.Rules):
        return edited
    if edited.ranking and edited.ranking[:-1] == rules.ranking:
        # The list adds a power at its end, where a killer could never win.
        added = edited.ranking[-1]
        edited = edited.without_power(added).with_power(added)
    for name, text in changes.items():
        if name.startswith(_SWITCH):
            power = name.removeprefix(_SWITCH)
            edited = edited.with_power(power) if text == "yes" else edited.without_power(power)
        elif name == "joker_rank":
            edited = _joker_ranks(edited)[text]
    return edited


def _joker_ranks(rules: napoleon.Rules) -> dict[str, napoleon.Rules]:
    """Return the rules with the joker in each of the places that tables give it."""
    others = [power for power in rules.ranking if power not in ("joker", "led_joker")]
    powerless = rules.replace(ranking=others, joker_is_trump=False)
    return {
        "top": powerless.replace(ranking=["joker", *others]),
        "usual": powerless.with_power("joker"),
        "led": powerless.with_power("led_joker"),
        "trump": powerless.replace(joker_is_trump=True),
        "none": powerless,
    }


def _rows(rules: AnyRules, tr: Translator) -> Iterator[Data]:
    """Yield the editor's rows: switches for common powers, the options, and the joker's rank."""
    preset, changed = rules.settings.nearest_preset
    base: Any = named(preset)
    common = {"group": tr("referee.editor.common")}
    options = rules.options(tr.lang)
    for option in options:
        for power, label, keywords in option.switches:
            is_on = isinstance(option.value, tuple) and power in option.value
            is_changed = is_on != (power in map(str, base.ranking))
            switch = field(_SWITCH + power, label, "flag")
            yield _row(switch, is_on, keywords, is_changed=is_changed) | common
    for option in options:
        # A list with nothing to choose from takes only rules that a programmer has written.
        if option.choices or option.kind not in _LISTS:
            row = _option_row(option, option.name in changed)
            yield row | common if option.is_common else row
        if option.name == "jokers" and isinstance(rules, napoleon.Rules):
            ranks = _joker_ranks(rules)
            rank = next((name for name in reversed(ranks) if ranks[name] == rules), "")
            choice = Fields(tr).one_of("joker_rank", *ranks, is_idle=not rules.jokers)
            is_open = rules.compiled.joker_is_powerless
            yield _row(choice, rank, option.keywords, is_open=is_open) | common


def _option_row(option: Option, is_changed: bool) -> Data:
    control = field(
        option.name,
        option.label,
        option.kind,
        choices=[(form_text(value), label) for value, label in option.choices],
        hint=option.help,
        minimum=option.minimum,
        maximum=option.maximum,
        is_idle=option.is_idle,
    )
    marks = {"is_changed": is_changed, "is_reading": option.is_reading}
    return _row(control, option.value, option.keywords, **marks) | {"group": option.group}


def _row(control: Data, value: Value, keywords: tuple[str, ...], **marks: bool) -> Data:
    words = " ".join([control["name"], control["label"], control["hint"], *keywords])
    return control | {"value": form_text(value), "keywords": words} | _UNMARKED | marks
