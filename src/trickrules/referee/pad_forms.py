"""The score pad's forms: their fields, the text that fills them, and reading that text back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from string import ascii_uppercase
from typing import Any

from trickrules import napoleon
from trickrules.catalog import AnyRules
from trickrules.core.errors import NotationError
from trickrules.core.i18n import Translator, say
from trickrules.match.agreed import LIMITS, OPENERS, Terms
from trickrules.match.score import Deal, Tally
from trickrules.napoleon.cards import as_cards, mask_of
from trickrules.napoleon.laws.exchange import discards_taker
from trickrules.napoleon.notation import as_bid
from trickrules.referee.ask import deal_fields
from trickrules.referee.fields import Data, Fields, Texts, entered, field, form_text, number

_USUAL_SEATS = range(2, 9)


def letter(person: int) -> str:
    return ascii_uppercase[person] if person < len(ascii_uppercase) else str(person + 1)


def name_fields(count: int, tr: Translator) -> Iterator[Data]:
    for person in range(count):
        yield field(
            f"name{person}", tr("referee.field.name", n=person + 1), "text", hint=letter(person)
        )


def seats_field(rules: AnyRules, tr: Translator) -> Data:
    possible = {it.players for it in rules.settings.varied("players", _USUAL_SEATS)}
    counts = sorted(possible | {rules.players})
    choices = [("" if n == rules.players else str(n), str(n)) for n in counts]
    return Fields(tr)("players", "choice", choices=choices)


def with_seats(rules: AnyRules, texts: Texts) -> AnyRules:
    return rules.settings.replaced({"players": texts.get("players") or rules.players})


def people_form(tally: Tally, tr: Translator) -> Data:
    names, make = tally.terms.names or (), Fields(tr)
    fields = [
        make("joining", "text"),
        make("present", "set", choices=_choices(tally.terms, range(len(names)))),
        seats_field(tally.terms.rules, tr),
        *name_fields(len(names), tr),
    ]
    values = {f"name{person}": name for person, name in enumerate(names)}
    return {"fields": fields, "values": values | {"present": form_text(tally.queue)}}


def limit_fields(game: str, tr: Translator, **more: Any) -> list[Data]:
    counts: Data = {"choices": [("", tr("match.sheet.no_limit"))], "minimum": 1}
    openers = [("" if it == "left" else it, tr(f"match.opener.{it}")) for it in OPENERS[game]]
    return [
        *(field(name, tr(f"match.term.{name}"), "count", **counts | more) for name in LIMITS),
        field("opener", tr("match.term.opener"), "choice", choices=openers, **more),
    ]


def limits_form(terms: Terms, tr: Translator) -> Data:
    values = {name: form_text(getattr(terms, name)) for name in LIMITS}
    values["opener"] = "" if terms.opener == "left" else terms.opener
    return {"fields": limit_fields(terms.rules.game, tr), "values": values}


def read_limits(texts: Texts, tr: Translator) -> Data:
    limits: Data = {"opener": texts.get("opener") or "left"}
    for name, most in LIMITS.items():
        label, text = tr(f"match.term.{name}"), texts.get(name, "").strip()
        limits[name] = number(label, text) if text else None
        if text and not 1 <= limits[name] <= most:
            raise NotationError(say("referee.error.limit", label=label, most=most))
    return limits


def penalty_form(terms: Terms, tr: Translator, facts: Data | None = None) -> Data:
    make, people = Fields(tr), range(len(terms.names or ()))
    fields = [
        make("adjust", "choice", choices=_choices(terms, people), is_needed=True),
        make.one_of("sign", "", "plus"),
        make("points", "count", words="amount", minimum=1, is_needed=True),
        make("note", "text"),
    ]
    values = {name: str(fact) for name, fact in (facts or {}).items()}
    if facts:
        values |= {"points": str(abs(facts["points"])), "sign": "plus" * (facts["points"] > 0)}
    return {"fields": fields, "values": values}


def read_penalty(terms: Terms, texts: Texts, tr: Translator) -> Data:
    if not texts.get("sign"):  # a player may well type the minus sign too
        texts = {**texts, "points": texts.get("points", "").lstrip("-−－")}
    facts = _read(texts, penalty_form(terms, tr)["fields"])
    facts["points"] *= 1 if facts.pop("sign", "") else -1
    return facts


def deal_form(deal: Deal, tr: Translator, facts: Data | None = None) -> Data:
    """Return the form for a deal's result, filled with any facts that were entered for it."""
    make, rules, out = Fields(tr), deal.terms.rules, deal.sitting_out
    people = _choices(deal.terms, sorted(deal.seated + out))
    fields = [make("sitting_out", "set" if out[1:] else "choice", choices=people)] * bool(out)
    facts = {**(facts or {}), "sitting_out": out}
    if isinstance(rules, napoleon.Rules):
        alone = ("alone", tr("referee.field.alone.yes"))
        nobody = ("", tr("referee.field.resigned.unset"))
        fields += [
            make("napoleon", "choice", choices=people, is_needed=True),
            make("adjutant", "choice", choices=[*people, alone], is_needed=True),
            *deal_fields(rules, make),
            make("resigned", "choice", choices=[nobody, *people], is_detail=True),
        ]
        facts |= _as_the_form_asks(rules, facts)
    elif rules.players == 2:
        fields.append(make("places", "choice", words="winner", choices=people, is_needed=True))
        facts["places"] = facts.get("places", ())[:1]
    else:
        fields.append(make("places", "list", choices=people, is_needed=True))
    names = [each["name"] for each in fields if each["name"] in facts]
    return {"fields": fields, "values": {name: form_text(facts[name]) for name in names}}


