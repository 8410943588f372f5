"""JSON Schema for what `dumps` writes, made from the annotations and the declared options."""

from __future__ import annotations

import inspect
import json
import types
import typing
from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any

import attrs

from trickrules import napoleon, qk
from trickrules.catalog import tables
from trickrules.core import forms, option_types
from trickrules.core.checks import did_you_mean
from trickrules.core.dealing import LATER_ARGUMENTS
from trickrules.core.errors import RecordError
from trickrules.core.i18n import Message, say
from trickrules.core.text import quoted
from trickrules.match.agreed import LIMITS, OPENERS, TERMS
from trickrules.match.entries import FACTS
from trickrules.match.match import Match
from trickrules.match.score import CHANGES
from trickrules.napoleon.cards import ALL_CARDS
from trickrules.records.json import values
from trickrules.records.json.values import GAMES, KINDS, REPORTS, Getters, Tap, properties, tag
from trickrules.records.json.writing import FIRST_OPTIONS
from trickrules.records.text import FORMAT

Schema = dict[str, Any]
Fields = dict[str, Schema]

HOUSE_RULES = "house-rules"
_PLAIN = {int: "integer", float: "number", str: "string", bool: "boolean", types.NoneType: "null"}
_TEXT, _FLAG, _NULL = ({"type": name} for name in ("string", "boolean", "null"))
_COUNT = {"type": "integer", "minimum": 0}
_DIGITS = {"type": "string", "pattern": "^-?[0-9]+$"}


def json_schema(name: str | None, lang: str) -> Schema:
    definitions: Fields = {}
    games = [_Game(game, definitions, lang) for game in GAMES]
    roots = {f"{it.name}.{kind}": root for it in games for kind, root in it.documents().items()}
    roots |= {name: games[0].standalone(name, kind) for name, kind in REPORTS.items()}
    files = _either(*(game.house_rules() for game in games))
    definitions["HouseRules"] = {"title": "HouseRules", **files}
    choices = {it: [roots[kind] for kind in roots if kind.startswith(it)] for it in GAMES}
    choices |= {kind: [root] for kind, root in roots.items()}
    choices[HOUSE_RULES] = [_reference("HouseRules")]
    if name is not None and (not isinstance(name, str) or name not in choices):
        hint = did_you_mean(name if isinstance(name, str) else "", choices)
        raise RecordError(say("records.json.no_type", name=quoted(name), hint=hint))
    whole = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Trickrules",
        "anyOf": list(roots.values()) if name is None else choices[name],
        "definitions": definitions,
    }
    unshared: Schema = json.loads(json.dumps(whole))  # so that a caller may change any part
    return unshared


