"""Powers that are described by data, the ready-made ones, and their places in `ranking`."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import Any, ClassVar

from attrs import field, frozen

from trickrules.core.checks import did_you_mean, nearest
from trickrules.core.errors import RulesError, TrickrulesError
from trickrules.core.i18n import LANGUAGES, Translator, joined, say
from trickrules.core.option_types import Choice, Flag, Labels, NamedRule, Run, Several, as_labels
from trickrules.core.parse_words import folded, spellings
from trickrules.core.text import keyword, quoted
from trickrules.napoleon.cards import RANKS, Card
from trickrules.napoleon.option_values import (
    BuiltInPower,
    Members,
    TrumpCard,
    as_card_or_trump,
    split_cards,
)

ROLES = ("mighty", "right_jack", "left_jack", "called")
MOST_POWER_CARDS = 20
OFF_LISTS = ("first_trick_off", "last_trick_off")
_KEYS = ("card", "beside", "unless", "led", "label")
_LONGEST = 100  # of a name or a label
# Control characters and changes of direction would act on a terminal or a page.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def _card_name(given: Any) -> str:
    """Return the one spelling of a card, a rank in trumps or a role."""
    text = given.replace("_", " ") if isinstance(given, str) else ""
    if (role := keyword(text).replace(" ", "_")) in ROLES:
        return role
    with suppress(TrickrulesError):
        return str(as_card_or_trump(given))
    words = {folded(word): role for role in ROLES for word in spellings("napoleon", role)}
    for tr, card in itertools.product(map(Translator, LANGUAGES), map(TrumpCard, RANKS)):
        words[folded(card.label(tr))] = str(card)
    if folded(text) in words:
        return words[folded(text)]
    hint = nearest(text, ROLES) or ""
    raise RulesError(say("napoleon.error.power_card.card", text=quoted(given), hint=hint))


class _CardNames(Members):
    read = staticmethod(_card_name)


def _card_names(given: Any) -> tuple[str, ...]:
    if isinstance(given, str):
        with suppress(RulesError):  # one name may have spaces, as "the called card" does
            return _CardNames([_card_name(given)])
        given = split_cards(given)
    names = given if isinstance(given, Iterable) else [] if given is None else [given]
    return _CardNames(sorted(set(map(_card_name, names))))


def _led(given: object) -> bool:
    try:
        return Flag().read(given)
    except RulesError:
        raise RulesError(say("napoleon.error.power_card.led", value=quoted(given))) from None


def _label(given: Any) -> Labels:
    labels = as_labels(given)
    if any(len(text) > _LONGEST or _NOT_TEXT.search(text) for _, text in labels):
        raise RulesError(say("napoleon.error.power_card.label", most=_LONGEST))
    return labels


@frozen
class PowerCard(NamedRule):
    """A card that wins a trick in certain company. Place it in `ranking`, like any other power.

    Unlike a `Power` it is data, so it is equal by value, and files hold all of it. It takes nothing
    from other powers, so put a killer card just above its victim.

    Name each card as itself (`"QH"`, `"BJ"`), by its rank in trumps (`"trump 7"`), or by its role:
    `"mighty"`, `"right_jack"`, `"left_jack"` or `"called"`. A name may stand for no card, as a jack
    does in no-trump. In `unless` it is then ignored, and anywhere else the power never holds.

    Attributes:
        name: What `ranking` calls it. Its rule id is `napoleon.power_card.NAME`.
        card: The card that wins.
        beside: Cards that must all be in the trick too.
        unless: Cards of which none may be in the trick.
        led: Whether `card` wins only if it was led.
        label: What players read in place of the name: a string, or one for each language.
    """

    card: str = field(converter=_card_name)
    beside: tuple[str, ...] = field(default=(), converter=_card_names, kw_only=True)
    unless: tuple[str, ...] = field(default=(), converter=_card_names, kw_only=True)
    led: bool = field(default=False, converter=_led, kw_only=True)
    label: Labels = field(default=(), converter=_label, kw_only=True, repr=False)

    _built_in: ClassVar[tuple[str, ...]] = (*BuiltInPower, "trump")

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if len(self.name) > _LONGEST:
            raise RulesError(say("napoleon.error.power_card.label", most=_LONGEST))
        if both := {self.card, *self.beside}.intersection(self.unless):
            raise RulesError(say("napoleon.error.power_card.never", card=min(both)))


def card_named(name: str) -> Card | TrumpCard | str:
    """Return the card, the rank in trumps or the role that a power card mentions."""
    return name if name in ROLES else as_card_or_trump(name)


def write_power_card(power: PowerCard) -> dict[str, Any]:
    """Return a power card as files hold it, without what is at its default."""
    labels = dict(power.label)
    label = labels["en"] if list(labels) == ["en"] else labels
    values = (power.card, list(power.beside), list(power.unless), power.led, label)
    return {key: value for key, value in zip(_KEYS, values, strict=True) if value}


def read_power_cards(tables: object) -> list[PowerCard]:
    """Read `power_cards`, which has a table for each name."""
    if not isinstance(tables, Mapping):
        raise RulesError(say("napoleon.error.power_card.table"), options=["power_cards"])
    if len(tables) > MOST_POWER_CARDS:
        cause = say("napoleon.error.power_card.too_many", most=MOST_POWER_CARDS)
        raise RulesError(cause, options=["power_cards"])
    return [_read(name, table) for name, table in tables.items()]


def _read(name: str, table: object) -> PowerCard:
    # An error's `options` are the keys at fault, by which a file's reader finds the line.
    key, fields = "", dict[str, Any]()
    try:
        if not isinstance(table, Mapping):
            raise RulesError(say("napoleon.error.power_card.table"))
        readers = (_card_name, _card_names, _card_names, _led, _label)
        for written, value in table.items():
            if (key := keyword(str(written))) not in _KEYS:
                hint = did_you_mean(key, _KEYS)
                raise RulesError(say("napoleon.error.power_card.key", key=quoted(key), hint=hint))
            if key in fields:
                raise RulesError(say("core.error.given_twice", name=key))
            fields[key] = readers[_KEYS.index(key)](value)
        key = ""
        if "card" not in fields:
            raise RulesError(say("napoleon.error.power_card.no_card"))
        return PowerCard(name, **fields)
    except RulesError as error:
        cause = say("napoleon.error.power_card.in", name=quoted(name), cause=error)
        raise RulesError(cause, options=keys_of(name, key)) from None


def keys_of(name: str, key: str = "") -> list[str]:
    """Return the keys of a file under which a power card is written, the most exact first."""
    return [f"power_cards.{name}.{key}"] * bool(key) + [f"power_cards.{name}", "power_cards"]


def _ready(name: str, card: str, beside: str, *labels: str) -> tuple[str, PowerCard]:
    label = dict(zip(("en", "ja", "zh-Hant"), labels, strict=True))
    return name, PowerCard(name, card, beside=beside.split(), label=label)


# The labels are model-written. They are stored with the card, so they are not in the catalogues.
_READY_MADE = [
    _ready("club_four", "4C", "mighty", "the killer four", "♣4キラー", "♣4殺手"),
    _ready("joker_yoromeki", "QH", "BJ", "joker yoromeki", "ジョーカーよろめき", "♥Q剋鬼牌"),
    _ready("counter_counter", "AH", "mighty QH KH", "double counter", "よろめき返し返し", "再反剋"),
    _ready("right_yoromeki", "QD", "right_jack", "right-jack yoromeki", "正Jよろめき", "♦Q剋正J"),
    _ready("left_yoromeki", "QC", "left_jack", "left-jack yoromeki", "裏Jよろめき", "♣Q剋副J"),
    _ready("yoromeki_theft", "QS", "mighty QH", "the mighty thief", "マイティ横取り", "♠Q搶萬能牌"),
    _ready("right_theft", "QS", "right_jack QD", "the right-jack thief", "正J横取り", "♠Q搶正J"),
    _ready("left_theft", "QS", "left_jack QC", "the left-jack thief", "裏J横取り", "♠Q搶副J"),
]

POWER_CARDS: Mapping[str, PowerCard] = MappingProxyType(dict(_READY_MADE))
"""The ready-made power cards. Their names work in `ranking` and in `Rules.with_power`."""

# Every power that has a customary place, strongest first. A power card is just above its victim.
_CUSTOMARY = """called counter_counter yoromeki_theft yoromeki club_four mighty joker_yoromeki joker
led_joker kari_jack right_theft right_yoromeki right_jack left_theft left_yoromeki left_jack
same_two""".split()  # noqa: SIM905


def is_ready_made(power: object) -> bool:
    return isinstance(power, PowerCard) and POWER_CARDS.get(power.name) == power


def is_unlisted(power: object, ranking: Iterable[object]) -> bool:
    """Whether this is a power card that a file could not name, because `ranking` lacks it."""
    if not isinstance(power, PowerCard) or power in ranking:
        return False
    return not is_ready_made(power) or power.name in map(str, ranking)


def customary_place(power: object, ranking: Sequence[object]) -> int:
    """Return where a power goes in a ranking that lacks it. A user's own goes first."""
    name, *names = (
        str(it) if isinstance(it, BuiltInPower) or is_ready_made(it) else ""
        for it in (power, *ranking)
    )
    if not name:
        return 0
    weaker = _CUSTOMARY[_CUSTOMARY.index(name) :]
    # A killer goes just above its victim, or else above that one's victim, wherever that ranks.
    for killer, victim in itertools.pairwise(weaker):
        if killer not in POWER_CARDS:
            break
        if victim in names:
            return names.index(victim)
    return next((at for at, other in enumerate(names) if other in weaker), len(names))


class AnyPower(Choice):
    """A built-in power, a power card, or a user's own `Power`."""

    def read(self, value: object) -> Any:
        try:
            return super().read(value)
        except RulesError as error:
            hint = say("napoleon.error.power_card.undefined")
            raise RulesError(joined(error.as_message(), hint)) from None

    def choices(self) -> Sequence[Any]:
        return (*self.enum, *POWER_CARDS.values())

    def takes(self, rule: object) -> bool:
        return isinstance(rule, PowerCard) or super().takes(rule)


class Ranking(Several):
    """Powers, strongest first."""

    def others(self, value: tuple[Any, ...]) -> Iterator[Run]:
        for power, rankings in super().others(value):
            if power in value or not is_ready_made(power):
                yield power, rankings
            else:  # nobody argues for a killer card anywhere but above its victim
                place = customary_place(power, value)
                yield power, [(*value[:place], power, *value[place:])]
