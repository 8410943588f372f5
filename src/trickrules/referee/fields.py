"""Forms as the page draws them: fields, and keypads. Every value in a form is text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from trickrules import napoleon, qk
from trickrules.catalog import AnyRules
from trickrules.core.errors import NotationError
from trickrules.core.i18n import SUIT_SIGNS, Translator, say
from trickrules.core.text import half_width, quoted
from trickrules.qk.actions import DIGITS

Data = dict[str, Any]
Texts = Mapping[str, str]
SUITS = "SHDC"
_USUAL: Data = {
    **dict.fromkeys(["hint", "keypad", "source"], ""),
    **dict.fromkeys(["minimum", "maximum", "start"]),
    **dict.fromkeys(["is_needed", "is_detail", "is_idle"], False),
}


def field(
    name: str, label: str, kind: str, *, choices: Iterable[tuple[str, str]] = (), **more: Any
) -> Data:
    """Make a `Field` of `web/types/page.d.ts`.

    A detail is folded away. An idle field is shown only if a link fills it.
    """
    return {"name": name, "label": label, "kind": kind, "choices": list(choices)} | _USUAL | more


class Fields:
    """Makes fields whose words are under `referee.field`."""

    def __init__(self, tr: Translator) -> None:
        self._tr = tr

    def __call__(self, name: str, kind: str, *, words: str = "", **more: Any) -> Data:
        key = f"referee.field.{words or name}"
        if self._tr.has(f"{key}.hint"):
            more.setdefault("hint", self._tr(f"{key}.hint"))
        return field(name, self._tr(f"{key}.label"), kind, **more)

    def keys(self, name: str, keypad: str = "cards", **more: Any) -> Data:
        return self(name, "keys", keypad=keypad, **more)

    def one_of(self, name: str, *values: str, **more: Any) -> Data:
        """Make a choice. The empty value, which it has at first, has the label `unset`."""
        labels = (self._tr(f"referee.field.{name}.{value or 'unset'}") for value in values)
        return self(name, "choice", choices=zip(values, labels, strict=True), **more)


def form_text(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(form_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def number(label: str, text: str) -> int:
    if not (digits := re.fullmatch("([0-9]{1,15}) ?[枚張]?", half_width(text).strip())):
        raise NotationError(say("referee.error.number", label=label, text=quoted(text)))
    return int(digits[1])


def entered(facts: Texts, fields: Iterable[Data]) -> Data:
    """Return the fields that were filled in, with each yes or no as a flag."""
    given: Data = {name: text for name, text in facts.items() if text.strip()}
    for each in fields:
        text, values = given.get(each["name"]), dict(each["choices"]).keys()
        if text and values & {"yes", "no"}:
            if text not in ("yes", "no"):  # which only a link can do
                cause = say("referee.error.flag", label=each["label"], text=quoted(text))
                raise NotationError(cause)
            given[each["name"]] = text == "yes"
    return given


def keypads(rules: AnyRules, tr: Translator) -> Data:
    if isinstance(rules, napoleon.Rules):
        return {"cards": _cards(rules, tr), "bids": _bids(rules, tr)}
    cards = [_qk_key(card, tr) for card in dict.fromkeys(rules.pack)]
    plain = [key for key in cards if key["text"] != "X"]
    signs = {"=": "equals", "*": "times", "^": "power"}
    beside = [key for key in cards if key not in plain] + [
        _key(sign, sign.replace("*", "×"), tr(f"referee.key.{name}"), "sign")
        for sign, name in signs.items()
    ]
    # Each value takes the place of its card on the keypad, and 0 comes last.
    values = [
        _key(f"|X={DIGITS[n]}", f"{n}\n★", tr("referee.key.joker", n=n), "joker")
        for n in (*range(1, 14), 0)
    ]
    play = {"between": "", "joker": "X", "values": values, "has_done": True}
    return {
        "row": _keypad([(None, cards)], between=""),
        "play": _keypad([(None, plain)], beside, **play),
    }


def _keypad(
    groups: Iterable[tuple[Data | None, list[Data]]], always: Iterable[Data] = (), **more: Any
) -> Data:
    """Make a `Keypad` of `web/types/page.d.ts`. A phone shows one tab's group at a time."""
    usual = {"between": " ", "once": False, "joker": "", "values": [], "has_done": False}
    keys = {"groups": [{"tab": tab, "keys": keys} for tab, keys in groups], "always": list(always)}
    return keys | usual | more


def _key(text: str, face: str, name: str, ink: str = "") -> Data:
    return {"text": text, "face": face.split("\n"), "name": name, "ink": ink}


def _suited(text: str, index: str, suit: str, tr: Translator) -> Data:
    face = f"{index}\n{SUIT_SIGNS.get(suit, 'NT')}".strip()
    name = f"{tr.word('napoleon', suit)} {index}".strip()
    return _key(text, face, name, "red" if suit in "DH" else "")


def _cards(rules: napoleon.Rules, tr: Translator) -> Data:
    texts = [str(card) for card in rules.pack]
    groups = []
    for suit in SUITS:
        own = (text for text in texts if text[1] == suit)
        keys = [_suited(text, text[0].replace("T", "10"), suit, tr) for text in own]
        groups.append((_suited(suit, "", suit, tr), keys))
    jokers = []
    for text in (text for text in texts if text[1] not in SUITS):
        if rules.jokers == 1:
            jokers.append(_key(text, "★", tr.word("napoleon", "joker"), "joker"))
        else:
            face = f"★\n{tr(f'pictures.joker.{text}')}"
            jokers.append(_key(text, face, tr.card(text), "joker"))
    return _keypad(groups, jokers, once=True)


def _bids(rules: napoleon.Rules, tr: Translator) -> Data:
    # One below the least too, since whether that may be bid is a common question.
    counts = [str(n) for n in range(max(1, rules.min_bid - 1), rules.compiled.highest_bid + 1)]
    groups: list[tuple[Data | None, list[Data]]] = [
        (_suited(suit, "", suit, tr), [_suited(n + suit, n, suit, tr) for n in counts])
        for suit in map(str, reversed(rules.bid_suits))
    ]
    word = tr("referee.key.pass")
    bare = [_key(n, n, n) for n in counts]
    return _keypad(groups or [(None, bare)], [_key("pass", word, word, "word")])


def _qk_key(card: qk.Card, tr: Translator) -> Data:
    text = str(card)
    if card is qk.Card.JOKER:
        return _key(text, f"{text}\n★", tr.word("napoleon", "joker"), "joker")
    value = str(int(card))
    if text == "T" or text.isdigit():
        return _key(text, value, value)
    return _key(text, f"{text}\n{value}", text, "letter")