class _Game:
    """Adds one game's definitions, under names such as `QkView`."""

    def __init__(self, name: str, definitions: Fields, lang: str) -> None:
        self.name, self.module, self.definitions = name, GAMES[name], definitions
        self.rules, self.lang = self.module.Rules(), lang
        options = self.options(_stored)
        self.options_reference = self.defined(
            "Options", _object(options, optional=options.keys() - FIRST_OPTIONS[name].split())
        )

    def documents(self) -> Fields:
        """Return what may stand alone, by the second half of its `type`."""
        rules, (game, later) = {"rules": self.options_reference}, self.game()
        found = {
            "rules": self.document("rules", rules),
            "state": self.document("state", rules | game, later),
            **self.views(rules),
            "draft": self.document("draft", self.draft()),
        }
        found |= self.matches(rules, game, later, found)
        for name, part in KINDS.items():
            game_name, _, kind = name.partition(".")
            if game_name == self.name and kind not in found:
                found[kind] = self.standalone(name, part)
        return found

    def standalone(self, name: str, kind: Any) -> Schema:
        """Describe a class that is usually a part of a document, when it is sent on its own."""
        envelope = _object(_envelope(name))
        del envelope["additionalProperties"]
        return {"allOf": [envelope, self.of(kind)]}

    def game(self) -> tuple[Fields, list[str]]:
        """Describe a deal and its actions, and list the keys that may be left out."""
        cards, taken = _array(self.of(self.module.Card)), inspect.signature(self.rules.start)
        fields = {"hands": _array(cards), "rest": cards, "first": _COUNT, "actions": _array(_TEXT)}
        special = {"shuffles": _array(_TEXT), "key": _TEXT, "field": _TEXT}
        later = {it: special.get(it, _FLAG) for it in LATER_ARGUMENTS if it in taken.parameters}
        return fields | later, list(later)

    def views(self, rules: Fields) -> Fields:
        fields = self.of_getters(values.VIEW_FIELDS[self.name])
        labels: Fields = {"phase_label": _TEXT}
        labels |= {"role_label": _either(_TEXT, _NULL)} if "role" in fields else {}
        growing = [name for name in ("events", "tricks") if name in fields]
        return {
            "view": self.document("view", rules | fields | labels, labels),
            "update": self.document("update", _since(growing) | fields | labels, labels),
        }

    def draft(self) -> Fields:
        return {
            "seat": _either(_COUNT, _NULL),
            "action_count": _COUNT,
            "tapped": _array(_TEXT),
            "text": _TEXT,
            "taps": _array(self.of(Tap)),
            "action": _either(self.of(self.module.Action), _NULL),
            **({"number": _either(_DIGITS, _NULL)} if self.module is qk else {}),
        }

    def matches(self, rules: Fields, game: Fields, later: list[str], documents: Fields) -> Fields:
        def typed(kinds: dict[str, Any]) -> Fields:
            return {it: rules[it] if it in rules else self.of(kind) for it, kind in kinds.items()}

        terms = self.of_getters(properties(Match, " ".join(TERMS)))
        terms["opener"] = {"enum": list(OPENERS[self.name])}
        agreed = rules | {"terms": self.defined("Terms", _object(terms))}
        kinds = (
            _object(typed(it), it if kind == "replace" else ()) for kind, it in CHANGES.items()
        )
        change = {"change": self.defined("Change", _either(*kinds))}
        facts, out = typed(FACTS[self.name]), {"sitting_out": _array(_COUNT), "stands": _FLAG}
        entry = self.defined("Entry", _object({"entered": _object(facts, facts)} | out, out))
        played = self.defined("Game", _object(game | out, [*later, *out]))
        people = {"seated": _array(_COUNT), "opener": _COUNT, "stands": _FLAG}
        seating = self.defined("Seating", _object(people, ["stands"]))
        result = self.of_class(self.module.Result)
        result["properties"]["seating"] = seating
        result["required"].append("seating")
        score = self.of_getters(properties(Match, f"action_count {values.STANDINGS}")) | {
            "seat": _either(_COUNT, _NULL),
            "limits": _object(dict.fromkeys(LIMITS, _COUNT), LIMITS),
            "results": _array(self.defined("MatchResult", result)),
            "changes": _array(_object({"after": _COUNT} | change)),
            "seating": _either(seating, _NULL),
        }
        steps = _array(_either(played, entry, _object(change)))
        history = {"history": steps, "totals": score["totals"]}
        whole = {"deal": _either(documents["view"], _NULL)}
        news = {"deal": _either(documents["view"], documents["update"], _NULL)}
        return {
            "match": self.document("match", agreed | history),
            "match_view": self.document("match_view", agreed | score | whole),
            "match_update": self.document("match_update", _since(["results"]) | score | news),
        }

    def house_rules(self) -> Schema:
        fields = {"format": {"const": FORMAT}, **self.options(_typed)}
        preset = {"preset": {"enum": [*self.module.PRESETS, *tables(self.name)]}}
        return self.defined("HouseRules", _object(preset | fields, optional=fields))

    def options(self, schema_of: Callable[[option_types.OptionType], Schema]) -> Fields:
        declared = self.rules.settings.types
        return {
            it.name: _described(schema_of(declared[it.name]), it.help)
            for it in self.rules.options(self.lang)
        } | ({} if self.module is qk else {"power_cards": _power_cards(schema_of is _typed)})

    def document(self, kind: str, fields: Fields, optional: Iterable[str] = ()) -> Schema:
        name = kind.title().replace("_", "")
        return self.defined(name, _object(_envelope(f"{self.name}.{kind}") | fields, optional))

    def defined(self, name: str, schema: Schema, *, is_shared: bool = False) -> Schema:
        name = name if is_shared else self.name.title() + name
        self.definitions[name] = {"title": name, **schema}
        return _reference(name)

    def of_getters(self, getters: Getters) -> Fields:
        return {
            name: _described(self.of(typing.get_type_hints(getter)["return"]), getter.__doc__)
            for name, getter in getters.items()
        }

    def of(self, kind: Any) -> Schema:
        """Return the schema of an annotation."""
        members = typing.get_args(kind)
        if kind in _PLAIN:
            return {"type": _PLAIN[kind]}
        if kind is Any:  # in a class that both games share
            return _either(*(_reference(f"{game.title()}Action") for game in GAMES))
        if typing.get_origin(kind) is typing.Literal:
            return {"enum": list(members)}
        if kind == int | float:
            return _either({"type": "number"}, _DIGITS)
        if typing.get_origin(kind) in (types.UnionType, typing.Union):
            union = _either(*map(self.of, members))
            names = [name for name in ("Action", "Event") if kind == getattr(self.module, name)]
            return self.defined(names[0], union) if names else union
        if typing.get_origin(kind) is dict:
            return {"type": "object", "additionalProperties": self.of(members[1])}
        if members[1:] in ((), (...,)) and members:
            return _array(self.of(members[0]))
        if members:
            size = {"minItems": len(members), "maxItems": len(members)}
            return {"type": "array", "items": list(map(self.of, members)), **size}
        if (name := self.name.title() + kind.__name__) in self.definitions:
            return _reference(name)
        schema = _described(self.of_class(kind), kind.__doc__)
        return self.defined(kind.__name__, schema, is_shared=kind in REPORTS.values())

    def of_class(self, kind: Any) -> Schema:
        if kind in (napoleon.Card, qk.Card) or issubclass(kind, StrEnum):
            return {"enum": list(map(str, ALL_CARDS if kind is napoleon.Card else kind))}
        if kind is Message:
            facts = {"type": "object", "additionalProperties": {"type": ["integer", "string"]}}
            return _object({"key": _TEXT, "facts": facts})
        if not attrs.has(kind):
            hints = typing.get_type_hints(kind)
            label = {"label": _TEXT} if kind is Tap else {}
            return _object({name: self.of(hint) for name, hint in hints.items()} | label, label)
        # A published class names its package as its module, where these types are not found.
        declared = attrs.fields(attrs.resolve_types(kind, localns=vars(forms)))
        fields = {field.alias: self.of(field.type) for field in declared}
        if issubclass(kind, self.module.Action):
            fields = {"action": {"const": tag(kind)}, "text": _TEXT, **fields}
            fields |= {"number": _either(_DIGITS, _NULL)} if kind is qk.Play else {}
            optional = _envelope(f"{self.name}.action") | {"label": _TEXT}
        elif kind in REPORTS.values():
            optional = _envelope(tag(kind)) | {"explanation": _TEXT}
        else:
            is_event = issubclass(kind, self.module.Event)
            fields = {"event": {"const": tag(kind)}, **fields} if is_event else fields
            name = "event" if is_event else tag(kind)
            optional = _envelope(f"{self.name}.{name}") | {"explanation": _TEXT}
        later = [field.alias for field in declared if field.metadata.get("later")]
        return _object(fields | optional, [*later, *optional])


