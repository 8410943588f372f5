"""How Napoleon's options are stored and put into words, where that needs more than their types."""

from collections.abc import Iterable, Mapping
from typing import Any

from trickrules.core.errors import RulesError
from trickrules.core.i18n import Translator, say
from trickrules.core.option_types import NamedRule
from trickrules.core.options import Settings, own_rules
from trickrules.core.text import keyword, quoted
from trickrules.napoleon.actions import Bid, write_bid
from trickrules.napoleon.cards import Card, name_joker
from trickrules.napoleon.option_values import TrumpCard, Trumps
from trickrules.napoleon.power_cards import (
    OFF_LISTS,
    PowerCard,
    card_named,
    is_unlisted,
    keys_of,
    read_power_cards,
    write_power_card,
)


class NapoleonSettings(Settings[Any]):
    """`ranking` is stored as names, so its power cards go beside it, under `power_cards`."""

    def plain(self) -> dict[str, Any]:
        cards = {power.name: write_power_card(power) for power in self.rules.compiled.power_cards}
        return super().plain() | ({"power_cards": cards} if cards else {})

    def replaced(self, options: Mapping[str, Any], extensions: Iterable[NamedRule] = ()) -> Any:
        keys = [key for key in options if keyword(key) == "power_cards"]
        cards = [power for key in keys for power in read_power_cards(options[key])]
        rest = {key: value for key, value in options.items() if key not in keys}
        rules = super().replaced(rest, [*own_rules(extensions), *cards])
        for power in cards:
            if power not in rules.ranking:
                facts = {"name": quoted(power.name), "ranking": "napoleon.ranking"}
                cause = say("napoleon.error.power_card.unlisted", **facts)
                raise RulesError(cause, options=[*keys_of(power.name), "ranking"])
        return rules

    def _values_after(self, changes: dict[str, Any]) -> dict[str, Any]:
        # A power card that leaves `ranking`, or is redefined there, does so in the other lists too.
        values = super()._values_after(changes)
        if self.rules.compiled.power_cards and isinstance(values["ranking"], list | tuple):
            ranked = {str(power): power for power in values["ranking"]}
            for name in set(OFF_LISTS) - changes.keys():
                powers = (ranked.get(str(power), power) for power in values[name])
                kept = [it for it in powers if not is_unlisted(it, values["ranking"])]
                values[name] = tuple(kept)
        return values

    def active_members(self, name: str) -> tuple[Any, ...]:
        members, jokers = self.members(name), self.rules.jokers
        if name == "joker_summons":
            return members[:jokers]
        if name == "free_cards":
            jokers = self.rules.compiled.has_suitless_joker
        if name in OFF_LISTS:
            working = (*self.active_members("ranking"), Trumps.TRUMP)
            return tuple(member for member in members if member in working)
        return tuple(it for it in members if jokers or it not in ("joker", "led_joker"))

    def effect_label(self, name: str, tr: Translator) -> str:
        if name == "hand_size":
            each, blind = self.rules.cards_per_hand, self.rules.blind_size
            return tr("napoleon.value.deal", each=each, blind=blind)
        if name == "jokers" and self.rules.compiled.joker_is_powerless:
            return tr("napoleon.value.powerless_jokers", count=self.rules.jokers)
        return super().effect_label(name, tr)

    def _listed(self, name: str, members: tuple[Any, ...], tr: Translator) -> str:
        if name == "ranking":
            return tr.listing(self._defined(power, tr) for power in members)
        return super()._listed(name, members, tr)

    def _defined(self, power: object, tr: Translator) -> str:
        """Return a power's label, and for a power card what it does."""
        label = self.member_label("ranking", power, tr)
        if not isinstance(power, PowerCard):
            return label

        def cards(*names: str) -> str:
            return tr.listing(self.member_label("", card_named(name), tr) for name in names)

        parts = [cards(power.card), *[tr("napoleon.value.led")] * power.led]
        for key, names in (("beside", power.beside), ("unless", power.unless)):
            parts += [tr(f"napoleon.value.{key}", cards=cards(*names))] * bool(names)
        return tr("napoleon.value.power_card", label=label, parts="".join(parts))

    def member_label(self, name: str, member: object, tr: Translator) -> str:
        match member:
            case Card():
                return tr.card(name_joker(str(member), self.rules.jokers))
            case Bid():
                return tr("napoleon.value.bid", bid=write_bid(member))
            case TrumpCard():
                return member.label(tr)
            case "T":
                return "10"
        return super().member_label(name, member, tr)