def _as_the_form_asks(rules: napoleon.Rules, facts: Data) -> Data:
    """A program, or an earlier release, may have given the same facts in other terms."""
    if "bid" not in facts:
        return {}
    asked: Data = {"adjutant": facts.get("adjutant", "alone"), "bid": as_bid(facts["bid"]).count}
    if isinstance(discards := facts.get("discards", 0), str):
        points = mask_of(as_cards(discards)) & rules.compiled.point_mask
        asked["discards"] = discards = points.bit_count()
    if "points" in facts:
        won_first = facts.get("won_first_trick", facts["points"] >= discards)
        asked["taken"] = facts["points"] - discards * bool(discards_taker(rules, True, won_first))
        if discards and rules.discarded_points == "first_trick":
            asked["won_first_trick"] = won_first
    return asked


def read_deal(deal: Deal, texts: Texts, tr: Translator) -> Data:
    """Return a filled form as `Match.enter` takes it."""
    fields = deal_form(deal, tr)["fields"]
    if texts.get("void"):
        return _read(texts, [it for it in fields if it["name"] == "sitting_out"]) | {"void": True}
    if texts.get("resigned"):
        fields = [it | {"is_needed": False} if it["name"] == "taken" else it for it in fields]
    facts = _read(texts, fields)
    if facts.get("adjutant") == "alone":
        facts["adjutant"] = None
    if facts.get("discards") == 0:
        del facts["discards"]
    return facts


def _read(texts: Texts, fields: list[Data]) -> Data:
    given, facts = entered(texts, fields), {}
    if missing := [it["label"] for it in fields if it["is_needed"] and it["name"] not in given]:
        raise NotationError(say("referee.page.missing", names=" · ".join(missing)))
    for each in fields:
        name, label, value = each["name"], each["label"], given.get(each["name"])
        if name in ("places", "sitting_out"):
            value = [number(label, it) for it in (value or "").split(",") if it]
        elif isinstance(value, str) and each["kind"] != "text":
            is_number = each["kind"] == "count" or value.isdigit()
            value = number(label, value) if is_number else value
        if value is not None:
            facts[name] = value
    return facts


def _choices(terms: Terms, people: Iterable[int]) -> list[tuple[str, str]]:
    return [(str(person), str(terms.name(person))) for person in people]