def _power_cards(is_typed: bool) -> Schema:
    cards = _either(_array(_TEXT), *[_TEXT] * is_typed)
    label = _either(_TEXT, {"type": "object", "additionalProperties": _TEXT})
    optional = {"beside": cards, "unless": cards, "led": _FLAG, "label": label}
    each = _object({"card": _TEXT, **optional}, optional)
    about = "The power cards that `ranking` lists, by name."
    return {"description": about, "type": "object", "additionalProperties": each}


def _stored(kind: option_types.OptionType) -> Schema:
    """Describe an option's value, as `dumps` writes it."""
    match kind:
        case option_types.Flag():
            return _FLAG
        case option_types.Count(low, high):
            return {"type": "integer", "minimum": low, "maximum": high}
        case option_types.Choice(enum, own):
            built_in = [{"enum": list(map(str, enum))}] if kind.choices() else []
            return _either(*built_in, *[_TEXT] * bool(own))
        case option_types.Written(every=every):
            return {"enum": list(map(kind.plain, every))} if every else _TEXT
        case option_types.Several(member):
            return _TEXT if isinstance(kind.plain(()), str) else _array(_stored(member))
        case option_types.Numbers(lengths):
            size = {"minItems": min(lengths), "maxItems": max(lengths)}
            return _array({"type": "integer"}) | size
        case option_types.Unsettable(inner):
            return _either(_stored(inner), _NULL)
    raise NotImplementedError(kind)


def _typed(kind: option_types.OptionType) -> Schema:
    """Describe an option's value in a file, where lists and cards have many spellings."""
    match kind:
        case option_types.Written():
            return {"type": ["string", "integer"]}
        case option_types.Several(member):
            return _either(_array(_typed(member)), _TEXT)
        case option_types.Numbers():
            return _either(_stored(kind), _TEXT)
        case option_types.Unsettable(inner):
            return _either(_typed(inner), {"const": option_types.UNSET})
    return _stored(kind)


def _envelope(name: str) -> Fields:
    return {"format": {"const": FORMAT}, "type": {"const": name}}


def _since(lists: Iterable[str]) -> Fields:
    return {"since": _COUNT, "kept": _object(dict.fromkeys(lists, _COUNT))}


def _object(fields: Fields, optional: Iterable[str] = ()) -> Schema:
    required = [name for name in fields if name not in set(optional)]
    return {
        "type": "object",
        "properties": fields,
        "required": required,
        "additionalProperties": False,
    }


def _array(member: Schema) -> Schema:
    return {"type": "array", "items": member}


def _either(*schemas: Schema) -> Schema:
    return schemas[0] if len(schemas) == 1 else {"anyOf": list(schemas)}


def _reference(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _described(schema: Schema, docstring: str | None) -> Schema:
    """Add a docstring's summary, except to a `$ref`, beside which draft 7 reads nothing."""
    if "$ref" in schema or not docstring:
        return schema
    summary = " ".join(docstring.split("\n\n")[0].split())
    return {"description": summary.replace("`None`", "`null`"), **schema}
